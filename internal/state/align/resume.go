package align

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// Place is where play stands in a node: at a stop, or at a call that waits.
type Place struct {
	Stmt int32
	// Over says that play goes on after the statement, and not with it.
	Over bool
	// Again says that the statement is a menu with picks left.
	Again bool
	// Within is the block that play entered to get here, and will leave at its
	// end: a label that was called, a picked offer, or 0 for the node.
	Within int32
	// Passed lists, ascending, the statements ahead that have already run.
	Passed []int32
}

// Resumption is where play goes on in the new node.
type Resumption struct {
	Place
	// Exact says that the statement is still there, and that no effect has moved across it.
	Exact bool
	// Found says that Stmt is the old statement's match. It holds wherever Exact does.
	Found bool
	// Skipped lists the commands and detours that now will not run, though they may not have run before.
	Skipped []int32
}

// position is where a statement lies, seen from a [Place].
type position uint8

const (
	offPath position = iota // in an arm that play did not take, or a block around the place
	behind
	ahead
	reoffered // in a choice of a menu that has picks left: it may have run, and it may yet
)

func (p position) mayRun() bool { return p == ahead || p == reoffered }

// repeats reports whether a statement that went from one position to another could run twice.
func repeats(was, is position) bool {
	return was == behind && is.mayRun() || was == reoffered && is == ahead
}

// misses reports whether such a statement might now never run.
func misses(was, is position) bool { return was.mayRun() && is != was }

// position says where a statement lies. What an offer holds counts as standing at
// the offer's menu, since that is when it plays.
func (t *tree) position(i int32, from Place) position {
	for !t.holds(from.Within, i) { // see it from after the menu, where play goes on when it leaves the offer
		menu := t.menu[from.Within]
		if menu == None {
			return offPath
		}
		from = Place{Stmt: menu, Over: true, Within: t.offerAround(menu)}
	}
	// Climb from the statement to top, which shares a block with the place.
	top, passed := i, has(from.Passed, i)
	for top != from.Stmt && top != 0 && !t.holds(t.parent[top], from.Stmt) {
		top = t.parent[top]
		if t.Outline[top].Kind != program.StmtOffer {
			passed = passed || has(from.Passed, top)
			continue
		}
		top = t.menu[top]
		i = top
		if top == None {
			return offPath
		} else if top == from.Stmt && from.Again && !passed {
			return reoffered
		}
	}
	switch {
	case i != from.Stmt && t.holds(i, from.Stmt):
		return offPath
	case t.holds(from.Stmt, i) && from.Over:
		return behind
	case !t.holds(from.Stmt, i) && holdsArms(t.Outline[t.parent[top]].Kind):
		return offPath
	case passed, i < from.Stmt:
		return behind
	}
	return ahead
}

// isAbove reports whether play has come through a statement on its way to a place.
func (t *tree) isAbove(i int32, place Place) bool {
	return t.holds(t.parent[i], place.Stmt) && t.position(i, place) == behind
}

// exact reports whether [Alignment.Resume] would be exact. It is quick where little has moved.
func (a *Alignment) exact(from Place) bool {
	if a.same {
		return true
	}
	from.Stmt = a.twinOf(from.Stmt)
	if !a.canStay(from.Stmt) {
		return false
	}
	to := a.carry(from, a.New[from.Stmt], from.Over)
	suspects := a.order.moved // only what has moved can have crossed a place that has not
	if has(suspects, from.Stmt) {
		suspects = indexes(len(a.New))
	}
	return !slices.ContainsFunc(suspects, func(i int32) bool {
		j := a.New[i]
		if j == None || !hasEffect(a.before.Outline[i].Kind) {
			return false
		}
		was, is := a.before.position(i, from), a.after.position(j, to)
		return repeats(was, is) || misses(was, is)
	})
}

