// Game shows one line over and over, and prints each time whether its clip was heard. Told "twice", it then ends.
package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"
	"testing/fstest"

	_ "embed"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/voice"
)

//go:embed pack.zip
var pack []byte

type game struct {
	talk   *ebreplique.Plugin
	voices *voice.Player
	runner *ebreplique.Runner
	// spoken counts the ticks for which the line has been held, and quiet those for which it has not.
	spoken, quiet, rounds int
}

func (g *game) Update() error {
	g.talk.Update()
	g.voices.Update()
	if g.voices.Speaking(g.runner) {
		g.spoken++
	} else if g.quiet++; g.quiet > 30 {
		fmt.Println("heard:", g.spoken > 10)
		if g.rounds++; g.rounds == 2 && slices.Contains(os.Args, "twice") {
			return ebiten.Termination
		}
		g.spoken, g.quiet = 0, 0
		g.runner.Restart("")
	}
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	if slices.Contains(os.Args, "own-context") {
		audio.NewContext(44100)
	}
	clips, err := zip.NewReader(bytes.NewReader(pack), int64(len(pack)))
	if err != nil {
		log.Fatal(err)
	}
	talk := ebreplique.New(assets.Load(fstest.MapFS{"main.rep": {Data: []byte(":= start\nOne. #id:a\n---\n")}}, "."))
	g := &game{talk: talk, voices: voice.New(talk, clips, nil), runner: talk.Attach(nil, "main.rep", nil)}
	g.runner.Start("")
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		log.Fatal(err)
	}
}
