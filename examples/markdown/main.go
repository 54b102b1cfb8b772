// Markdown plays a script written in Markdown, whose code spans ask the game
// questions and give it commands.
package main

import (
	"embed"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

//go:embed dialogue
var files embed.FS

var skies = map[string]color.RGBA{"storm": {0x1c, 0x24, 0x33, 0xff}, "lamplight": {0x8a, 0x66, 0x2b, 0xff}}

type game struct {
	talk *ebreplique.Plugin
	box  *ui.Box
	sky  color.RGBA
	bag  map[string]bool
}

func (g *game) Update() error {
	g.box.Update()
	g.talk.Update()
	for end := range g.talk.Finished() {
		if end.Ending == ebreplique.Completed {
			clear(g.bag)
			end.Runner.Start("")
		}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(g.sky)
	g.box.Draw(screen)
}

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	g := &game{talk: talk, box: ui.NewBox(talk, nil), bag: map[string]bool{}}

	talk.Command("Sky", func(name string) { g.sky = skies[name] })
	talk.Command("Take", func(item string) { g.bag[item] = true })
	talk.Query(func(_ *ebreplique.Runner, key string) (dialogue.Value, error) {
		switch key {
		case "Player":
			return dialogue.String("Robin"), nil
		case "HasOil":
			return dialogue.Bool(g.bag["oil"]), nil
		}
		return dialogue.Value{}, nil
	})
	talk.Attach(nil, "lighthouse.dialogue.md", nil).Start("")

	window.Run(g, window.Options{
		Title: "The dark lighthouse", Talk: talk, Play: "--world examples/markdown/world.toml examples/markdown/dialogue/lighthouse.dialogue.md",
	})
}
