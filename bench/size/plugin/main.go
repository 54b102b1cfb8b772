// Plugin is the empty game with the plugin, every syntax and saves, but no ui.
package main

import (
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

type game struct{ talk *ebreplique.Plugin }

func (g game) Update() error {
	g.talk.Update()
	for line := range g.talk.Lines() {
		log.Println(line.Text)
		save, err := g.talk.Save()
		if err != nil {
			return err
		}
		return g.talk.Load(save)
	}
	return nil
}

func (game) Draw(*ebiten.Image)         {}
func (game) Layout(w, h int) (int, int) { return w, h }

func main() {
	talk := ebreplique.New(assets.Load(os.DirFS("."), "dialogue"))
	talk.Command("say", func(text string) { log.Println(text) })
	talk.Attach(nil, "main.rep", nil).Start("")
	if err := ebiten.RunGame(game{talk}); err != nil {
		log.Fatal(err)
	}
}
