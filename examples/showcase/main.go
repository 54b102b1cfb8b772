// Showcase is a village where you walk up to people and talk. It has portraits,
// barks in bubbles, saves, rewinding, five languages and live editing, on keyboard,
// mouse, touch and gamepad. Its translations are model-made.
package main

import (
	"embed"
	"flag"
	"log"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/assets/watch"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/window"
)

//go:embed dialogue
var files embed.FS

func main() {
	folder := flag.String("watch", "", "play the scripts in this `folder`, and reload them as they are saved")
	flag.Parse()

	scripts := assets.Load(files, "dialogue")
	if *folder != "" {
		// The watch lasts as long as the program.
		if _, err := watch.Folder(scripts, *folder); err != nil {
			log.Fatal(err)
		}
	}
	talk := ebreplique.New(scripts)
	restoreLanguage(talk)
	window.Run(newGame(talk), window.Options{Title: "Lantern Night", Talk: talk, Play: "examples/showcase/dialogue/ysolde.rep"})
}
