package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// A stray is a command or an assignment that an edit has moved to another node.

func canStray(kind program.StmtKind) bool {
	return kind == program.StmtCommand || kind == program.StmtLet
}

// onlyEffect returns the first command or assignment with this [program.Stmt.Hash], if one node has them all, or else [None].
func (x *Index) onlyEffect(hash uint32) int32 {
	if x.effects == nil {
		x.effects = make(map[uint32]int32, len(x.Program.Nodes))
		var node int32
		for i := range x.Program.Stmts {
			if stmt := &x.Program.Stmts[i]; stmt.Kind == program.StmtNode {
				node = int32(i)
			} else if canStray(stmt.Kind) {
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

// Common lists the commands and assignments of a node that another has too. One
// of the rest that turns up in another node has moved there.
func (x *Index) Common(node *program.Node) (common []int32) {
	for i, stmt := range x.Outline(node) {
		if canStray(stmt.Kind) && x.onlyEffect(stmt.Hash) == None {
			common = append(common, int32(i))
		}
	}
	return common
}

// leftovers returns the commands and assignments that have no equal match: the old ones and the new.
func (a *Alignment) leftovers() (olds, news []int32) {
	if a.left == nil {
		left := func(match []int32, o, other Outline) (list []int32) {
			for i := range int32(len(o)) {
				if canStray(o[i].Kind) && (match[i] == None || o[i].Hash != other[match[i]].Hash) {
					list = append(list, i)
				}
			}
			return list
		}
		a.left = &[2][]int32{}
		if !a.same {
			a.left = &[2][]int32{left(a.New, a.before.Outline, a.after.Outline), left(a.Old, a.after.Outline, a.before.Outline)}
		}
	}
	return a.left[0], a.left[1]
}

// Departures knows which commands have left the nodes that play has visited.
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
	return len(homes) == 1 && !except[d.match[homes[0]]] && d.index.onlyEffect(hash) != None
}

// Move is what an old place has become: see [Tracker.Resume].
type Move struct {
	// Tracker is nil where nothing has changed.
	Tracker *Tracker
	From    Place
	At, Via Landing
}

func (m Move) oldPlace() Place { return m.From }
func (m Move) newPlace() Place { return m.At.Place }

// zoneAmong sees a statement from the first of some places whose block holds it.
func (s *side) zoneAmong(i int32, moves []Move, placeOf func(Move) Place) zone {
	at := slices.IndexFunc(moves, func(m Move) bool { return s.holds(placeOf(m).Within, i) })
	return s.zoneOf(i, placeOf(moves[max(at, 0)]))
}

// Strays is what follows, for one runner, from commands and assignments that have changed node.
// Its statements are the program's.
type Strays struct {
	// Passed has run, and now lies ahead. Skipped now will not run, though it may not have before.
	Passed, Skipped []int32
}

// Strays takes the moves of all the places of a runner. departures may be nil.
func (x *Index) Strays(moves []Move, departures *Departures, visited func(*program.Node) bool) (strays Strays) {
	type arrival struct {
		stmt int32
		zone zone
	}
	p, standing := x.Program, map[*program.Node]bool{}
	var changed []Move
	inNode := map[*program.Node][]Move{} // the innermost first
	for _, move := range slices.Backward(moves) {
		node := move.At.Node
		if move.Tracker != nil && !move.Tracker.Alignment(node).same {
			if len(inNode[node]) == 0 {
				changed = append(changed, move)
			}
			if len(inNode[node]) == 0 || inNode[node][0].Tracker == move.Tracker {
				inNode[node] = append(inNode[node], move)
			}
		}
		if standing[node] = true; move.Via.Node != nil {
			standing[move.Via.Node] = true
		}
	}
	arrivals := map[uint32][]arrival{}
	for _, move := range changed {
		a := move.Tracker.Alignment(move.At.Node)
		_, news := a.leftovers()
		for _, j := range news {
			hash := a.after.Outline[j].Hash
			arrivals[hash] = append(arrivals[hash], arrival{move.At.Node.Stmt + j, a.after.zoneAmong(j, inNode[move.At.Node], Move.newPlace)})
		}
	}
	var heading map[*program.Node]zone
	for _, move := range changed {
		t := move.Tracker
		a := t.Alignment(move.At.Node)
		olds, _ := a.leftovers()
		for _, i := range olds {
			if move.Via.Node != nil && t.Alignment(move.Via.Node).Unchanged(i) {
				continue
			}
			var to arrival
			hash, isSure := t.old[i].Hash, a.before.holds(a.before.parent[i], move.From.Stmt)
			_, isCommon := slices.BinarySearch(t.common, i)
			if k := slices.IndexFunc(arrivals[hash], func(to arrival) bool { return p.NodeOf(to.stmt) != move.At.Node }); k >= 0 {
				to = arrivals[hash][k]
				arrivals[hash] = slices.Delete(arrivals[hash], k, k+1)
			} else if to.stmt = x.onlyEffect(hash); isCommon || to.stmt == None || standing[p.NodeOf(to.stmt)] {
				continue
			} else {
				if heading == nil {
					heading = x.heading(moves, standing, visited)
				}
				node := p.NodeOf(to.stmt)
				to.zone, isSure = heading[node], isSure && !visited(node)
			}
			was := a.before.zoneAmong(i, inNode[move.At.Node], Move.oldPlace)
			// A choice of an open menu may be the one that has been picked already.
			mayMiss := misses(was, to.zone) || was == open && to.zone == open
			if repeats(was, to.zone) {
				strays.Passed = append(strays.Passed, to.stmt)
			}
			if repeats(was, to.zone) && !isSure || mayMiss {
				strays.Skipped = append(strays.Skipped, to.stmt)
			}
		}
	}
	for hash, list := range arrivals {
		if len(list) == 1 && list[0].zone >= ahead && departures != nil && departures.has(hash, standing) {
			strays.Passed, strays.Skipped = append(strays.Passed, list[0].stmt), append(strays.Skipped, list[0].stmt)
		}
	}
	slices.Sort(strays.Skipped)
	return strays
}

// heading returns the nodes that play can go on to, each with the zone of the way there.
// It does not look beyond a
// visited one, since what lies there belongs to another turn of a loop.
func (x *Index) heading(moves []Move, standing map[*program.Node]bool, visited func(*program.Node) bool) map[*program.Node]zone {
	reached := map[*program.Node]zone{}
	var waiting []*program.Node
	reach := func(node *program.Node, by zone) {
		if by >= ahead && reached[node] != by && reached[node] != ahead && !standing[node] {
			reached[node], waiting = by, append(waiting, node)
		}
	}
	for _, move := range moves {
		for _, landing := range [...]Landing{move.At, move.Via} {
			if landing.Node == nil || move.Tracker == nil {
				continue
			}
			after := &move.Tracker.Alignment(landing.Node).after
			for _, way := range x.waysOut(landing.Node) {
				if way.stmt == None {
					reach(way.to, ahead)
				} else {
					reach(way.to, after.zoneOf(way.stmt, landing.Place))
				}
			}
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if !visited(waiting[0]) {
			for _, way := range x.waysOut(waiting[0]) {
				reach(way.to, reached[waiting[0]])
			}
		}
	}
	return reached
}

// waysOut returns a node's jumps and detours and, with the statement [None], its fall into the next.
func (x *Index) waysOut(node *program.Node) []exit {
	ways, known := x.ways[node]
	if known {
		return ways
	}
	p := x.Program
	for i := range Extent(p, node.Stmt) {
		if kind := p.Stmts[node.Stmt+i].Kind; kind == program.StmtJump || kind == program.StmtDetour {
			if to := Destination(p, node.Stmt+i); to != None {
				ways = append(ways, exit{i, p.NodeOf(to)})
			}
		}
	}
	if end := p.Stmts[node.Stmt].End; p.Code[end-1].Op != program.OpReturn && p.StmtAt(end) != None {
		ways = append(ways, exit{None, p.NodeOf(p.StmtAt(end))})
	}
	if x.ways == nil {
		x.ways = map[*program.Node][]exit{}
	}
	x.ways[node] = ways
	return ways
}

// losesEffects reports whether something has crossed a place on its way to another node, for a runner with no calls.
func (t *Tracker) losesEffects(from Place, visited func(*program.Node) bool) bool {
	if t.node == nil {
		return false
	}
	olds, _ := t.Alignment(t.node).leftovers()
	if !slices.ContainsFunc(olds, func(i int32) bool { return t.index.onlyEffect(t.old[i].Hash) != None }) {
		return false
	}
	at, via := t.Resume(from)
	strays := t.index.Strays([]Move{{t, from, at, via}}, nil, visited)
	return len(strays.Passed)+len(strays.Skipped) > 0
}
