//go:build !js

package main

import (
	"errors"
	"image"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/tinne26/etxt"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/ui"
)

const (
	boxFrames = 200
	boxWidth  = 600
	textSize  = 18
)

// boxGame draws one text both ways in each frame, and times the calls but not the GPU.
type boxGame struct {
	draws [2]func(*ebiten.Image)
	times [2][]float64
}

func (g *boxGame) Update() error {
	if len(g.times[0]) >= boxFrames {
		return ebiten.Termination
	}
	return nil
}

func (g *boxGame) Draw(screen *ebiten.Image) {
	const batch = 10
	for side, draw := range g.draws {
		start := time.Now()
		for range batch {
			draw(screen)
		}
		g.times[side] = append(g.times[side], float64(time.Since(start))/batch)
	}
}

func (*boxGame) Layout(int, int) (int, int) { return 640, 480 }

// compareBox prints the row for 300 characters of a story: ours with a wave, etxt's plain.
func compareBox(seed uint64, out table) {
	if ebiten.Monitor() == nil {
		underXvfb()
		return
	}
	words := strings.NewReplacer("\n", " ", ":", ",").Replace(must(storygen.New("lines", sizes[0], seed)).Transcript)
	text := strings.TrimSpace(string([]rune(words)[:300]))

	r := loadStory(projectFiles(storygen.Story{Rep: []string{":= start\n<wave>" + text + "</wave>\n---\n"}})).NewRunner(scriptName, nil)
	check(r.Start(""))
	label := ui.NewLabel(&ui.LabelOptions{Theme: ui.Theme{TextSize: textSize}, Settings: &ui.Settings{Instant: true}})
	label.Bounds = image.Rect(20, 20, 20+boxWidth, 460)
	label.Set(r.Line().Speech)

	peer := etxt.NewRenderer()
	peer.Utils().SetCache8MiB()
	peer.SetFont(must(sfnt.Parse(goregular.TTF)))
	peer.SetSize(textSize)

	game := &boxGame{draws: [2]func(*ebiten.Image){
		func(screen *ebiten.Image) { label.Update(); label.Draw(screen) },
		func(screen *ebiten.Image) { peer.DrawWithWrap(screen, text, 20, 40, boxWidth) },
	}}
	ebiten.SetRunnableOnUnfocused(true)
	check(ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{InitUnfocused: true}))
	out.print(comparison{name: "box", unit: "ns/frame", goal: 8}, result{1, median(game.times[0]), median(game.times[1])})
}

// underXvfb has a copy of this program print the row, since only a running game draws for real.
func underXvfb() {
	if os.Getenv("DISPLAY") != "" {
		check(errors.New("the box's row needs a display, and $DISPLAY names none that works"))
	}
	args := append([]string{"-a", must(os.Executable())}, os.Args[1:]...)
	again := exec.Command("xvfb-run", append(args, "-only", "box", "-header=false")...)
	again.Stdout, again.Stderr = os.Stdout, os.Stderr
	if err := again.Run(); err != nil {
		check(errors.Join(errors.New("the box's row needs a display, or xvfb-run"), err))
	}
}
