package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// Tracker follows the places of one old node into a program.
type Tracker struct {
	index *Index
	old   Outline
	// common is what [Index.Common] gave for the old node.
	common []int32
	// node is what the old node has become, or nil.
	node       *program.Node
	alignments map[*program.Node]*Alignment
	exits      []exit
	// landings holds earlier answers, since a recursion waits at one place many times.
	landings map[placeKey][2]Landing
}

type placeKey struct {
	stmt, within int32
	over, again  bool
}

// exit is a statement by which play leaves the tracked node for one that was cut from it.
type exit struct {
	stmt int32
	to   *program.Node
}

// Landing is a [Resumption] in a node.
type Landing struct {
	Resumption
	Node *program.Node
}

// Track returns a tracker for an old node, and the node that it has become, which may be nil.
func (x *Index) Track(old Outline, common []int32, node *program.Node) *Tracker {
	return &Tracker{
		index: x, old: old, common: common, node: node,
		alignments: map[*program.Node]*Alignment{}, landings: map[placeKey][2]Landing{},
	}
}

// Alignment aligns the old node with a node of the program.
func (t *Tracker) Alignment(node *program.Node) *Alignment {
	a := t.alignments[node]
	if a == nil {
		a = Align(t.old, t.index.outlineAfter(node, t.old))
		t.alignments[node] = a
	}
	return a
}

// Find returns the statement of the program that an old one has become, or [None].
func (t *Tracker) Find(stmt int32) int32 {
	node := t.node
	if to := t.departure(stmt).to; to != nil {
		node = to
	}
	if node == nil || t.Alignment(node).New[stmt] == None {
		return None
	}
	return node.Stmt + t.Alignment(node).New[stmt]
}

// Exact reports whether every landing of [Tracker.Resume] would be exact, and there would be some.
func (t *Tracker) Exact(from Place) bool {
	if t.departure(from.Stmt).to == nil {
		return t.node != nil && t.Alignment(t.node).Exact(from)
	}
	at, via := t.Resume(from)
	return at.Exact && (via.Node == nil || via.Exact)
}

// Resume returns where play goes on, in no node if the place is lost. If the
// statement has gone to another node, via is how play would have left for it:
// where that is a detour, play has to come back there.
func (t *Tracker) Resume(from Place) (at, via Landing) {
	if len(from.Passed) > 0 {
		return t.resume(from)
	}
	key := placeKey{from.Stmt, from.Within, from.Over, from.Again}
	landings, known := t.landings[key]
	if !known {
		landings[0], landings[1] = t.resume(from)
		t.landings[key] = landings
	}
	return landings[0], landings[1]
}

func (t *Tracker) resume(from Place) (at, via Landing) {
	left := t.departure(from.Stmt)
	if left.to != nil {
		at = Landing{t.Alignment(left.to).Resume(from), left.to}
		if t.node != nil {
			via = Landing{t.Alignment(t.node).resumeAfter(from, left.stmt), t.node}
		}
	} else if t.node != nil {
		at = Landing{t.Alignment(t.node).Resume(from), t.node}
	}
	return at, via
}

// departure says where a statement went, if it has left its node: with its pinned
// id to anywhere, or with its neighbours to a node that play goes on to.
func (t *Tracker) departure(stmt int32) (found exit) {
	if t.node != nil && t.Alignment(t.node).same {
		return found
	}
	if id := t.old[stmt].ID; id != 0 {
		if found.to = t.index.holderOf(id); found.to == t.node {
			return exit{}
		}
	}
	if t.node == nil {
		return found
	}
	a := t.Alignment(t.node)
	if j := a.New[stmt]; found.to == nil && j != None && (a.Unchanged(stmt) || a.likeness(stmt, j) >= likeMoved/2) {
		return found
	}
	for _, way := range t.findExits() {
		if found.to == way.to || found.to == nil && t.Alignment(way.to).New[stmt] != None {
			return way
		}
	}
	found.stmt = a.after.last()
	return found
}

// findExits returns the new jumps, and the fall at the end, that lead to a node
// made mostly of statements that have left this one.
func (t *Tracker) findExits() []exit {
	if t.exits != nil {
		return t.exits
	}
	p, a := t.index.Program, t.Alignment(t.node)
	t.exits = []exit{}
	var gone []uint32
	for i, stmt := range t.old {
		if !a.Unchanged(int32(i)) {
			gone = append(gone, stmt.Hash)
		}
	}
	slices.Sort(gone)
	try := func(stmt, target int32) {
		if target == None || p.Stmts[target].Kind != program.StmtNode {
			return
		}
		to, inherited := p.NodeOf(target), 0
		for _, held := range t.index.Outline(to) {
			if _, ok := slices.BinarySearch(gone, held.Hash); ok && held.tells() {
				inherited++
			}
		}
		if to != t.node && inherited > 0 && 2*inherited >= t.index.Outline(to).substance() {
			t.exits = append(t.exits, exit{stmt, to})
		}
	}
	for j, i := range a.Old {
		stmt := &p.Stmts[t.node.Stmt+int32(j)]
		if (stmt.Kind == program.StmtJump || stmt.Kind == program.StmtDetour) && (i == None || !a.Unchanged(i)) {
			try(int32(j), Destination(p, t.node.Stmt+int32(j)))
		}
	}
	if end := p.Stmts[t.node.Stmt].End; p.Code[end-1].Op != program.OpReturn {
		try(a.after.last(), p.StmtAt(end))
	}
	return t.exits
}

// last returns the last statement of the node's own block.
func (s *side) last() int32 {
	last := int32(len(s.Outline) - 1)
	for s.parent[last] > 0 {
		last = s.parent[last]
	}
	return last
}

// resumeAfter is [Alignment.Resume], where the new place is known to be after a statement.
func (a *Alignment) resumeAfter(from Place, stmt int32) Resumption {
	to := Resumption{Place: a.carry(from, stmt, true)}
	to.Passed, to.Skipped = a.crossed(from, to)
	to.Exact = len(to.Skipped) == 0 && !slices.ContainsFunc(to.Passed, func(j int32) bool { return hasEffect(a.after.Outline[j].Kind) })
	return to
}

// Unchanged reports whether an old statement has a match that says the same, whatever it holds.
func (a *Alignment) Unchanged(stmt int32) bool {
	return a.New[stmt] != None && a.before.Outline[stmt].Hash == a.after.Outline[a.New[stmt]].Hash
}