// canStay reports whether play can go on at a statement's match. It cannot if the
// statement has gone into or out of a menu's offers, since only the menu enters and leaves those.
func (a *Alignment) canStay(stmt int32) bool {
	if a.New[stmt] == None {
		return false
	}
	old, now := a.before.offerAround(stmt), a.after.offerAround(a.New[stmt])
	oldMenu, newMenu := a.before.menu[old], a.after.menu[now]
	return a.New[old] == now || oldMenu != None && newMenu != None && a.New[oldMenu] == newMenu
}

// order tells the old statements that stayed where they were from those that moved.
type order struct {
	// stayed says that a statement kept its order among those of its block.
	stayed []bool
	// moved lists the matched statements that did not, or lie in a block that did not.
	moved []int32
	// twins is filled by [Alignment.findTwins].
	twins map[int32]int32
}

func (a *Alignment) findOrder() {
	a.order = &order{stayed: make([]bool, len(a.New)), twins: map[int32]int32{}}
	inPlace := make([]bool, len(a.New))
	for i := range int32(len(a.New)) {
		inPlace[i] = i == 0 || a.order.stayed[i] && inPlace[a.before.parent[i]]
		if a.New[i] == None {
			continue
		}
		if !inPlace[i] {
			a.order.moved = append(a.order.moved, i)
		}
		if a.before.isBlock(i) {
			children := a.before.children(i)
			for _, anchor := range a.anchors(children, a.after.children(a.New[i])) {
				a.order.stayed[anchor] = true
			}
			a.findTwins(children)
			slices.Reverse(children)
			a.findTwins(children)
		}
	}
}

// findTwins goes one way through a block. When "Yes. Yes." becomes "Yes.", either line
// may be the one that stayed, and a save at either should resume there. So a line that seems
// to have gone or moved gets for its twin an equal one that stayed, if nothing between them did.
func (a *Alignment) findTwins(block []int32) {
	twin := int32(None)
	for _, i := range block {
		switch stmt := &a.before.Outline[i]; {
		case stmt.Kind != program.StmtLine:
			if slices.ContainsFunc(a.New[i:a.before.end[i]], func(j int32) bool { return j != None }) {
				twin = None
			}
		case a.order.stayed[i] && stmt.ID == 0 && a.Unchanged(i):
			twin = i
		case a.order.stayed[i]:
			twin = None
		case twin != None && *stmt == a.before.Outline[twin]:
			a.order.twins[i] = twin
		}
	}
}

// twinOf returns the statement by which to find a stop: its twin, or else itself.
func (a *Alignment) twinOf(stmt int32) int32 {
	if a.order == nil {
		a.findOrder()
	}
	if twin, ok := a.order.twins[stmt]; ok {
		return twin
	}
	return stmt
}

// carry returns the place at a new statement, with the old place's Again, Within and Passed where they still hold.
func (a *Alignment) carry(from Place, stmt int32, over bool) Place {
	to := Place{Stmt: stmt, Over: over, Again: from.Again && stmt == a.New[from.Stmt]}
	if stmt == None {
		return to
	}
	if within := a.New[from.Within]; within != None && a.after.holds(within, stmt) && within != stmt {
		to.Within = within
	} else if a.before.Outline[from.Within].Kind == program.StmtOffer && stmt == a.New[from.Stmt] {
		to.Within = a.after.offerAround(stmt)
	}
	for _, i := range from.Passed {
		if j := a.New[i]; j != None {
			to.Passed = append(to.Passed, j)
		}
	}
	slices.Sort(to.Passed)
	return to
}

// Resume returns where play goes on. If the old place was within a block and
// the new one is not, that block is gone.
func (a *Alignment) Resume(from Place) Resumption {
	if a.same {
		return Resumption{Place: from, Exact: true, Found: true}
	}
	from.Stmt = a.twinOf(from.Stmt)
	to := Resumption{Exact: a.exact(from)}
	if to.Exact || from.Again && a.canStay(from.Stmt) {
		to.Place = a.carry(from, a.New[from.Stmt], from.Over)
	} else {
		stmt, over := a.nearby(from)
		to.Place = a.carry(from, stmt, over)
	}
	to.Found = to.Stmt == a.New[from.Stmt] && to.Over == from.Over
	to.Passed, to.Skipped = a.crossed(from, to)
	return to
}

