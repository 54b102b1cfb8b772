package recipes

import (
	"testing"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

type fight struct {
	talk   *ebreplique.Plugin
	token  ebreplique.Token
	health int
}

func newFight(talk *ebreplique.Plugin) *fight {
	f := &fight{talk: talk}
	talk.Command("fight", func(call ebreplique.Call, health int) ebreplique.Flow {
		f.token = call.Token
		f.health = health
		return ebreplique.Blocking
	}, ebreplique.Resumable)
	return f
}

func (f *fight) isOn() bool { return f.token.Valid() }

// end gives the script its answer, and the talk goes on.
func (f *fight) end(won bool) error { return f.talk.Answer(f.token, won) }

func TestAFightHidesTheBoxAndBeginsAgainAfterALoad(t *testing.T) {
	g := newGame(t, "bandit.rep", &ui.BoxOptions{HideDuring: []string{"fight"}})
	f := newFight(g.talk)
	g.talk.Attach(nil, "bandit.rep", nil).Start("start")
	g.readsToTheEnd("Your purse, please. Unless you would rather…")
	f.health--
	g.load(g.save())
	if !f.isOn() || f.health != 3 {
		t.Fatalf("after a load the fight is on: %v, with health %d", f.isOn(), f.health)
	}
	if err := f.end(true); err != nil {
		t.Fatal(err)
	}
	g.readsToTheEnd("…pass for free, I was going to say.")
	if f.isOn() {
		t.Error("the fight goes on after its answer")
	}
}
