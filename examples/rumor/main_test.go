package main

import (
	"slices"
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

func TestHesitatingOnceCostsATrip(t *testing.T) {
	talk := ebreplique.New(assets.Load(files, "dialogue"))
	talk.Command("lamp", func(bool) {})
	if found, err := talk.Check(); err != nil || len(found) > 0 {
		t.Fatal(found, err)
	}
	r := talk.Attach(nil, "lighthouse.rumor", nil)
	r.Start("")
	var lines []string
	hesitated := false
	for tick := 0; tick < 2000 && r.Running(); tick++ {
		talk.Update()
		for line := range talk.Lines() {
			lines = append(lines, line.Text)
			if !line.NoWait {
				talk.Advance(line.Token)
			}
		}
		for group := range talk.Choices() {
			if group.Seconds > 0 && !hesitated {
				hesitated = true
			} else {
				talk.Select(group.Token, 0)
			}
		}
	}
	if !slices.Contains(lines, "The bell rings again, closer.") || lines[len(lines)-1] != "It only took us 2 trips." {
		t.Errorf("got %q", lines)
	}
}
