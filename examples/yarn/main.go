// Yarn plays a Yarn Spinner project as it is: two scripts that share their
// variables, a node group, a line group, markup, and a command.
package main

import (
	"embed"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

//go:embed dialogue
var files embed.FS

type game struct {
	talk    *ebreplique.Plugin
	box     *ui.Box
	degrees uint8
}

func (g *game) Update() error {
	g.box.Update()
	g.talk.Update()
	window.Replay(g.talk)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x1c + g.degrees/2, 0x18 + g.degrees/6, 0x24, 0xff})
	g.box.Draw(screen)
}

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	g := &game{talk: talk, box: ui.NewBox(talk, nil)}
	talk.Command("oven", func(degrees uint8) { g.degrees = degrees })
	talk.Attach(nil, "bakery.yarn", nil).Start("Start")

	window.Run(g, window.Options{Title: "The night bakery", Talk: talk, Play: "examples/yarn/dialogue/bakery.yarn"})
}
