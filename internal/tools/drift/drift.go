// Package drift finds the places of a released story where a player's save would not resume exactly in the next release.
package drift

import (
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

// Compare returns the drifts between two programs, in written order.
func Compare(before, after *program.Program) (drifts []Drift) {
	old, now := align.NewIndex(before), align.NewIndex(after)
	olds := make([]align.OldNode, len(before.Nodes))
	for i := range olds {
		node := &before.Nodes[i]
		olds[i] = align.OldNode{File: before.Files[node.File].Path, Name: node.Name, Sketch: old.Sketch(node.Stmt), Outline: old.Outline(node)}
	}
	matches, isOld := now.MatchNodes(olds), map[*program.Node]bool{}
	for _, match := range matches {
		isOld[match] = true
	}
	for i, match := range matches {
		outline, first := olds[i].Outline, before.Nodes[i].Stmt
		tracker := now.Track(outline, old.Common(&before.Nodes[i]), match)
		// effectsCross reports whether an effect has crossed a place on its way to another node.
		// Any old node may have been visited.
		effectsCross := func(from align.Place) bool {
			at, via := tracker.Resume(from)
			moved := now.MovedEffects([]align.Move{{Tracker: tracker, From: from, At: at, Via: via}}, nil, func(node *program.Node) bool { return isOld[node] })
			return len(moved.Passed)+len(moved.Skipped) > 0
		}
		anyLeft := tracker.EffectsLeft()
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
