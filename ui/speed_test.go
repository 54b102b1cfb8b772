package ui

import (
	"image"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/tinne26/etxt"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/ebreplique/replique/ui/internal/fixture"
)

var longLine = strings.Repeat("The ferry leaves at dawn, with you or without you, and the fare is 3 coins. ", 4)[:300]

func TestAtlasAndHistoryStayBounded(t *testing.T) {
	needDisplay(t)
	talk := newTalk(t, map[string]string{"main.rep": node("[next()]\n=> start")})
	count := 0
	talk.Function("next", func() string {
		count++
		return string([]rune{'一' + rune(count%20000), 'あ' + rune(count/20000)})
	})
	options := instant()
	options.Theme.Fonts = fixture.Fonts(t, fixture.Japanese)
	usual := slog.Default()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	defer slog.SetDefault(usual)
	s := playFile(t, talk, "main.rep", options)
	s.resize(64, 48)

	heap := func() int64 {
		var stats runtime.MemStats
		endFrame()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	generation, early := sharedCanvas.atlas.generation, int64(0)
	for count < 100_000 {
		s.press(Confirm)
		s.Settings.TextScale = 1 + float64(count/10_000)/2
		s.lay()
		// Drawing outside the screen fills the atlas, and spares a slow GPU.
		c := begin(s.canvas, &s.look.Theme, 1)
		c.clip(s.frame.Button)
		s.stage.draw(c, pen{y: 1000})
		c.flush()
		if count%5000 == 0 {
			endFrame()
		}
		if count == 20_000 {
			early = heap()
		}
	}
	if sharedCanvas.atlas.generation == generation || sharedCanvas.atlas.image.Bounds().Dx() > largestAtlas {
		t.Errorf("the atlas never filled, or grew to %v", sharedCanvas.atlas.image.Bounds())
	}
	if grown := heap() - early; len(s.History()) != defaultHistoryLimit || grown > 24<<20 {
		t.Errorf("%d entries, and %d bytes more than after a fifth of the lines", len(s.History()), grown)
	}
}

// BenchmarkWaveAgainstEtxt issues a frame of each in turn, and reports how many times faster the label is.
func BenchmarkWaveAgainstEtxt(b *testing.B) {
	needDisplay(b)
	target := ebiten.NewImage(640, 480)
	label := newLabel(b, "<wave>"+longLine+"</wave>", LabelOptions{Theme: Theme{TextSize: 18}, Settings: &Settings{Instant: true}})
	label.Bounds = image.Rect(20, 20, 620, 460)

	font, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		b.Fatal(err)
	}
	peer := etxt.NewRenderer()
	peer.Utils().SetCache8MiB()
	peer.SetFont(font)
	peer.SetSize(18)

	frames := [2]func(){
		func() { label.Update(); label.Draw(target) },
		func() { peer.DrawWithWrap(target, longLine, 20, 40, 600) },
	}
	var times [2][]time.Duration
	for b.Loop() {
		for i, frame := range frames {
			for range 10 {
				start := time.Now()
				frame()
				times[i] = append(times[i], time.Since(start))
			}
			endFrame()
		}
	}
	ours, theirs := median(times[0]), median(times[1])
	b.ReportMetric(ours, "ns/op")
	b.ReportMetric(theirs, "etxt-ns/op")
	b.ReportMetric(theirs/ours, "times-faster")
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}
