package ebreplique

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"
)

func TestWritesBeforeTheProjectLoadsAreKept(t *testing.T) {
	g, finish := loadingGame(t, "main.rep", node("[$gold] [$mood]"), "replique.toml", "[variables]\ngold = 1")
	var told []string
	g.Observe(func(c Change) { told = append(told, fmt.Sprint(c.Name, "=", c.New)) })
	g.main.Start("")
	equal(t, errors.Join(g.SetVariable("gold", 5), g.SetVariable("glod", 6), g.main.SetVariable("mood", "calm")), nil)
	equal(t, g.main.Variable("gold").String()+g.main.Variable("mood").String(), "5calm")
	g.expect()
	finish()
	g.expect("!unknown-variable", "5 calm")
	equal(t, strings.Join(told, " "), "gold=5 mood=calm")
	equal(t, len(maps.Collect(g.main.Variables())), 2)
}

func TestObserversHearOfChangesInsideUpdates(t *testing.T) {
	g := loadedGame(t, "main.rep", node("[let $gold += 1]", "[let $gold += 1]", "[let $own = true]", "Hi."), "replique.toml", "[variables]\ngold = 1")
	var told []string
	cancel := g.Observe(func(c Change) { told = append(told, fmt.Sprint(c.Name, " ", c.New, " ", c.Runner == g.main)) })
	equal(t, g.SetVariable("gold", 2), nil)
	equal(t, len(told), 0)
	g.main.Start("")
	g.Update()
	equal(t, g.SetVariable("gold", 9), nil)
	cancel()
	g.Update()
	equal(t, strings.Join(told, ", "), "gold 2 false, gold 4 false, own true true")
}

func TestVariablesTakeAndGiveTheGamesTypes(t *testing.T) {
	g := startedGame(t, "[let $hero.stats.hp += 1]", "Hi.")
	equal(t, g.main.SetVariable("hero", Hero{"Ana", Stats{HP: 2}}), nil)
	g.Update()
	var hero Hero
	equal(t, g.Decode(g.main.Variable("hero"), &hero), nil)
	equal(t, hero.Stats.HP, 3)
	equal(t, coded(g.main.SetVariable("hero", math.Inf(1))).Code, "invalid-value")
	equal(t, coded(g.main.SetVariable("hero", func() {})).Code, "invalid-value")
	equal(t, coded(g.SetVariable("hero", 1)).Code, "unknown-variable")
}
