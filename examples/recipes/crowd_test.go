package recipes

import (
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

type guard struct {
	name, post string
	runner     *ebreplique.Runner
}

func addGuards(talk *ebreplique.Plugin, guards []*guard) {
	talk.Function("post", func(r *ebreplique.Runner) string { return r.Entity().(*guard).post })
	for _, g := range guards {
		g.runner = talk.Attach(g, "guard.rep", &ebreplique.RunnerOptions{Key: g.name})
	}
}

func TestEachGuardGreetsOnceAndOneTellsTheNews(t *testing.T) {
	g := newGame(t, "guard.rep", nil)
	bram, odile := &guard{name: "Bram", post: "gate"}, &guard{name: "Odile", post: "tower"}
	addGuards(g.talk, []*guard{bram, odile})
	bram.runner.Start("start")
	g.readsToTheEnd("I have not seen you before.", "Have you heard? The bridge is out.", "I watch the gate. Move along.")
	odile.runner.Start("start")
	g.readsToTheEnd("I have not seen you before.", "I watch the tower. Move along.")
	g.load(g.save())
	bram.runner.Start("start")
	g.readsToTheEnd("I watch the gate. Move along.")
}
