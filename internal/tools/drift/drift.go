// Package drift finds what the next release of a story would do to players' saves: the places
// that would not resume exactly, and the variables and onces that would not simply carry over.
package drift

import (
	"maps"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
)

// Drift is such a place.
type Drift struct {
	// Stmt is a stop, or a detour that waits, in the old program.
	Stmt int32
	// Lost says that its node is gone.
	Lost bool
}

// comparison is two programs, and what each old node has become.
type comparison struct {
	old, now *align.Index
	olds     []align.OldNode
	matches  []*program.Node
	// transfers holds what has left each old node, of what others had too.
	transfers map[int]align.Departures
}

func compare(before, after *program.Program) *comparison {
	c := &comparison{old: align.NewIndex(before), now: align.NewIndex(after), olds: make([]align.OldNode, len(before.Nodes))}
	for i := range c.olds {
		node := &before.Nodes[i]
		c.olds[i] = align.OldNode{File: before.Files[node.File].Path, Name: node.Name, Sketch: c.old.Sketch(node.Stmt), Outline: c.old.Outline(node)}
	}
	c.matches = c.now.MatchNodes(c.olds)
	c.transfers = c.now.Transfers(c.old.Census(func(*program.Node) bool { return true }), c.olds, c.matches)
	return c
}

func (c *comparison) departuresFrom(node int) align.Departures {
	departures := align.Departures{}
	c.now.AddDepartures(departures, c.olds[node].Sketch, c.old.Marks(&c.old.Program.Nodes[node]), c.matches[node])
	maps.Copy(departures, c.transfers[node])
	return departures
}

// Compare returns the drifts between two programs, in written order.
func Compare(before, after *program.Program) (drifts []Drift) {
	c, isOld := compare(before, after), map[*program.Node]bool{}
	for _, match := range c.matches {
		isOld[match] = true
	}
	for i, match := range c.matches {
		outline, first := c.olds[i].Outline, before.Nodes[i].Stmt
		tracker, departures := c.now.Track(outline, c.old.Common(&before.Nodes[i]), match), c.departuresFrom(i)
		// effectsCross reports whether an effect has crossed a place as it was changed, or on its way to another node.
		// Any old node may have been visited.
		effectsCross := func(from align.Place) bool {
			at, via := tracker.Resume(from)
			moved := c.now.MovedEffects([]align.Move{{Tracker: tracker, From: from, At: at, Via: via}}, align.Past{Departures: departures}, func(node *program.Node) bool { return isOld[node] })
			return len(moved.Passed)+len(moved.Skipped) > 0
		}
		anyLeft := tracker.EffectsLeft(departures)
		for stmt := range int32(len(outline)) {
			if place, ok := placeAt(before, first, stmt); ok && (!tracker.Exact(place) || anyLeft && effectsCross(place)) {
				drifts = append(drifts, Drift{first + stmt, match == nil && outline[stmt].Kind != program.StmtDetour})
			}
		}
	}
	return drifts
}

// placeAt returns the place of a runner that waits at a statement of a node, and whether any can.
func placeAt(p *program.Program, node, stmt int32) (align.Place, bool) {
	place, written := align.Place{Stmt: stmt}, &p.Stmts[node+stmt]
	for outer := written.Parent; outer > node && place.Within == 0; outer = p.Stmts[outer].Parent {
		if p.Stmts[outer].Kind == program.StmtOffer {
			place.Within = outer - node
		}
	}
	switch written.Kind {
	case program.StmtLine, program.StmtGroup, program.StmtMenu, program.StmtPause:
		return place, true
	case program.StmtDetour, program.StmtCommand:
		place.Over = true
		return place, written.Kind == program.StmtDetour || written.Await
	}
	return place, false
}
