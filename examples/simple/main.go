// Simple plays one embedded dialogue in the default box.
package main

import (
	"embed"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/internal/window"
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

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	talk.Attach(nil, "ferry.rep", nil).Start("start")

	window.Run(&game{talk, ui.NewBox(talk, nil)}, window.Options{
		Title: "The last ferry", Talk: talk, Play: "examples/simple/dialogue/ferry.rep",
	})
}
