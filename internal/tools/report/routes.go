package report

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/tools/explore"
)

// step is an [explore.Step] in terms of the graph. The steps of all routes make one tree.
type step struct {
	Kind   string `json:"kind"`
	Before int    `json:"before"`
	// Node and Line are where play is after the step.
	Node int `json:"node"`
	Line int `json:"line"`
	// Number and Text are those of a choice that is picked, or of an outcome that is assumed.
	Number int    `json:"number,omitempty"`
	Text   string `json:"text,omitempty"`
	// Exit is set for a move: the index of the exit taken from the node of the step before.
	Exit *int `json:"exit,omitempty"`
	// Condition is that of the choice or the exit.
	Condition *int `json:"condition,omitempty"`
}

// route is an [explore.Route], with the condition of the line that it ends on.
type route struct {
	Last      int `json:"last"`
	Stops     int `json:"stops"`
	Condition int `json:"condition"`
}

// starts lists the files in the order that routes try them. A player does not
// begin in chapter two, so a script that another leads into comes after those that none does.
func (g *graph) starts(first string) []*file {
	entered := map[*node]bool{}
	for _, n := range g.nodes {
		for _, e := range n.Exits {
			if e.To != nowhere && (g.nodes[e.To].File != n.File || n.Pool) {
				entered[g.nodes[e.To]] = true
			}
		}
	}
	rank := func(f *file) int {
		stem, _, _ := strings.Cut(path.Base(f.Path), ".")
		switch {
		case !f.entry.Entry:
			return 4
		case f.Path == first:
			return 0
		case stem == "main":
			return 1
		case !entered[f.entry]:
			return 2
		}
		return 3
	}
	return slices.SortedStableFunc(slices.Values(g.files), func(a, b *file) int { return cmp.Compare(rank(a), rank(b)) })
}

// addRoutes gives each row its route, and returns the steps that they share.
func (g *graph) addRoutes(routes explore.Routes) []step {
	steps := make([]step, 0, len(routes.Steps))
	numbers := make([]int, len(routes.Steps))
	for i, found := range routes.Steps {
		f := g.byPath[found.File]
		s := step{Kind: "start", Before: nowhere, Node: f.nodeAt(found.Line).index, Line: max(found.Line, 1)}
		if found.Kind != explore.Starts {
			s.Before = numbers[found.Before]
			if !g.describe(&s, found, g.nodes[steps[s.Before].Node]) {
				numbers[i] = s.Before
				continue
			}
			steps = g.passHub(steps, &s)
		}
		numbers[i] = len(steps)
		steps = append(steps, s)
	}
	for place, found := range routes.To {
		f := g.byPath[place.File]
		if r := f.rowAt[place.Line]; r != nil {
			held, guarded := f.conditionAt[place.Line]
			if !guarded {
				held = nowhere
			}
			r.Route = &route{Last: numbers[found.Last], Stops: found.Stops, Condition: held}
		}
	}
	return steps
}

// passHub makes two steps of a pick from a pool: it adds the one to the hub, and leaves in s the one from there.
func (g *graph) passHub(steps []step, s *step) []step {
	if s.Exit == nil {
		return steps
	}
	to := g.nodes[steps[s.Before].Node].Exits[*s.Exit].To
	if to == nowhere || !g.nodes[to].Pool {
		return steps
	}
	toHub := *s
	toHub.Node = to
	s.Before, s.Condition = len(steps), nil
	s.Exit = new(g.storyletEntered(g.nodes[to], s.Node, s.Line))
	return append(steps, toHub)
}

// describe fills in a step that is taken from a node. It reports false for one
// that the graph does not show, such as out of the empty top of a Markdown script.
func (g *graph) describe(s *step, found explore.Step, from *node) bool {
	f := g.files[from.File]
	taken, held := nowhere, nowhere
	switch found.Kind {
	case explore.Restarts:
		s.Kind = "again"
		return true
	case explore.Picks:
		offering := g.byPath[found.File]
		s.Kind, s.Number, s.Text = "pick", found.Number, offering.choiceAt[found.Line]
		s.Condition = new(offering.conditionAt[found.Line])
		return true
	case explore.Assumes:
		s.Kind, s.Number, s.Text = "assume", found.Number, found.Assumption
		return true
	case explore.Jumps:
		taken = slices.Index(from.Exits, f.exitAt[found.From.Line])
		held = f.jumpCondition[found.From.Line]
		if taken != nowhere && g.foundNoStorylet(from.Exits[taken], s) {
			return false
		}
	case explore.RunsOn:
		taken = slices.IndexFunc(from.Exits, func(e *exit) bool { return e.Kind == exitNext && e.To == s.Node })
		held = from.endCondition
	}
	if taken == nowhere {
		s.Kind = "return"
		return s.Node != from.index
	}
	s.Kind, s.Exit, s.Condition = "move", &taken, &held
	return true
}

// foundNoStorylet reports whether a step by an exit is a pick from a pool that went on to its else.
func (g *graph) foundNoStorylet(by *exit, s *step) bool {
	return by.To != nowhere && g.nodes[by.To].Pool && g.storyletEntered(g.nodes[by.To], s.Node, s.Line) == nowhere
}
