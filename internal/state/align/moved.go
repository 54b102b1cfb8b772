package align

import (
	"slices"
	"sync"

	"github.com/ebreplique/replique/internal/code/program"
)

// This file follows a command or an assignment that an edit has moved to another node:
//
//	:= shop                  := shop
//	>> give("lamp")          Tom: Take care.
//	Tom: Take care.          => street
//	=> street                ---
//	---                      := street
//	:= street                >> give("lamp")
//
// A save at Tom's line has had the lamp, which now lies ahead in `street`, so it is passed.
// Such a statement has only its hash to be known by, and only if one node alone has it.

// uniqueEffect returns the first command or assignment with a hash, or [None] unless exactly one node has such.
func (x *Index) uniqueEffect(hash uint32) int32 {
	if x.effects == nil {
		x.effects = make(map[uint32]int32, len(x.Program.Nodes))
		var node int32
		for i := range x.Program.Stmts {
			if stmt := &x.Program.Stmts[i]; stmt.Kind == program.StmtNode {
				node = int32(i)
			} else if isDirectEffect(stmt.Kind) {
				if first, seen := x.effects[stmt.Hash]; !seen {
					x.effects[stmt.Hash] = int32(i)
				} else if first < node {
					x.effects[stmt.Hash] = None
				}
			}
		}
	}
	if stmt, ok := x.effects[hash]; ok {
		return stmt
	}
	return None
}

// Common lists the commands and assignments of a node that another has too. A save
// records them, since finding one of those in another node does not show that it has moved.
func (x *Index) Common(node *program.Node) (common []int32) {
	for i, stmt := range x.Outline(node) {
		if isDirectEffect(stmt.Kind) && x.uniqueEffect(stmt.Hash) == None {
			common = append(common, int32(i))
		}
	}
	return common
}

// changedEffects lists the commands and assignments of an outline that have no equal match in the other.
func changedEffects(o, other Outline, match []int32) (list []int32) {
	for i, j := range match {
		if isDirectEffect(o[i].Kind) && (j == None || o[i].Hash != other[j].Hash) {
			list = append(list, int32(i))
		}
	}
	return list
}

// EffectsLeft reports whether a command or an assignment of the old node may now stand in another.
func (t *Tracker) EffectsLeft() bool {
	return t.node != nil && slices.ContainsFunc(t.Alignment(t.node).changedOld, func(i int32) bool { return t.index.uniqueEffect(t.old[i].Hash) != None })
}

// Departures knows which commands have left the nodes that play has visited, as far as their sketches tell.
type Departures struct {
	index    *Index
	sketches []*Sketch
	match    []*program.Node
	// sampled gives the old nodes whose sketches hold a command. It is made when it is first needed.
	sampled map[uint32][]int
}

// Departures takes the sketches of visited nodes, and what each has become.
func (x *Index) Departures(sketches []*Sketch, match []*program.Node) *Departures {
	return &Departures{index: x, sketches: sketches, match: match}
}

// has reports whether a command has left a node other than these, and is now in one node alone.
func (d *Departures) has(hash uint32, except map[*program.Node]bool) bool {
	if d.sampled == nil {
		d.sampled = map[uint32][]int{}
		for i, sketch := range d.sketches {
			for _, command := range sampled(sketch.Commands[:]) {
				d.sampled[command] = append(d.sampled[command], i)
			}
		}
	}
	homes := d.sampled[hash]
	return len(homes) == 1 && !except[d.match[homes[0]]] && d.index.uniqueEffect(hash) != None
}

// Move is an old place, and what [Tracker.Resume] has made of it.
type Move struct {
	// Tracker is nil where nothing has changed.
	Tracker *Tracker
	From    Place
	At, Via Landing
}

func (m Move) alignment() *Alignment { return m.Tracker.Alignment(m.At.Node) }

// nodeMoves is the moves of a runner in one changed node, the innermost call first.
type nodeMoves []Move

// was returns where an old statement lay, seen from the first place whose block holds it.
func (moves nodeMoves) was(i int32) position {
	before := &moves[0].alignment().before
	first := slices.IndexFunc(moves, func(m Move) bool { return before.holds(m.From.Within, i) })
	return before.position(i, moves[max(first, 0)].From)
}

// is returns the same for a new statement.
func (moves nodeMoves) is(j int32) position {
	after := &moves[0].alignment().after
	first := slices.IndexFunc(moves, func(m Move) bool { return after.holds(m.At.Within, j) })
	return after.position(j, moves[max(first, 0)].At.Place)
}

