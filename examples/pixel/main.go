// Pixel is a game of 320x180 pixels, with a bitmap font and blips. It has a shop that lists
// a Go inventory, guards on one script who remember you across maps, and a talk that a fight interrupts.
package main

import (
	"embed"
	"image"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/examples/shared/window"
)

//go:embed dialogue
var files embed.FS

func main() {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	window.Run(newGame(talk), window.Options{
		Title: "The Toll Road", Screen: image.Pt(art.Width, art.Height), Talk: talk, Play: "examples/pixel/dialogue/intro.rep",
	})
}
