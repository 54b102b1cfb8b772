package voice_test

import (
	"archive/zip"
	"bytes"
	"log"
	"os"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/voice"
)

func Example() {
	clips := os.DirFS("story")
	talk := ebreplique.New(assets.Load(clips, "."))
	voices := voice.New(talk, clips, nil)
	box := ui.NewBox(talk, &ui.BoxOptions{HoldAuto: voices.Speaking})

	// In the game's Update:
	box.Update()
	talk.Update()
	voices.Update()
}

func ExamplePlayer_AddPack() {
	voices := voice.New(ebreplique.New(assets.Load(os.DirFS("story"), ".")), nil, nil)
	downloaded, _ := os.ReadFile("japanese.zip")
	pack, err := zip.NewReader(bytes.NewReader(downloaded), int64(len(downloaded)))
	if err != nil {
		log.Fatal(err)
	}
	voices.AddPack(pack)
	voices.Language = "ja"
}