// resumeAfter is [Alignment.Resume], where the new place is known to be after a statement.
func (a *Alignment) resumeAfter(from Place, stmt int32) Resumption {
	to := Resumption{Place: a.carry(from, stmt, true)}
	to.Passed, to.Skipped = a.crossed(from, to)
	to.Exact = len(to.Skipped) == 0 && !slices.ContainsFunc(to.Passed, func(j int32) bool { return hasEffect(a.after.Outline[j].Kind) })
	return to
}

// nearby returns where to go on when a place is not exact: just after the last statement
// before it that is still in its block, or else at the block's start. From A B [C] D to A D, that is after A.
func (a *Alignment) nearby(from Place) (stmt int32, over bool) {
	// Leave the blocks that are gone. If an if, a group or a pick is left without the arm, go on after it.
	at := from.Stmt
	for !a.survives(a.before.parent[at]) {
		at = a.before.parent[at]
		if IsArm(a.before.Outline[at].Kind) {
			at = a.before.parent[at]
		}
		if a.New[at] != None {
			return a.New[at], true
		}
	}
	block, self := a.before.parent[at], a.New[at]
	if self != None && a.after.parent[self] != a.New[block] {
		self = None
	}
	// unseen is the first new statement that the player had yet to see. An earlier one that has moved
	// down past it is no place to go on from.
	next, unseen := a.New[block]+1, a.after.end[a.New[block]]
	for _, i := range slices.Backward(a.before.children(block)) {
		j := a.New[i]
		if j == None || a.after.parent[j] != a.New[block] {
			continue
		}
		if i >= at && !hasEffect(a.before.Outline[i].Kind) {
			unseen = min(unseen, j)
		}
		if i < at && (a.order.stayed[i] || j < unseen) && (self == None || j < self) {
			next = a.after.end[j]
			if next != self {
				return j, true
			}
			break
		}
	}
	return next, next == self && from.Over
}

// crossed returns the statements that have changed sides of a place: those to pass, and those that are skipped.
func (a *Alignment) crossed(from Place, to Resumption) (passed, skipped []int32) {
	if to.Exact && !a.after.hasOffers && len(to.Passed) == 0 {
		return nil, nil
	}
	unpassed := to.Place
	unpassed.Passed = nil
	for j := int32(1); int(j) < len(a.Old); j++ {
		i, kind := a.Old[j], a.after.Outline[j].Kind
		if i == None || IsArm(kind) || kind == program.StmtEmpty || kind == program.StmtJump || kind == program.StmtExit {
			continue
		}
		// At an exact place a line that has moved ahead plays again, but no choice is offered twice.
		if to.Exact && kind != program.StmtOffer && !has(to.Passed, j) || j == to.Stmt && to.Found {
			continue
		}
		if repeats(a.before.position(i, from), a.after.position(j, unpassed)) {
			passed = append(passed, j)
			j = a.after.end[j] - 1
		}
	}
	if to.Exact {
		return passed, nil
	}
	to.Passed = passed
	for j, i := range a.Old {
		if i == None || a.after.Outline[j].Kind != program.StmtCommand && a.after.Outline[j].Kind != program.StmtDetour {
			continue
		}
		// One that stood in another block may not have run, and one that has changed may be another. Passing either may lose it.
		isDoubtful := !a.before.holds(a.before.parent[i], from.Stmt) || a.before.Outline[i].Kind == program.StmtCommand && !a.Unchanged(i)
		if has(passed, int32(j)) && isDoubtful || misses(a.before.position(i, from), a.after.position(int32(j), to.Place)) {
			skipped = append(skipped, int32(j))
		}
	}
	return passed, skipped
}
