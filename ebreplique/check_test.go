package ebreplique

import (
	"fmt"
	"strings"
	"testing"
)

func registerShop(p *Plugin) {
	registerFeatures(p)
	p.Command("wait", func(Call, float64) Flow { return Done }, NotResumable)
	p.Command("give", func(string, *uint8) {})
	p.Command("camera", Shapes{"reset": func() {}, "move": func(_, _ int) {}})
	p.RepeatableCommand("éclair", func(...Side) {})
	p.Function("price", func(string) int { return 1 })
	p.Function("random", func() int { return 4 })
	registerSides(p)
}

func TestCheckComparesScriptsWithRegistrations(t *testing.T) {
	g := startedGame(t,
		"Hi.",
		">> wiat(1.0)",
		">> wait(long)",
		">> wait($any)",
		">> give()",
		">> give(apple, 300)",
		">> camera(move, 1)",
		">> camera($shape)",
		">> camera(spin)",
		">> éclair(left, up)",
		"[len(prise(a))] [price(a, b)] [visits()]",
		"[Mira has Angyr] [Mira.Angry] [Mira.Mana]",
	)
	registerShop(g.Plugin)
	found, err := g.Check()
	equal(t, err, nil)
	var got strings.Builder
	for _, d := range found {
		fmt.Fprintf(&got, "%d:%d %s %s\n", d.Line, d.Column, d.Code, d.Replacement)
	}
	equal(t, strings.ReplaceAll(got.String(), " \n", "\n"), `3:4 unknown-command wait
4:4 wrong-argument
6:4 wrong-arity
7:4 wrong-argument
8:4 wrong-arity
10:4 wrong-argument
11:4 wrong-argument
12:6 unknown-function price
12:18 wrong-arity
13:11 unknown-feature Angry
13:24 feature-has-no-value
`)

	const warning = "main.rep:4:4: warning[wrong-argument]: `wait`: argument 0: expected float, got string"
	equal(t, g.logged(warning), 0)
	g.expect("Hi.")
	g.main.Restart("")
	g.expect("stopped", "Hi.")
	equal(t, g.logged(warning), 1)
}

func TestTheFirstStartCanSkipTheCheck(t *testing.T) {
	g := startedGame(t, "Hi.", ">> unknown()")
	g.options.SkipCheck = true
	g.expect("Hi.")
	equal(t, g.log.String(), "")
}

func TestTheWrittenSchemaChecksScriptsWithoutTheGame(t *testing.T) {
	g := startedGame(t, "Hi.")
	registerShop(g.Plugin)
	var schema strings.Builder
	equal(t, g.WriteSchema(&schema), nil)
	equal(t, schema.String(), `[commands]
camera = '1-3'
give = '1-2'
wait = '1'
'éclair' = '0+'

[functions]
price = '1'
random = '0'
`)
	g = loadedGame(t, "main.rep", node(">> give(a)", ">> give()"), "replique.toml", schema.String())
	found := g.Project().Diagnostics()
	equal(t, len(found), 1)
	equal(t, fmt.Sprint(found[0].Line, found[0].Code), "3wrong-arity")
}
