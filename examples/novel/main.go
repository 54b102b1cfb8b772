// Novel is a visual novel whose story, art, sound and menus are all in the folder
// story. Replace that folder, and it is another game. Its translation is model-made.
package main

import (
	"embed"
	"io/fs"
	"log"

	"github.com/ebreplique/replique/examples/shared/window"
)

//go:embed story
var embedded embed.FS

func main() {
	files, _ := fs.Sub(embedded, "story") // the name is valid
	g, err := newGame(files)
	if err != nil {
		log.Fatal(err)
	}
	window.Run(g, window.Options{Title: g.name, Talk: g.talk, Play: "examples/novel/story/main.rep"})
}
