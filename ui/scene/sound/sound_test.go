package sound

import (
	"encoding/binary"
	"io"
	"log/slog"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/internal/fixture"
	"github.com/ebreplique/replique/ui/scene"
)

// hall is a game whose device tells how loud each clip is.
type hall struct {
	*Player
	t        *testing.T
	stage    *scene.Stage
	runner   *ebreplique.Runner
	log      strings.Builder
	rate     int
	channels []*fake
}

type fake struct {
	source  io.Reader
	volume  float64
	playing bool
}

func (f *fake) Play()                    { f.playing = true }
func (f *fake) IsPlaying() bool          { return f.playing }
func (f *fake) SetVolume(volume float64) { f.volume = volume }
func (f *fake) Close() error             { f.playing = false; return nil }

func (h *hall) sampleRate() int { return h.rate }

func (h *hall) channel(samples io.Reader) channel {
	h.channels = append(h.channels, &fake{source: samples})
	return h.channels[len(h.channels)-1]
}

// The clips are known by the level that they hold.
const waltz, jig, bell = 1, 2, 3

func play(t *testing.T, body string) *hall {
	files := fstest.MapFS{
		"main.rep":        {Data: []byte(":= start\n" + body + "\n---\n")},
		"music/waltz.wav": {Data: fixture.Level(waltz, 7)}, "music/jig.wav": {Data: fixture.Level(jig, 7)},
		"sounds/bell.wav": {Data: fixture.Level(bell, 30)}, "sounds/torn.ogg": {Data: []byte("OggS")},
	}
	h := &hall{t: t, rate: 48000}
	talk := ebreplique.NewWithOptions(assets.Load(files, "."), &ebreplique.Options{Logger: slog.New(slog.NewTextHandler(&h.log, nil))})
	if err := talk.Wait(); err != nil {
		t.Fatal(err)
	}
	h.stage = scene.New(talk, files, nil)
	h.Player = New(talk, h.stage, nil)
	h.device = h
	h.runner = talk.Attach(nil, "main.rep", &ebreplique.RunnerOptions{Rewind: 10})
	h.runner.Start("")
	t.Cleanup(h.Stop)
	return h
}

// after lets ticks pass, and checks the volume of each clip.
func (h *hall) after(ticks int, want map[int]float64) {
	h.t.Helper()
	var heard map[int]float64
	for range ticks {
		h.talk.Update()
		h.stage.Update()
		h.Update()
		for _, t := range append(h.music[:len(h.music):len(h.music)], h.effects...) {
			for t.stream != nil && !t.stream.Primed() {
				runtime.Gosched()
			}
		}
		heard = map[int]float64{}
		for _, f := range h.channels {
			buffer := make([]byte, 8*48000/60)
			if f.playing {
				n, err := f.source.Read(buffer)
				f.playing = err == nil && n > 0
				heard[int(math.Round(128*float64(math.Float32frombits(binary.LittleEndian.Uint32(buffer)))))] += f.volume
			}
		}
	}
	for _, clip := range []int{waltz, jig, bell} {
		if math.Abs(heard[clip]-want[clip]) > 0.06 {
			h.t.Fatalf("heard %v, want %v", heard, want)
		}
	}
}

func (h *hall) advance() { h.talk.Advance(h.runner.Token()) }

func TestMusicLoopsCrossesDucksAndFollowsARewind(t *testing.T) {
	h := play(t, ">> music(waltz, cut)\nOne.\n>> music(waltz)\nTwo.\n>> music(jig, 2)\n>> sound(bell)\nThree.")
	h.after(100, map[int]float64{waltz: 1})
	h.advance()
	h.after(5, map[int]float64{waltz: 1})
	h.advance()
	h.after(60, map[int]float64{waltz: 0.71, jig: 0.71})
	h.after(70, map[int]float64{jig: 1})
	h.MusicVolume, h.speaking = 0.5, func() bool { return true }
	h.after(20, map[int]float64{jig: 0.15})
	h.MusicVolume, h.speaking = 1, func() bool { return false }
	if err := h.runner.Rewind(); err != nil {
		t.Fatal(err)
	}
	h.after(25, map[int]float64{waltz: 1})
	h.talk.Reset()
	if h.after(25, nil); len(h.channels) != 4 || len(h.music) > 0 {
		t.Errorf("%d clips were started, and %d are left", len(h.channels), len(h.music))
	}
}

func TestAnEffectIsWaitedForButNotWhenSkipping(t *testing.T) {
	h := play(t, ">> await sound(bell)\nOne.\n>> sound(bell)\n-> End")
	h.EffectsVolume = 0.4
	h.after(20, map[int]float64{bell: 0.4})
	during, _ := h.runner.Current()
	h.after(20, nil)
	if now, _ := h.runner.Current(); during.Command.Name != "sound" || now.Line.Text != "One." {
		t.Errorf("at %v, and then %v", during.Kind, now.Kind)
	}
	h.runner.FastForward()
	h.after(5, nil)
}

func TestNothingWaitsForSoundThatCannotPlay(t *testing.T) {
	h := play(t, ">> music(jig, cut)\n>> await sound(bell)\nOne.\n>> await sound(torn)\n>> await sound(bel)\nTwo.")
	h.rate = 0
	h.after(3, nil)
	h.rate = 48000
	h.advance()
	h.after(15, map[int]float64{jig: 1})
	now, _ := h.runner.Current()
	if log := h.log.String(); now.Line.Text != "Two." || !strings.Contains(log, "sounds/torn.ogg cannot") || !strings.Contains(log, "did you mean `bell`") {
		t.Errorf("at %q:\n%s", now.Line.Text, log)
	}
}
