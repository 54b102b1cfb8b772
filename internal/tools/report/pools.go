package report

import (
	"slices"

	"github.com/ebreplique/replique/internal/front/tree"
)

// A pool is drawn as one hub, in the file of its first storylet. Each pick leads to the hub
// and the hub to each storylet, so ten picks from fifty storylets take 60 wires, and not 500.

// shownStorylets bounds the labels that a hub has for storylets drawn elsewhere.
const shownStorylets = 4

// addHubs needs the nodes of every file.
func (g *graph) addHubs() {
	for _, f := range g.files {
		for _, n := range f.nodes {
			if storylet := n.tree.Storylet; storylet != nil {
				hub := g.hubOf(storylet.Pool, n.File)
				to := way{Kind: exitDetour, To: n.index, Target: g.titleFrom(hub, n), Condition: shorten(f.terms(&storylet.Option))}
				hub.Exits = append(hub.Exits, &exit{way: to})
			}
		}
	}
}

// hubOf returns the hub of a pool, which it adds to a file if there is none yet.
func (g *graph) hubOf(pool string, file int) *node {
	if g.hubs[pool] == nil {
		f := g.files[file]
		// No node has a colon in its name, and no line of the file is the hub's.
		hub := &node{Name: "pool:" + pool, Title: pool, Pool: true, File: file, FirstLine: f.Lines + 1, index: len(g.nodes), tree: &tree.Node{}}
		g.hubs[pool] = hub
		g.nodes = append(g.nodes, hub)
		f.hubs = append(f.hubs, hub)
	}
	return g.hubs[pool]
}

// terms says when a storylet takes part, and with what weight.
func (f *file) terms(option *tree.Option) string {
	var weight string
	if option.Weight != nil {
		weight = "weight " + f.spell(option.Weight)
	}
	return joinWords(f.guard(option.Once, option.PerRunner, nil), weight, f.guard(false, false, option.Cond))
}

// foldFar returns the far exits of a hub that get a label. If they are many, the last label stands for all the rest.
func foldFar(exits []*exit) []*exit {
	if len(exits) <= shownStorylets {
		return exits
	}
	shown := exits[:shownStorylets]
	last := shown[shownStorylets-1]
	last.More = len(exits) - shownStorylets + 1
	for _, e := range exits[shownStorylets:] {
		e.foldedInto = last
	}
	return shown
}

// storyletEntered returns the index of the hub's exit to the node that starts at a line, or nowhere.
func (g *graph) storyletEntered(hub *node, to, line int) int {
	return slices.IndexFunc(hub.Exits, func(e *exit) bool {
		return e.To == to && g.files[g.nodes[to].File].lineOf(g.nodes[to].tree.Span) == line
	})
}
