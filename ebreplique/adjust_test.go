package ebreplique

import (
	"fmt"
	"testing"
)

func TestTheGameIsToldWhatAPatchDidToItsSave(t *testing.T) {
	old := loadedGame(t, "main.rep", node("[once]", "    >> give(100)", "A: Hi."), "replique.toml", "[variables]\nmet = false")
	old.Command("give", func(int) {})
	old.main.Start("")
	old.expect(">>give", "Hi.")

	g := loadedGame(t, "main.rep", node("[let $price = 5]", "[once]", "    >> give(150)", "A: Hi."), "replique.toml", "[variables]\nmet = 0")
	equal(t, g.Load(old.saved()), nil)
	equal(t, fmt.Sprint(g.Adjustments()), "[$met is retyped the once at main.rep:3 stays spent]")
	equal(t, g.logged("the scripts have changed"), 2)
	g.Update()
	var assigned []string
	for report := range g.Resumptions() {
		assigned = append(assigned, report.Assigned...)
	}
	equal(t, fmt.Sprint(assigned), "[price]")
}
