package sound_test

import (
	"os"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/scene"
	"github.com/ebreplique/replique/ui/scene/sound"
	"github.com/ebreplique/replique/ui/voice"
)

func Example() {
	files := os.DirFS("story")
	talk := ebreplique.New(assets.Load(files, "."))
	box, voices := ui.NewBox(talk, nil), voice.New(talk, files, nil)
	stage := scene.New(talk, files, &scene.Options{Settings: box.Settings})
	speakers := sound.New(talk, stage, &sound.Options{Voices: voices})

	// In each tick:
	box.Update()
	talk.Update()
	stage.Update()
	voices.Update()
	speakers.Update()
}
