package ebreplique_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

func ExamplePlugin_SetLanguage() {
	talk := ebreplique.New(assets.Load(fstest.MapFS{
		"gate.rep": {Data: []byte(":= start\nGuard: Halt! #id:halt\n---")},
		"locale/fr.po": {Data: []byte(`
			msgctxt "speaker"
			msgid "Guard"
			msgstr "Garde"

			msgctxt "halt"
			msgid "Halt!"
			msgstr "Halte !"`)},
	}, "."))
	talk.SetLanguage("fr-CA")
	talk.Attach(nil, "gate.rep", nil).Start("")
	if err := talk.Wait(); err != nil {
		log.Fatal(err)
	}
	talk.Update()
	for line := range talk.Lines() {
		fmt.Println(line.ID(), line.Language(), line.SpeakerName, line.Text)
	}
	// Output: halt fr Garde Halte !
}

func ExamplePlugin_ReadMarks() {
	var stored []byte
	for range 2 { // two runs of the game
		talk := load("Mira: Apples.")
		marks := talk.ReadMarks()
		if stored != nil {
			if err := marks.Load(stored); err != nil {
				log.Print(err)
			}
		}
		talk.Attach(nil, "shop.rep", nil).Start("start")
		talk.Update()
		for line := range talk.Lines() {
			fmt.Println(line.Text, marks.Has(line.Speech))
			talk.Advance(line.Token)
		}
		talk.Update()
		stored = marks.Save()
	}
	// Output:
	// Apples. false
	// Apples. true
}
