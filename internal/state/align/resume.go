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
	// Exact says that the statement is still there, and that nothing with an effect moved across it.
	Exact bool
	// Found says that Stmt is the old statement's match. It holds wherever Exact does.
	Found bool
	// Skipped lists the commands and detours that now will not run, though they may not have run before.
	Skipped []int32
}

// zone is where a statement lies, seen from a [Place].
type zone uint8

const (
	aside zone = iota // off the path of play, or around the place
	behind
	ahead
	open // in a choice of a menu that will be offered again
)

// repeats reports whether a statement that went from one zone to another could run twice.
func repeats(was, is zone) bool { return was == behind && is >= ahead || was == open && is == ahead }

// misses reports whether such a statement might now never run.
func misses(was, is zone) bool { return was >= ahead && is != was }

// zoneOf counts an offer's body as part of the menu that will play it.
func (s *side) zoneOf(i int32, from Place) zone {
	for !s.holds(from.Within, i) {
		if from = (Place{Stmt: s.menu[from.Within], Over: true}); from.Stmt == None {
			return aside
		}
		from.Within = s.offerAround(from.Stmt)
	}
	_, passed := slices.BinarySearch(from.Passed, i)
	top := i
	for top != from.Stmt && top != 0 && !s.holds(s.parent[top], from.Stmt) {
		if top = s.parent[top]; s.Outline[top].Kind == program.StmtOffer {
			if top, i = s.menu[top], s.menu[top]; top == None {
				return aside
			} else if top == from.Stmt && from.Again && !passed {
				return open
			}
		} else if _, found := slices.BinarySearch(from.Passed, top); found {
			passed = true
		}
	}
	switch {
	case i != from.Stmt && s.holds(i, from.Stmt):
		return aside
	case s.holds(from.Stmt, i) && from.Over:
		return behind
	case !s.holds(from.Stmt, i) && holdsArms(s.Outline[s.parent[top]].Kind):
		return aside
	case passed, i < from.Stmt:
		return behind
	}
	return ahead
}

// offerAround returns the innermost offer that holds a statement, or 0.
func (s *side) offerAround(i int32) int32 {
	for i = s.parent[i]; i != 0 && s.Outline[i].Kind != program.StmtOffer; {
		i = s.parent[i]
	}
	return i
}

func hasEffect(kind program.StmtKind) bool {
	return kind == program.StmtCommand || kind == program.StmtLet || kind == program.StmtDetour
}

// Exact reports whether [Alignment.Resume] would be exact. It is quick where little has moved.
func (a *Alignment) Exact(from Place) bool {
	if a.same {
		return true
	}
	from.Stmt = a.standIn(from.Stmt)
	if !a.canStay(from.Stmt) {
		return false
	}
	to := a.carry(from, a.New[from.Stmt], from.Over)
	suspects := a.displaced
	if _, moved := slices.BinarySearch(a.displaced, from.Stmt); moved {
		suspects = a.all
	}
	return !slices.ContainsFunc(suspects, func(i int32) bool {
		j := a.New[i]
		if j == None || !hasEffect(a.before.Outline[i].Kind) {
			return false
		}
		was, is := a.before.zoneOf(i, from), a.after.zoneOf(j, to)
		return repeats(was, is) || misses(was, is)
	})
}

// canStay reports whether play can go on at a statement's match. An offer's body is entered and left only through its menu.
func (a *Alignment) canStay(stmt int32) bool {
	if a.New[stmt] == None {
		return false
	}
	old, now := a.before.offerAround(stmt), a.after.offerAround(a.New[stmt])
	oldMenu, newMenu := a.before.menu[old], a.after.menu[now]
	return a.New[old] == now || oldMenu != None && newMenu != None && a.New[oldMenu] == newMenu
}

// findMoves tells the statements that kept their place among their neighbours
// from those that moved, on their own or with a block.
func (a *Alignment) findMoves() {
	if a.anchored != nil {
		return
	}
	a.anchored, a.all, a.standIns = make([]bool, len(a.New)), indexes(len(a.New)), map[int32]int32{}
	steady := make([]bool, len(a.New))
	for i := range int32(len(a.New)) {
		if steady[i] = i == 0 || a.anchored[i] && steady[a.before.parent[i]]; a.New[i] == None {
			continue
		}
		if !steady[i] {
			a.displaced = append(a.displaced, i)
		}
		if a.before.isBlock(i) {
			children := a.before.children(i)
			for _, anchor := range a.anchors(children, a.after.children(a.New[i])) {
				a.anchored[anchor] = true
			}
			a.findStandIns(children)
			slices.Reverse(children)
			a.findStandIns(children)
		}
	}
}

// findStandIns goes one way through a block. A line that seems to have gone or
// moved may as well be the one that stayed, if that is equal and only what has gone lies between.
func (a *Alignment) findStandIns(block []int32) {
	stayed := int32(None)
	for _, i := range block {
		switch stmt := &a.before.Outline[i]; {
		case stmt.Kind != program.StmtLine:
			if slices.ContainsFunc(a.New[i:a.before.end[i]], func(j int32) bool { return j != None }) {
				stayed = None
			}
		case a.anchored[i]:
			if stayed = i; stmt.ID != 0 || !a.Unchanged(i) {
				stayed = None
			}
		case stayed != None && *stmt == a.before.Outline[stayed]:
			a.standIns[i] = stayed
		}
	}
}

// standIn returns the statement by which to find a stop, which has the benefit of any doubt.
func (a *Alignment) standIn(stmt int32) int32 {
	a.findMoves()
	if other, ok := a.standIns[stmt]; ok {
		return other
	}
	return stmt
}

// carry returns the place at a new statement, with what else of the old place is still there.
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
	from.Stmt = a.standIn(from.Stmt)
	to := Resumption{Exact: a.Exact(from)}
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

// nearby returns the point after the nearest earlier survivor.
func (a *Alignment) nearby(from Place) (stmt int32, over bool) {
	at := from.Stmt
	for !a.survives(a.before.parent[at]) {
		if at = a.before.parent[at]; IsArm(a.before.Outline[at].Kind) {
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
	// A survivor does not count if it has moved down past what is still to be shown.
	next, unseen := a.New[block]+1, a.after.end[a.New[block]]
	for _, i := range slices.Backward(a.before.children(block)) {
		j := a.New[i]
		if j == None || a.after.parent[j] != a.New[block] {
			continue
		}
		if i >= at && !hasEffect(a.before.Outline[i].Kind) {
			unseen = min(unseen, j)
		}
		if i < at && (a.anchored[i] || j < unseen) && (self == None || j < self) {
			if next = a.after.end[j]; next != self {
				return j, true
			}
			break
		}
	}
	return next, next == self && from.Over
}

// crossed returns what to pass over, because it has run and now lies ahead, and what is skipped.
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
		_, passedBefore := slices.BinarySearch(to.Passed, j)
		if to.Exact && kind != program.StmtOffer && !passedBefore || j == to.Stmt && to.Found {
			continue
		}
		if repeats(a.before.zoneOf(i, from), a.after.zoneOf(j, unpassed)) {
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
		_, alone := slices.BinarySearch(passed, int32(j))
		wasConditional := !a.before.holds(a.before.parent[i], from.Stmt)
		if alone && wasConditional || misses(a.before.zoneOf(i, from), a.after.zoneOf(int32(j), to.Place)) {
			skipped = append(skipped, int32(j))
		}
	}
	return passed, skipped
}
