package align

import (
	"cmp"
	"maps"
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
// Such a statement is known by its hash, or else by its stem, if one node alone has that or the census tells which has got it.
// Between the nodes where the runner stands, the save knows what is new, so a command's name is enough.

// effects is the commands and assignments of a program that have one hash, or one stem.
type effects struct {
	first, count int32
	// spread says that they stand in more than one node.
	spread bool
	// sum is their entry in a [Census].
	sum uint32
}

// allEffects returns them by hash and by stem.
func (x *Index) allEffects() map[uint32]effects {
	if x.effects != nil {
		return x.effects
	}
	x.effects = make(map[uint32]effects, 2*len(x.Program.Nodes))
	var node int32
	var name uint32
	for i := range x.Program.Stmts {
		stmt := &x.Program.Stmts[i]
		if stmt.Kind == program.StmtNode {
			node, name = int32(i), x.nameOf(x.Program.NodeOf(int32(i)))
		}
		for _, key := range x.keysOf(stmt) {
			if key == 0 {
				continue
			}
			found := x.effects[key]
			if found.count == 0 {
				found.first = int32(i)
			}
			x.effects[key] = effects{found.first, found.count + 1, found.first < node, found.sum + name}
		}
	}
	return x.effects
}

// keysOf returns the hash and the stem of a command or an assignment, and 0 for what it lacks.
func (x *Index) keysOf(stmt *program.Stmt) (keys [2]uint32) {
	if isDirectEffect(stmt.Kind) {
		keys = [2]uint32{stmt.Hash, x.stemOf(stmt)}
	}
	return keys
}

// uniqueEffect returns the first command or assignment with a hash or a stem, or [None] unless exactly one node has such.
func (x *Index) uniqueEffect(key uint32) int32 {
	if found := x.allEffects()[key]; found.count > 0 && !found.spread {
		return found.first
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

// EffectsLeft reports whether a command or an assignment of the old node may now stand somewhere that its alignment does not know.
func (t *Tracker) EffectsLeft(departures Departures) bool {
	if t.node == nil {
		return false
	}
	a, names := t.Alignment(t.node), map[uint32]bool{}
	for _, j := range a.changedNew {
		if i := a.Old[j]; i == None || a.before.Outline[i].Who != a.after.Outline[j].Who {
			names[a.after.Outline[j].Who] = true
		}
	}
	return slices.ContainsFunc(a.changedOld, func(i int32) bool {
		old := &t.old[i]
		return old.Who != 0 && names[old.Who] || t.index.uniqueEffect(old.Hash) != None ||
			t.index.Arrival(departures, old.Hash) != None || t.index.Arrival(departures, old.Stem) != None
	})
}

// FindEffect is [Tracker.Find] for a command or an assignment, which it follows into any node.
func (t *Tracker) FindEffect(stmt int32, departures Departures) int32 {
	found := t.Find(stmt)
	if found != None && t.index.Program.Stmts[found].Hash == t.old[stmt].Hash {
		return found
	}
	for _, key := range [...]func(*Stmt) uint32{byHash, byStem} {
		if moved := t.elsewhere(stmt, key, departures); moved != None {
			return moved
		}
	}
	return found
}

// These give the keys by which an effect is known again, the surest first.
func byHash(s *Stmt) uint32 { return s.Hash }
func byStem(s *Stmt) uint32 { return s.Stem }
func byName(s *Stmt) uint32 { return s.Who }

// elsewhere returns the statement that has a key of an old effect, if it can only have come from there; or [None].
func (t *Tracker) elsewhere(stmt int32, likeness func(*Stmt) uint32, departures Departures) int32 {
	key := likeness(&t.old[stmt])
	if key == t.old[stmt].Hash && !has(t.common, stmt) {
		return t.index.uniqueEffect(key)
	}
	return t.index.Arrival(departures, key)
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
	// Aside may have run, and now lies out of play's way. It is for the next patch's [Past].
	Aside []int32
}

// sighting is a command or an assignment of a changed node, in its old outline or in its new one.
type sighting struct {
	nodeMoves
	stmt int32
}

// crossings finds the [MovedEffects] of one runner.
type crossings struct {
	*Index
	MovedEffects
	moves      []Move
	departures Departures
	visited    func(*program.Node) bool
	// standing holds the nodes where the runner, or a call of it, stands.
	standing map[*program.Node]bool
	onward   func() map[*program.Node]position
	// left and arrived hold what is gone from those nodes and what is new in them, until it is accounted for.
	left, arrived []sighting
	// settled holds the statements of the program that have been.
	settled map[int32]bool
}

// MovedEffects takes the moves of all the places of a runner, the outermost call first.
func (x *Index) MovedEffects(moves []Move, past Past, visited func(*program.Node) bool) MovedEffects {
	c := crossings{Index: x, moves: moves, departures: past.Departures, visited: visited, standing: map[*program.Node]bool{}, settled: map[int32]bool{}}
	c.onward = sync.OnceValue(func() map[*program.Node]position { return x.onward(moves, c.standing, visited) })
	for _, move := range moves {
		c.standing[move.At.Node] = true
		if move.Via.Node != nil {
			c.standing[move.Via.Node] = true
		}
	}
	for _, group := range byNode(moves) {
		move := group[0]
		for _, i := range move.alignment().changedOld {
			if move.Via.Node == nil || !move.Tracker.Alignment(move.Via.Node).Unchanged(i) { // else it was the place that left
				c.left = append(c.left, sighting{group, i})
			}
		}
		for _, j := range move.alignment().changedNew {
			c.arrived = append(c.arrived, sighting{group, j})
		}
		c.setAsideWithin(group)
	}
	c.seek(byHash)
	c.seek(byStem)
	c.passDepartures()
	c.followAside(past.Aside)
	c.passRewards(past.Rewards)
	c.seek(byName)
	slices.Sort(c.Passed)
	slices.Sort(c.Skipped)
	return c.MovedEffects
}

// seek looks for each effect that has left: among those that have arrived, and then anywhere.
// One whose match has its key has only been edited, and has neither left nor arrived.
func (c *crossings) seek(likeness func(*Stmt) uint32) {
	arrivals := map[uint32][]sighting{}
	for _, now := range c.arrived {
		a := now.nodeMoves[0].alignment()
		key, i := likeness(&a.after.Outline[now.stmt]), a.Old[now.stmt]
		if key != 0 && !c.settled[now.inProgram()] && (i == None || likeness(&a.before.Outline[i]) != key) {
			arrivals[key] = append(arrivals[key], now)
		}
	}
	c.left = slices.DeleteFunc(c.left, func(old sighting) bool {
		move := old.nodeMoves[0]
		a := move.alignment()
		key, j := likeness(&a.before.Outline[old.stmt]), a.New[old.stmt]
		if j != None && likeness(&a.after.Outline[j]) == key {
			return false
		}
		if waiting := arrivals[key]; len(waiting) > 0 {
			arrivals[key] = waiting[1:]
			c.cross(old, waiting[0].inProgram(), waiting[0].is(waiting[0].stmt))
			return true
		}
		stmt := move.Tracker.elsewhere(old.stmt, likeness, c.departures)
		if stmt == None || c.standing[c.Program.NodeOf(stmt)] {
			return false
		}
		c.cross(old, stmt, c.onward()[c.Program.NodeOf(stmt)])
		return true
	})
}

// inProgram returns the statement of one that has arrived.
func (s sighting) inProgram() int32 { return s.nodeMoves[0].At.Node.Stmt + s.stmt }

// cross accounts for an effect that has become a statement of the program, which lies at a position.
func (c *crossings) cross(old sighting, stmt int32, is position) {
	c.settled[stmt] = true
	move, node := old.nodeMoves[0], c.Program.NodeOf(stmt)
	before, was := &move.alignment().before, old.was(old.stmt)
	surelyRan := before.holds(before.parent[old.stmt], move.From.Stmt) && // if it lay behind
		before.Outline[old.stmt].Hash == c.Program.Stmts[stmt].Hash && (c.standing[node] || !c.visited(node))
	if repeats(was, is) {
		c.Passed = append(c.Passed, stmt)
	}
	if (was == behind || was == reoffered) && is == offPath {
		c.setAside(stmt)
	}
	// From one choice of a menu to another, it may have gone to the one that has been picked already.
	if repeats(was, is) && !surelyRan || misses(was, is) || was == reoffered && is == reoffered {
		c.Skipped = append(c.Skipped, stmt)
	}
}

// passDepartures handles what has come into play's way from a visited node.
// The save cannot tell whether it has run, so it is passed, and the game is told.
func (c *crossings) passDepartures() {
	pass := func(stmt int32, is position) {
		switch {
		case c.settled[stmt]:
		case is.mayRun():
			c.passInDoubt(stmt)
		case c.positionOf(stmt) == offPath:
			c.setAside(stmt)
		}
	}
	if len(c.departures) == 0 {
		return
	}
	// What has left a node that play is in has been seen to. What has left one that it is heading for was in its way before.
	inTheWay := map[uint32]bool{}
	for node := range c.standing {
		inTheWay[c.nameOf(node)] = true
	}
	for node := range c.onward() {
		inTheWay[c.nameOf(node)] = true
	}
	for _, now := range c.arrived {
		for _, key := range c.keysOf(&c.Program.Stmts[now.inProgram()]) {
			if departure, left := c.departures[key]; left && !inTheWay[departure.From] {
				pass(now.inProgram(), now.is(now.stmt))
			}
		}
	}
	for key, departure := range c.departures {
		if stmt := c.Arrival(c.departures, key); stmt != None && !inTheWay[departure.From] {
			pass(stmt, c.onward()[c.Program.NodeOf(stmt)])
		}
	}
}

// passInDoubt passes a statement that may have run, and tells the game.
func (c *crossings) passInDoubt(stmt int32) {
	c.settled[stmt] = true
	c.Passed = append(c.Passed, stmt)
	c.Skipped = append(c.Skipped, stmt)
}

// onward returns the nodes that play can go on to, each with the position of the exit that leads there.
// It does not look beyond a visited node that leads back here, since what lies there belongs to another turn of a loop.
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
	// Most places of a node lead on to the same nodes, and diff asks for each of them.
	shared, ways := moves[len(moves)-1].Tracker, []int32{}
	for _, move := range moves {
		ways = append(ways, move.At.Node.Stmt, cmp.Or(move.Via.Node, move.At.Node).Stmt)
	}
	for _, node := range waiting {
		ways = append(ways, node.Stmt, -1-int32(reached[node]))
	}
	if shared != nil && slices.Equal(shared.lastWays, ways) {
		return shared.lastOnward
	}
	if shared != nil {
		shared.lastWays, shared.lastOnward = ways, reached
	}
	leadsBack := x.leadingTo(standing, waiting)
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if !visited(waiting[0]) || !leadsBack[waiting[0]] {
			for _, way := range x.exits(waiting[0]) {
				reach(way.to, reached[waiting[0]])
			}
		}
	}
	return reached
}

// leadingTo returns the nodes, among those that play can reach from some, from which it can reach a goal.
func (x *Index) leadingTo(goals map[*program.Node]bool, from []*program.Node) map[*program.Node]bool {
	comesFrom := map[*program.Node][]*program.Node{}
	for waiting := slices.Clone(from); len(waiting) > 0; waiting = waiting[1:] {
		for _, way := range x.exits(waiting[0]) {
			if comesFrom[way.to] == nil && !goals[way.to] {
				waiting = append(waiting, way.to)
			}
			comesFrom[way.to] = append(comesFrom[way.to], waiting[0])
		}
	}
	leads := map[*program.Node]bool{}
	for waiting := slices.Collect(maps.Keys(goals)); len(waiting) > 0; waiting = waiting[1:] {
		for _, node := range comesFrom[waiting[0]] {
			if !leads[node] {
				leads[node] = true
				waiting = append(waiting, node)
			}
		}
	}
	return leads
}