// byNode groups a runner's moves, and leaves out the nodes that have not changed.
func byNode(moves []Move) (groups []nodeMoves) {
	groupOf := map[*program.Node]int{}
	for _, move := range slices.Backward(moves) {
		if move.Tracker == nil || move.alignment().same {
			continue
		}
		if k, known := groupOf[move.At.Node]; !known {
			groupOf[move.At.Node] = len(groups)
			groups = append(groups, nodeMoves{move})
		} else if groups[k][0].Tracker == move.Tracker {
			groups[k] = append(groups[k], move)
		}
	}
	return groups
}

// MovedEffects lists the commands and assignments that have crossed a runner's place on
// their way to another node. The numbers are those of the program's statements.
type MovedEffects struct {
	// Passed has run, and now lies ahead. Skipped now will not run, though it may not have before.
	Passed, Skipped []int32
}

// arrival is a command or an assignment in the node that it may have moved to.
type arrival struct {
	stmt int32
	is   position
}

// MovedEffects takes the moves of all the places of a runner, the outermost call first. departures may be nil.
func (x *Index) MovedEffects(moves []Move, departures *Departures, visited func(*program.Node) bool) (moved MovedEffects) {
	p, changed := x.Program, byNode(moves)
	standing := map[*program.Node]bool{} // the nodes where the runner, or a call of it, stands
	for _, move := range moves {
		standing[move.At.Node] = true
		if move.Via.Node != nil {
			standing[move.Via.Node] = true
		}
	}
	arrivals := map[uint32][]arrival{} // what is new in those, by hash
	for _, group := range changed {
		a := group[0].alignment()
		for _, j := range a.changedNew {
			hash := a.after.Outline[j].Hash
			arrivals[hash] = append(arrivals[hash], arrival{group[0].At.Node.Stmt + j, group.is(j)})
		}
	}
	onward := sync.OnceValue(func() map[*program.Node]position { return x.onward(moves, standing, visited) })

	// Seek each one that has left those nodes: among the arrivals, and then anywhere.
	for _, group := range changed {
		move := group[0]
		t, a := move.Tracker, move.alignment()
		for _, i := range a.changedOld {
			if move.Via.Node != nil && t.Alignment(move.Via.Node).Unchanged(i) {
				continue // it was the place that left
			}
			hash := t.old[i].Hash
			surelyRan := a.before.holds(a.before.parent[i], move.From.Stmt) // if it lay behind
			var to arrival
			if k := slices.IndexFunc(arrivals[hash], func(to arrival) bool { return p.NodeOf(to.stmt) != move.At.Node }); k >= 0 {
				to = arrivals[hash][k]
				arrivals[hash] = slices.Delete(arrivals[hash], k, k+1)
			} else if stmt := x.uniqueEffect(hash); stmt != None && !has(t.common, i) && !standing[p.NodeOf(stmt)] {
				to = arrival{stmt, onward()[p.NodeOf(stmt)]}
				surelyRan = surelyRan && !visited(p.NodeOf(stmt))
			} else {
				continue
			}
			was := group.was(i)
			if repeats(was, to.is) {
				moved.Passed = append(moved.Passed, to.stmt)
			}
			// From one choice of a menu to another, it may have gone to the one that has been picked already.
			if repeats(was, to.is) && !surelyRan || misses(was, to.is) || was == reoffered && to.is == reoffered {
				moved.Skipped = append(moved.Skipped, to.stmt)
			}
		}
	}
	// The save cannot tell whether a command from a visited node has run. It is passed, and the game is told.
	for hash, list := range arrivals {
		if len(list) == 1 && list[0].is.mayRun() && departures != nil && departures.has(hash, standing) {
			moved.Passed = append(moved.Passed, list[0].stmt)
			moved.Skipped = append(moved.Skipped, list[0].stmt)
		}
	}
	slices.Sort(moved.Skipped)
	return moved
}

// onward returns the nodes that play can go on to, each with the position of the exit that leads there.
// It does not look beyond a visited node, since what lies there belongs to another turn of a loop.
func (x *Index) onward(moves []Move, standing map[*program.Node]bool, visited func(*program.Node) bool) map[*program.Node]position {
	reached := map[*program.Node]position{}
	var waiting []*program.Node
	reach := func(node *program.Node, by position) {
		if by.mayRun() && reached[node] != by && reached[node] != ahead && !standing[node] {
			reached[node] = by
			waiting = append(waiting, node)
		}
	}
	for _, move := range moves {
		for _, landing := range [...]Landing{move.At, move.Via} {
			if landing.Node == nil || move.Tracker == nil {
				continue
			}
			after := &move.Tracker.Alignment(landing.Node).after
			for _, way := range x.exits(landing.Node) {
				if way.stmt == None {
					reach(way.to, ahead)
				} else {
					reach(way.to, after.position(way.stmt, landing.Place))
				}
			}
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if !visited(waiting[0]) {
			for _, way := range x.exits(waiting[0]) {
				reach(way.to, reached[waiting[0]])
			}
		}
	}
	return reached
}
