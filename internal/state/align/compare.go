package align

import "github.com/ebreplique/replique/internal/code/program"

// Drift is a place of an old program where a save would not resume exactly in a new one.
type Drift struct {
	// Stmt is a stop, or a detour that waits, in the old program.
	Stmt int32
	// Lost says that its node is gone.
	Lost bool
}

// Compare returns the drifts between two programs, in written order.
func Compare(before, after *program.Program) (drifts []Drift) {
	old, now := NewIndex(before), NewIndex(after)
	olds := make([]OldNode, len(before.Nodes))
	for i := range olds {
		node := &before.Nodes[i]
		olds[i] = OldNode{before.Files[node.File].Path, node.Name, old.Sketch(node.Stmt), old.Outline(node)}
	}
	matches, isOld := now.MatchNodes(olds), map[*program.Node]bool{}
	for _, match := range matches {
		isOld[match] = true
	}
	mayBeVisited := func(node *program.Node) bool { return isOld[node] }
	for i, match := range matches {
		outline, first := olds[i].Outline, before.Nodes[i].Stmt
		tracker := now.Track(outline, old.Common(&before.Nodes[i]), match)
		for stmt := range int32(len(outline)) {
			if place, ok := placeAt(before, first, stmt); ok && (!tracker.Exact(place) || tracker.losesEffects(place, mayBeVisited)) {
				drifts = append(drifts, Drift{first + stmt, match == nil && outline[stmt].Kind != program.StmtDetour})
			}
		}
	}
	return drifts
}

// placeAt returns the place of a runner that waits at a statement of a node, and whether any can.
func placeAt(p *program.Program, node, stmt int32) (Place, bool) {
	place, written := Place{Stmt: stmt}, &p.Stmts[node+stmt]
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
		return place, written.Kind == program.StmtDetour || p.Code[written.End-1].Alt()
	}
	return place, false
}
