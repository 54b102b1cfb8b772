package runner_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/runner"
)

func Example() {
	files := fstest.MapFS{"gate.rep": {Data: []byte(`
:= start
Guard: Who goes there?
-> A friend.
    >> open(gate)
    Guard: Pass, friend.
-> Nobody.
---
`)}}

	project, err := assets.Load(files, ".").Wait()
	if err != nil {
		log.Fatal(err)
	}
	r := runner.NewStory(project, nil).NewRunner("gate.rep", nil)
	for err = r.Start("start"); err == nil && r.Running(); {
		switch r.State() {
		case runner.AtChoices:
			fmt.Println(">", r.Choices().Choices[0].Text)
			err = r.Select(0)
			continue
		case runner.AtLine:
			fmt.Printf("%s: %s\n", r.Line().SpeakerName, r.Line().Text)
		case runner.AtCommand:
			fmt.Println(r.Command().Name, r.Command().Args)
		}
		err = r.Advance()
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// Guard: Who goes there?
	// > A friend.
	// open [gate]
	// Guard: Pass, friend.
}
