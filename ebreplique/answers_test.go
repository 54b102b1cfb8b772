package ebreplique

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestACommandAnswersAtOnceOrLater(t *testing.T) {
	g := startedGame(t, "[local $die = await roll(6)]", "[let $won = await battle()]", "[let $name = await ask()]", "[$die] [$won] [$name]")
	g.Command("roll", func(sides int) []int { return []int{sides, 1} })
	g.Command("battle", func(call Call) Flow {
		equal(t, call.WantsAnswer, true)
		return Blocking
	})
	g.Command("ask", func(call Call) error { return g.Answer(call.Token, "Wren") })
	g.expect(">>roll", ">>battle")
	if err := g.Answer(g.main.Token(), math.NaN()); err == nil {
		t.Error("a NaN was taken for an answer")
	}
	g.expect()
	equal(t, g.Answer(g.main.Token(), false), nil)
	g.expect(">>ask", "6, 1 false Wren")
	equal(t, g.log.String(), "")
}

func TestACommandWithNoAnswerEndsTheDialogue(t *testing.T) {
	for want, handler := range map[string]any{
		"!unknown-command":   nil,
		"!command-failed":    func() (int, error) { return 1, errors.New("no") },
		"!invalid-arguments": func(int) int { return 1 },
		"":                   func() *int { return nil },
	} {
		g := startedGame(t, "[let $x = await roll()]", "Never.")
		if handler != nil {
			g.Command("roll", handler)
		}
		g.expect(strings.Fields(">>roll " + want + " !!no-answer failed")...)
	}
	g := startedGame(t, "[let $x = await roll()]", "Never.")
	g.Command("roll", func() Flow { return Blocking })
	g.expect(">>roll")
	g.next("!!no-answer", "failed")
}

func TestCheckNamesAHandlerThatCannotAnswer(t *testing.T) {
	g := startedGame(t, "[let $x = await roll()]")
	g.Command("roll", func() {})
	found, _ := g.Check()
	equal(t, len(found), 1)
	equal(t, found[0].Code, "no-answer")
}

func TestALoadIssuesAnUnansweredCommandAgain(t *testing.T) {
	g := startedGame(t, "[let $won = await battle()]", "[$won]")
	var inHandler []byte
	var resumed bool
	g.Command("battle", func(call Call) Flow {
		inHandler, _ = g.Save()
		resumed = call.Resumed
		return Blocking
	}, NotResumable)
	g.expect(">>battle")
	waiting, _ := g.Save()
	for _, data := range [][]byte{inHandler, waiting} {
		equal(t, g.Load(data), nil)
		g.expect("stage (loaded)", ">>battle (loaded)")
		equal(t, resumed, true)
		equal(t, g.Answer(g.main.Token(), true), nil)
		g.expect("true")
	}
}

func TestAFastForwardStopsBeforeACommandThatAnswers(t *testing.T) {
	g := startedGame(t, "One.", "Two.", "[let $name = await ask()]", "[$name]", "Last.")
	g.Command("ask", func(call Call) Flow {
		equal(t, call.Skipping, false)
		return Blocking
	})
	g.expect("One.")
	g.main.FastForward()
	g.expect("clear dialog", ">>ask")
	g.main.FastForward()
	g.expect()
	equal(t, g.Answer(g.main.Token(), "Wren"), nil)
	g.expect("Wren")
}

func TestAStartPassesArguments(t *testing.T) {
	g := loadedGame(t, "main.rep", ":= sell($items, $price = 5)\n[$items] for [$price]\n---\n")
	g.main.Start("sell", []string{"rope", "lamp"})
	pending, _ := g.Save()
	g.expect("rope, lamp for 5")
	equal(t, g.Load(pending), nil)
	g.expect("stopped (loaded)", "rope, lamp for 5")
	g.main.Restart("sell")
	g.expect("stopped", "!!wrong-node-arity", "failed")
	g.main.Start("sell", make(chan int))
	g.expect("!!invalid-value", "failed")
}

func TestSlicesConvertBothWays(t *testing.T) {
	type item struct {
		Name string
		Tags []string
	}
	g := startedGame(t, ">> show(bag() + {name: lamp, tags: []}, [1, 2.0])", ">> show([], [1])", ">> show([{name: 1, tags: []}], [1, 2])")
	g.Function("bag", func() []item { return []item{{"rope", []string{"long"}}, {"key", nil}} })
	var got string
	g.Command("show", func(items []item, at [2]int) { got = fmt.Sprint(items, at) })
	g.expect(">>show", ">>show", "!invalid-arguments", ">>show", "!invalid-arguments", "completed")
	equal(t, got, "[{rope [long]} {key []} {lamp []}] [1 2]")
	// The check at the start finds them, and then play does.
	equal(t, g.logged("expected 2 item(s), got 1"), 2)
	equal(t, g.logged("argument 0: item 0: key `name`"), 2)

	type chain []chain
	cycle := make(chain, 1)
	cycle[0] = cycle
	for _, refused := range []any{cycle, []*int{nil}, make([]bool, 1<<21)} {
		if g.main.SetVariable("x", refused) == nil {
			t.Errorf("a %T was taken", refused)
		}
	}
}

func TestTheGameReadsComputedVariables(t *testing.T) {
	g := loadedGame(t, "main.rep", node("[storylet news if $gold > 5]", "Hi."), "replique.toml", `
		[variables]
		gold = 0
		[runner_variables]
		met = false
		[computed]
		news = "storylets(news) > 0 and not $met and open()"
		broken = "1 / $gold"`)
	found, _ := g.Check()
	equal(t, len(found), 1)
	equal(t, fmt.Sprint(found[0].Code, " ", found[0].File, ":", found[0].Line), "unknown-function replique.toml:7")
	g.Function("open", func(r *Runner) bool { return r.Entity() == nil })
	equal(t, g.Variable("news").String(), "false")
	equal(t, g.Variable("broken").IsSet() || g.main.Variable("broken").IsSet(), false)
	equal(t, g.logged("division-by-zero"), 1)
	equal(t, g.SetVariable("gold", 6), nil)
	equal(t, g.main.SetVariable("met", true), nil)
	equal(t, g.Variable("news").String()+" "+g.main.Variable("news").String(), "true false")
	refusal, _ := errors.AsType[*Error](g.SetVariable("news", true))
	equal(t, refusal.Code, "read-only-variable")
	g.expect()
}
