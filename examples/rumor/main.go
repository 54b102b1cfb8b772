// Rumor plays a Rumor script in the default box: appended text, pauses, two
// picks from one menu, and a choice against the clock.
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

var (
	night     = color.RGBA{0x14, 0x1c, 0x2e, 0xff}
	lamplight = color.RGBA{0xc8, 0x9b, 0x46, 0xff}
)

type game struct {
	talk *ebreplique.Plugin
	box  *ui.Box
	lit  bool
}

func (g *game) Update() error {
	g.box.Update()
	g.talk.Update()
	window.Replay(g.talk)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.lit {
		screen.Fill(lamplight)
	} else {
		screen.Fill(night)
	}
	g.box.Draw(screen)
}

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	g := &game{talk: talk, box: ui.NewBox(talk, nil)}
	talk.Command("lamp", func(lit bool) { g.lit = lit })
	talk.Attach(nil, "lighthouse.rumor", nil).Start("") // the top of the script

	window.Run(g, window.Options{Title: "The lighthouse", Talk: talk, Play: "examples/rumor/dialogue/lighthouse.rumor"})
}
