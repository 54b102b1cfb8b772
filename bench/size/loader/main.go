// Loader is the empty game that loads a project in any syntax, but cannot play it.
package main

import (
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
)

type game struct{}

func (game) Update() error              { return nil }
func (game) Draw(*ebiten.Image)         {}
func (game) Layout(w, h int) (int, int) { return w, h }

func main() {
	if _, err := assets.Load(os.DirFS("."), "dialogue").Wait(); err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(game{}); err != nil {
		log.Fatal(err)
	}
}
