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
	// cuts is made by [Tracker.findCuts].
	cuts []exit
	// landings holds earlier answers, since a recursion waits at one place many times.
	landings map[placeKey][2]Landing
	// lastOnward is the last answer of [Index.onward], and lastWays sums up its question.
	lastOnward map[*program.Node]position
	lastWays   []int32
}

type placeKey struct {
	stmt, within int32
	over, again  bool
}

// exit is a way by which play leaves a node for another: a jump, a detour or,
// with the statement [None], running off its end into the next, as Rumor's labels do.
type exit struct {
	stmt int32
	to   *program.Node
}

// exits returns those of a node, in written order.
func (x *Index) exits(node *program.Node) []exit {
	exits, known := x.exitsOf[node]
	if known {
		return exits
	}
	p := x.Program
	stmts := p.Stmts[node.Stmt:][:p.Extent(node.Stmt)]
	for i, stmt := range stmts {
		if (stmt.Kind == program.StmtJump || stmt.Kind == program.StmtDetour) && stmt.Target != None {
			exits = append(exits, exit{int32(i), p.NodeOf(stmt.Target)})
		}
	}
	if next := node.Stmt + int32(len(stmts)); node.FallsThrough && !alwaysLeaves(p, next-1) {
		exits = append(exits, exit{None, p.NodeOf(next)})
	}
	x.exitsOf[node] = exits
	return exits
}

// alwaysLeaves reports whether a node's last statement is a return or a jump that no condition guards.
func alwaysLeaves(p *program.Program, last int32) bool {
	block := p.Stmts[last].Parent
	for p.Stmts[block].Kind == program.StmtLabel {
		block = p.Stmts[block].Parent
	}
	kind := p.Stmts[last].Kind
	return (kind == program.StmtExit || kind == program.StmtJump) && p.Stmts[block].Kind == program.StmtNode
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
		a = Align(t.old, t.index.Outline(node))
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

// Exact reports whether [Tracker.Resume] would find a place exactly. It is much quicker than that.
func (t *Tracker) Exact(from Place) bool {
	if t.departure(from.Stmt).to == nil {
		return t.node != nil && t.Alignment(t.node).exact(from)
	}
	at, via := t.Resume(from)
	return at.Exact && (via.Node == nil || via.Exact)
}

// Resume returns where play goes on; at has no node if the place is lost.
//
// Say that a patch moves the end of `shop` into a new node `haggle`, and writes `<=> haggle` for it.
// A place in that end resumes at its match in `haggle`, via the point after the detour in `shop`.
// Play must come back there, so the caller adds a call for it.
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

// NewAssignments lists those that an edit has written above where a place has landed, in its
// block or in one around it. The numbers are those of the program's statements, and ascend.
func (t *Tracker) NewAssignments(from Place, landing Landing) (stmts []int32) {
	a := t.Alignment(landing.Node)
	for j := int32(0); int(j) < len(a.Old) && !a.same; j++ {
		if a.after.Outline[j].Kind != program.StmtLet || !a.after.isAbove(j, landing.Place) {
			continue
		}
		if i := a.Old[j]; i == None || !a.Unchanged(i) || !a.before.isAbove(i, from) {
			stmts = append(stmts, landing.Node.Stmt+j)
		}
	}
	return stmts
}

// Changed reports whether the old node is not there as it was.
func (t *Tracker) Changed() bool { return t.node == nil || !t.Alignment(t.node).same }

// Rests lists the onces ahead of where a place has landed that hold only what was ahead of it in an
// arm that it stood in, or what is new. The numbers are those of the program's statements.
func (t *Tracker) Rests(from Place, landing Landing) (onces []int32) {
	if landing.Node == nil || !t.Changed() {
		return nil
	}
	a := t.Alignment(landing.Node)
	wasToCome := func(j int32) bool {
		block := a.before.parent[a.Old[j]]
		return block != 0 && a.before.holds(block, from.Stmt) && a.before.position(a.Old[j], from) == ahead
	}
	for j, stmt := range a.after.Outline {
		once := int32(j)
		if stmt.Kind != program.StmtBranch || !t.index.Program.IsOnce(landing.Node.Stmt+once) || a.after.position(once, landing.Place) != ahead {
			continue
		}
		kept := slices.DeleteFunc(a.after.children(once), func(j int32) bool { return a.Old[j] == None })
		if len(kept) > 0 && !slices.ContainsFunc(kept, func(j int32) bool { return !wasToCome(j) }) {
			onces = append(onces, landing.Node.Stmt+once)
		}
	}
	return onces
}

// departure returns the way to the node that a statement has gone to, or no exit if it has not left.
// With an `#id:` it may go anywhere, and otherwise only to a node that was cut from this one.
func (t *Tracker) departure(stmt int32) (found exit) {
	if t.node != nil && t.Alignment(t.node).same {
		return found
	}
	if id := t.old[stmt].ID; id != 0 {
		found.to = t.index.holderOf(id)
		if found.to == t.node {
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
	for _, way := range t.findCuts() {
		if found.to == way.to || found.to == nil && t.Alignment(way.to).New[stmt] != None {
			return way
		}
	}
	found.stmt = a.after.last()
	return found
}

// findCuts returns the new exits that lead to a node cut from this one: at least half
// of its distinctive statements have left this node. Running off the end counts as leaving by the last statement.
func (t *Tracker) findCuts() []exit {
	if t.cuts != nil {
		return t.cuts
	}
	p, a := t.index.Program, t.Alignment(t.node)
	t.cuts = []exit{}
	gone := map[uint32]bool{}
	for i, stmt := range t.old {
		if !a.Unchanged(int32(i)) {
			gone[stmt.Hash] = true
		}
	}
	for _, way := range t.index.exits(t.node) {
		if way.stmt == None {
			way.stmt = a.after.last()
		} else if i := a.Old[way.stmt]; i != None && a.Unchanged(i) || p.Stmts[t.node.Stmt+way.stmt].Target != way.to.Stmt {
			continue // an old exit, or one to a label inside a node
		}
		inherited := 0
		for _, stmt := range t.index.Outline(way.to) {
			if gone[stmt.Hash] && stmt.isDistinctive() {
				inherited++
			}
		}
		if way.to != t.node && inherited > 0 && 2*inherited >= t.index.Outline(way.to).countDistinctive() {
			t.cuts = append(t.cuts, way)
		}
	}
	return t.cuts
}

// holderOf returns the node in which a line or a choice has this `#id:`, or nil.
func (x *Index) holderOf(id uint32) *program.Node {
	if p := x.Program; x.pinned == nil {
		x.pinned = map[uint32]*program.Node{}
		for stmt := range int32(len(p.Stmts)) {
			if pc := p.SpeechPC(stmt); pc != None {
				if id := p.TemplateAt(pc).Extra.Pin; id != "" {
					x.pinned[hashOf(id)] = p.NodeOf(stmt)
				}
			}
		}
	}
	return x.pinned[id]
}
