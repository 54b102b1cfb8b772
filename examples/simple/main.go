// Simple plays one embedded dialogue in the default box. Copy its folder to start a game.
package main

import (
	"embed"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

//go:embed dialogue
var files embed.FS

type game struct {
	talk *ebreplique.Plugin
	box  *ui.Box
}

func (g *game) Update() error {
	g.box.Update()
	g.talk.Update()
	printMessages(g.talk)
	for end := range g.talk.Finished() {
		if end.Ending == ebreplique.Completed {
			end.Runner.Start("start")
		}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x2e, 0x4a, 0x62, 0xff})
	g.box.Draw(screen)
}

// Layout gives the screen as many pixels as the window, so that text is sharp.
func (g *game) Layout(width, height int) (int, int) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	return max(int(float64(width)*scale), 1), max(int(float64(height)*scale), 1)
}

func main() {
	if ebiten.Monitor() == nil {
		log.Fatal("There is no display. To play in the terminal, run from the repository's root:\n\n\tgo run ./cmd/replique play examples/simple/dialogue/ferry.rep")
	}
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	talk.Attach(nil, "ferry.rep", nil).Start("start")

	ebiten.SetWindowTitle("The last ferry")
	ebiten.SetWindowSize(960, 540)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(&game{talk, ui.NewBox(talk, nil)}); err != nil {
		log.Fatal(err)
	}
}
