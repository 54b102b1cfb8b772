package ebreplique

import (
	"fmt"
	"testing"
)

// available returns a digit for each choice that the runner waits at.
func available(r *Runner) (digits string) {
	stop, _ := r.Current()
	for _, choice := range stop.Group.Choices {
		digits += map[bool]string{true: "1", false: "0"}[choice.Available]
	}
	return digits
}

func shopping(t *testing.T, gold *int, lines ...string) *game {
	g := rewindingGame(t, lines...)
	g.Function("gold", func() int { return *gold })
	g.Command("buy", func() { *gold -= 25 })
	return g
}

func TestPickIsTestedAgain(t *testing.T) {
	gold := 25
	g := shopping(t, &gold, "Well?", "-> Buy [if gold() >= 25]", "    >> buy()", "-> Leave")
	marks := g.ReadMarks()
	g.expect("Well?")
	g.next("->Buy->Leave")
	stop, _ := g.main.Current()
	gold = 0
	g.Select(stop.Token, 0)
	g.Select(stop.Token, 0)
	g.expect("stage^Well? (refreshed)", "->Buy->Leave (refreshed)")
	equal(t, fmt.Sprint(gold, available(g.main), stop.Token.Valid(), marks.Has(stop.Group.Choices[0].Speech)), "001false false")
	equal(t, g.log.String(), "")
	equal(t, g.main.Rewind(), nil)
	g.expect("Well? (rewound)")
}

func TestTwoRunnersCannotBothTakeAOnce(t *testing.T) {
	g := startedGame(t, "-> Crown [once]", "    Yours.", "[else]", "    Too late.")
	rival := g.Attach(nil, "main.rep", &RunnerOptions{Key: "rival"})
	rival.Start("")
	g.expect("->Crown", "->Crown")
	g.Select(g.main.Token(), 0)
	g.Select(rival.Token(), 0)
	g.expect("Yours.", "Too late.")
}

func TestPickOfAnItemThatHasGone(t *testing.T) {
	g := startedGame(t, "[let $bag = [rope, lamp]]", "-> [$item] [for $item in $bag]", "    Sold the [$item].")
	g.expect("->rope->lamp")
	equal(t, g.main.SetVariable("bag", g.main.Variable("nothing")), nil)
	g.Select(g.main.Token(), 0)
	g.expect("!!unknown-variable", "failed")

	g = startedGame(t, "-> [$item] [for $item in [rope, lamp] if $item != $gone]", "    Sold the [$item].")
	equal(t, g.main.SetVariable("gone", ""), nil)
	g.expect("->rope->lamp")
	equal(t, g.main.SetVariable("gone", "rope"), nil)
	g.Select(g.main.Token(), 0)
	g.expect("stage (refreshed)", "->lamp (refreshed)")
	g.Select(g.main.Token(), 0)
	g.expect("Sold the lamp.")
}

func TestRefresh(t *testing.T) {
	gold := 0
	g := shopping(t, &gold, "-> Buy [if gold() >= 25]", "-> Leave [timeout 1]", "Bye.")
	g.options.TicksPerSecond = 4
	g.expect("->Buy->Leave")
	token := g.main.Token()
	g.main.Refresh()
	g.expect()
	equal(t, token.Valid(), true)
	gold = 30
	g.main.Refresh()
	g.expect("stage (refreshed)", "->Buy->Leave (refreshed)")
	equal(t, available(g.main), "11")
	g.expect()
	g.expect("Bye.")
	g.main.Refresh()
	g.expect()
}

func TestChoicesKeepTheirDraws(t *testing.T) {
	const coin = "random(0, 1) == 1 and gold() >= 25"
	for seed := range uint64(20) {
		// play gives what a player sees and then draws, with something done while the group waits.
		play := func(meanwhile func(g *game, gold *int)) string {
			gold := 25
			g := shopping(t, &gold, "-> a [random(1, 999)] [if "+coin+"]", "-> b [if "+coin+"]", "-> [$n] [for $n in [1, 2, random(3, 999)] if "+coin+"]", "-> c [if random(1, 2) > 0]", "[random(1, 99999)]")
			g.main.Detach()
			g.main = g.Attach(nil, "main.rep", &RunnerOptions{Seed: &seed, Rewind: 5})
			g.main.Start("")
			g.Update()
			meanwhile(g, &gold)
			group, _ := g.main.Current()
			group.Cause = Played
			seen := describe(group) + available(g.main)
			for _, choice := range group.Group.Choices {
				if choice.Available {
					g.Select(g.main.Token(), choice.Index)
					g.Update()
					line, _ := g.main.Current()
					seen += " " + describe(line)
					equal(t, g.main.Rewind(), nil)
					g.Update()
				}
			}
			return seen
		}
		equal(t, play(func(g *game, gold *int) {
			for _, *gold = range []int{0, 25} {
				equal(t, g.Load(g.saved()), nil)
				g.Update()
				g.main.Refresh()
				g.Update()
			}
		}), play(func(*game, *int) {}))
	}
}
