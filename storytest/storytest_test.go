package storytest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/storytest"
)

const shop = `:= start
Pedlar: A lamp is [price(lamp)] coins.
-> Buy it [if affords(lamp)]
    [let $coins -= price(lamp)]
    >> await give(lamp)
    => start
-> Leave
    [if Pedlar has Angry]
        Pedlar: And stay out.
---
`

type pedlar struct{ angry bool }

type game struct {
	talk *ebreplique.Plugin
	shop *ebreplique.Runner
	bag  []string
}

func newGame(script string) *game {
	g := &game{talk: ebreplique.New(assets.Load(fstest.MapFS{
		"shop.rep": {Data: []byte(script)}, "replique.toml": {Data: []byte("[variables]\ncoins = 7")},
	}, "."))}
	g.talk.Function("price", func(string) int { return 3 })
	g.talk.Function("affords", func(string) bool {
		coins, _ := g.talk.Variable("coins").AsInt()
		return coins >= 3
	})
	g.talk.Command("give", func(item string) ebreplique.Flow {
		g.bag = append(g.bag, item)
		return ebreplique.Blocking
	}, ebreplique.NotResumable)
	ebreplique.Feature(g.talk, "Angry", func(p *pedlar) bool { return p.angry })
	g.talk.AddSubject(ebreplique.RepliqueSubject{Name: "Pedlar", Entity: &pedlar{}})
	g.shop = g.talk.Attach(nil, "shop.rep", nil)
	return g
}

func TestShopHasNoDeadEnds(t *testing.T) {
	g := newGame(shop)
	result := storytest.Explore(t, g.talk, g.shop, &storytest.Options{Invent: []string{"Angry"}})
	if !result.Complete() || len(result.Unreached) > 0 {
		t.Errorf("gaps: %v; unreached: %v", result.Gaps, result.Unreached)
	}
}

func TestBuyingTwoLamps(t *testing.T) {
	g := newGame(shop)
	transcript := storytest.Play(t, g.talk, g.shop, storytest.Playthrough{Choose: []int{1, 1, 2}})
	storytest.Golden(t, "testdata/two-lamps.txt", transcript)
	if len(g.bag) != 2 {
		t.Errorf("the bag holds %v", g.bag)
	}
}

// failures keeps what would have failed a test.
type failures struct {
	testing.TB
	strings.Builder
}

func (f *failures) Error(args ...any)                 { fmt.Fprintln(f, args...) }
func (f *failures) Errorf(format string, args ...any) { fmt.Fprintf(f, format+"\n", args...) }

func (f *failures) must(words ...string) {
	f.Helper()
	for _, word := range words {
		if !strings.Contains(f.String(), word) {
			f.TB.Errorf("no failure says %q:\n%s", word, f.String())
		}
	}
}

func TestExploreAsksTheGameAndLeavesItAlone(t *testing.T) {
	g := newGame(shop)
	if err := g.talk.SetVariable("coins", 4); err != nil {
		t.Fatal(err)
	}
	result := storytest.Explore(t, g.talk, g.shop, nil)
	if !result.Complete() || len(result.Unreached) != 1 || result.Unreached[0].Line != 9 {
		t.Errorf("got %v, %v", result.Unreached, result.Gaps)
	}
	if coins := g.talk.Variable("coins"); coins.String() != "4" || len(g.bag) > 0 {
		t.Errorf("the game has %v coins and %v", coins, g.bag)
	}
}

func TestWhatTheGameLacksIsAFault(t *testing.T) {
	g, failed := newGame(":= start\n-> A\n    [prise(lamp)]\n-> B\n    [Pedlar has Angyr]\n-> C\n    [price(1)]\n---"), &failures{TB: t}
	storytest.Explore(failed, g.talk, g.shop, nil)
	failed.must("shop.rep:3: unknown-function", "shop.rep:5: unknown-feature", "shop.rep:7: function-failed", "choosing [3]")
}

func TestPlayFailsOnWrongAnswers(t *testing.T) {
	for want, answers := range map[string][]int{"choice-not-available": {1, 1, 1}, "[1] left over": {2, 1}} {
		g, failed := newGame(shop), &failures{TB: t}
		storytest.Play(failed, g.talk, g.shop, storytest.Playthrough{Choose: answers})
		failed.must(want)
	}
}

func TestUpdateEndsWaits(t *testing.T) {
	g, waited := newGame(shop), 0
	storytest.Play(t, g.talk, g.shop, storytest.Playthrough{Choose: []int{1, 2}, Update: func() {
		if stop, _ := g.shop.Current(); stop.Kind == ebreplique.CommandMessage {
			waited++
			if waited == 30 {
				g.talk.Advance(stop.Token)
			}
		}
	}})
	if waited != 30 {
		t.Errorf("the command waited %d updates", waited)
	}
}

func TestGolden(t *testing.T) {
	path, failed := filepath.Join(t.TempDir(), "new", "kept.txt"), &failures{TB: t}
	t.Setenv("STORYTEST_UPDATE", "1")
	storytest.Golden(t, path, "one\ntwo\n")
	t.Setenv("STORYTEST_UPDATE", "")
	storytest.Golden(failed, path, "one\n")
	storytest.Golden(failed, path, "uno\ntwo\n")
	failed.must("kept.txt:2", "now: uno")
	if err := os.WriteFile(path, []byte("\uFEFFone\r\ntwo"), 0o666); err != nil {
		t.Fatal(err)
	}
	storytest.Golden(t, path, "one\ntwo\n")
}
