package recipes

import (
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

type npc struct {
	name   string
	runner *ebreplique.Runner
}

func spawn(talk *ebreplique.Plugin, name, script string) *npc {
	n := &npc{name: name}
	n.runner = talk.Attach(n, script, &ebreplique.RunnerOptions{Key: name})
	return n
}

func despawn(talk *ebreplique.Plugin, n *npc) {
	talk.RemoveEntity(n)
}

func TestSomeoneWhoDespawnsRemembers(t *testing.T) {
	g := newGame(t, "smith.rep", nil)
	smith := spawn(g.talk, "smith", "smith.rep")
	smith.runner.Start("start")
	g.reads("Here, borrow my hammer.")
	despawn(g.talk, smith)
	g.isOver()

	save := g.save()
	g = newGame(t, "smith.rep", nil)
	g.load(save)
	smith = spawn(g.talk, "smith", "smith.rep")
	smith.runner.Start("start")
	g.reads("Have you still got my hammer?")

	despawn(g.talk, smith)
	g.talk.Forget("smith")
	spawn(g.talk, "smith", "smith.rep").runner.Start("start")
	g.reads("Here, borrow my hammer.")
}
