package resume

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

// locator finds saved statements in the story's program.
type locator struct {
	index    *align.Index
	trackers map[*save.Outline]*align.Tracker
}

func (s *Story) newLocator() *locator {
	return &locator{s.fingerprints(), map[*save.Outline]*align.Tracker{}}
}

// node returns the node of an outline, whose name [Story.restore] has brought up to date, or nil.
func (l *locator) node(outline *save.Outline) *program.Node {
	node, _ := l.index.Named(outline.File.String(), outline.Name.String())
	return node
}

// tracker returns nil for an outline with no fingerprints, whose statements have not changed.
func (l *locator) tracker(outline *save.Outline) *align.Tracker {
	if l.trackers[outline] == nil && outline.Statements != nil {
		l.trackers[outline] = l.index.Track(align.Outline(outline.Statements), outline.Common, l.node(outline))
	}
	return l.trackers[outline]
}

// find returns what a statement has become, or [program.None].
func (l *locator) find(ref save.Ref) int32 {
	if tracker := l.tracker(ref.Outline); tracker != nil {
		return tracker.Find(ref.Statement)
	}
	return l.node(ref.Outline).Stmt + ref.Statement
}

// unchanged reports whether a statement of the program says what a saved one did.
func (l *locator) unchanged(ref save.Ref, stmt int32) bool {
	if ref.Outline.Statements == nil {
		return true
	}
	node := l.index.Program.NodeOf(stmt)
	return ref.Outline.Statements[ref.Statement].Hash == l.index.Outline(node)[stmt-node.Stmt].Hash
}

// frame is a place in today's program: where play goes on, at the stop or when a call comes back.
type frame struct {
	stmt int32
	// over puts play just after stmt. found says that stmt is what the saved statement has become, and no neighbour.
	over, found bool
	// within is the label or the offer that play is in, or [program.None].
	within int32
	// passed lists the statements ahead that have already run.
	passed []int32
	// newAssignments lists those that an edit has written above the place.
	newAssignments []int32
	// rest is set where play left by a pick from a menu.
	rest *save.Menu
	// place is the saved one that the frame stands for, if any.
	place *save.Place
}

func frameOf(move align.Move, landing align.Landing) frame {
	first := landing.Node.Stmt
	f := frame{stmt: first + landing.Stmt, over: landing.Over, found: landing.Found, within: program.None}
	if landing.Within != 0 {
		f.within = first + landing.Within
	}
	if move.Tracker != nil {
		f.newAssignments = move.Tracker.NewAssignments(move.From, landing)
	}
	for _, stmt := range landing.Passed {
		f.passed = append(f.passed, first+stmt)
	}
	return f
}

func (f *frame) pc(p *program.Program) int32 {
	if f.over {
		return p.Stmts[f.stmt].End
	}
	return p.Stmts[f.stmt].Start
}

// route is the frames of one runner, the outermost first, while they are being found.
type route struct {
	*locator
	program *program.Program
	frames  []frame
	report  *Report
	// skipped holds the statements that skip has seen.
	skipped map[int32]bool
	// moves holds what each saved place has become.
	moves []align.Move
	// ran holds those of [save.Runner.Ran] that no place has taken for its own.
	ran []save.Ref
}

// follow adds the frame for a saved place. If an edit has moved its statement
// into a node that a new detour leads to, it first adds one for that detour. It
// returns false if the place's node is gone.
func (route *route) follow(place *save.Place, rest *save.Menu) bool {
	p := route.program
	var at, via align.Landing
	from := place.Aligned()
	from.Again = rest != nil && rest.Picks > 0
	if tracker := route.tracker(place.Outline); tracker != nil {
		if tracker.Changed() {
			from.Passed = route.takeRan(place)
		}
		at, via = tracker.Resume(from)
	} else {
		at = align.Landing{Resumption: align.Resumption{Place: from, Exact: true, Found: true}, Node: route.node(place.Outline)}
	}
	if at.Node == nil {
		route.report.Resumed = Nearby
		route.followInlined(place)
		return false
	}
	route.account(at)
	move := align.Move{Tracker: route.tracker(place.Outline), From: from, At: at, Via: via}
	route.moves = append(route.moves, move)
	f, entered := frameOf(move, at), len(route.frames)
	f.rest, f.place = rest, place
	if via.Node != nil {
		route.account(via)
		if outer := frameOf(move, via); p.Stmts[outer.stmt].Kind == program.StmtDetour {
			route.frames = append(route.frames, outer)
		} else {
			f.newAssignments = append(outer.newAssignments, f.newAssignments...)
		}
	}
	route.frames = append(route.frames, f)
	if outer := &route.frames[entered]; place.Within != 0 && outer.within == program.None {
		route.leaveBlock(entered, place.Outline.Statements[place.Within].Kind)
	} else if entered > 0 && outer.within == program.None && p.Stmts[route.frames[entered-1].stmt].Kind == program.StmtDetour {
		outer.enter(p, p.Stmts[route.frames[entered-1].stmt].Target) // version 1 saved that point as lying before the label
	}
	return true
}

// followInlined handles a waiting detour whose node is gone. If that node's body now stands in its
// caller, in place of the detour to it, the caller goes on from there. Otherwise it would play the body again.
func (route *route) followInlined(place *save.Place) {
	p, tracker := route.program, route.tracker(place.Outline)
	if tracker == nil || len(route.frames) == 0 || place.Kind() != program.StmtDetour || place.Outline.Statements[place.Within].Kind == program.StmtOffer {
		return
	}
	caller := &route.frames[len(route.frames)-1]
	node := p.NodeOf(caller.stmt)
	if a := tracker.Alignment(node); !caller.found && a.Unchanged(place.Statement) {
		if stmt := node.Stmt + a.New[place.Statement]; p.Stmts[stmt].Start >= caller.pc(p) {
			caller.stmt, caller.over = stmt, place.Over
		}
	}
}

// takeRan returns a place's passed statements, with those that came into
// its node having run. Like any that lie behind, they are then followed through the edit.
func (route *route) takeRan(place *save.Place) []int32 {
	passed := slices.Clone(place.Passed)
	route.ran = slices.DeleteFunc(slices.Clone(route.ran), func(ref save.Ref) bool {
		if ref.Outline == place.Outline {
			passed = append(passed, ref.Statement)
		}
		return ref.Outline == place.Outline
	})
	slices.Sort(passed)
	return passed
}

// enter puts a frame inside a label if it stands at its very start. A label has no code before its first
// statement, so that point also lies before it. But play that has called a label must return at its end.
func (f *frame) enter(p *program.Program, label int32) {
	if label != program.None && p.Stmts[label].Kind == program.StmtLabel && p.Stmts[label].Start == f.pc(p) && !encloses(p, label, f.stmt) {
		f.stmt, f.over, f.within = label+1, false, label
	}
}

// leaveBlock handles a frame that was saved inside a called label or a picked
// offer of a Rumor script, where an edit has since removed that block:
//
//	call greet           call greet
//	label greet:         label hello:
//	    : Hi.   (saved)      : Hi.
//
// The end of the block is what returns to the caller, so play needs another way
// back. If the statement is gone too, play goes on after the call. If it now
// stands in another block of that kind, as here, that block's end returns. If
// it stands in none, nothing can return, and the call is dropped.
func (route *route) leaveBlock(index int, kind program.StmtKind) {
	p, f := route.program, &route.frames[index]
	if !f.found {
		route.report.Resumed = Nearby
		if index > 0 {
			route.frames = route.frames[:index]
			route.reopenMenu()
		}
		return
	}
	f.within = p.Stmts[f.stmt].Parent
	for f.within != program.None && p.Stmts[f.within].Kind != kind {
		f.within = p.Stmts[f.within].Parent
	}
	if f.within == program.None && index > 0 {
		route.report.Resumed = Nearby
		f.within = route.frames[index-1].within
		route.frames = slices.Delete(route.frames, index-1, index)
	}
}

// reopenMenu lets the last frame's menu offer its remaining choices. A menu opens
// again only when a picked body ends, so play is put at the end of one.
func (route *route) reopenMenu() {
	p, rest := route.program, route.frames[len(route.frames)-1].rest
	for i := 0; rest != nil && i < len(rest.Choices); i++ {
		if offer := route.find(rest.Choices[i].Ref); offer != program.None && p.Stmts[offer].Kind == program.StmtOffer {
			last, over := pointAt(p, p.Stmts[offer].End-1)
			route.frames = append(route.frames, frame{stmt: last, over: over, within: offer})
			return
		}
	}
}

// account puts a landing in the report.
func (route *route) account(landing align.Landing) {
	if !landing.Exact {
		route.report.Resumed = Nearby
	}
	for _, stmt := range landing.Skipped {
		route.skip(landing.Node.Stmt + stmt)
	}
}

// skip names a command in the report or, for a detour, all the commands that it could have led to.
func (route *route) skip(stmt int32) {
	p := route.program
	for waiting := []int32{stmt}; len(waiting) > 0; waiting = waiting[1:] {
		stmt := waiting[0]
		if stmt == program.None || route.skipped[stmt] {
			continue
		}
		route.skipped[stmt] = true
		switch s := &p.Stmts[stmt]; s.Kind {
		case program.StmtCommand:
			route.report.Skipped = append(route.report.Skipped, Command{Name: p.CommandName(stmt), Await: s.Await, Origin: program.OriginAt(p, s.Stop)})
		case program.StmtDetour, program.StmtJump:
			waiting = append(waiting, s.Target)
		default:
			for child, end := stmt+1, p.After(stmt); child < end; child = p.After(child) {
				waiting = append(waiting, child)
			}
			if s.Kind == program.StmtNode && p.NodeOf(stmt).FallsThrough {
				waiting = append(waiting, p.StmtAt(s.End))
			}
		}
	}
}

// movedEffects handles the commands and assignments that an edit has moved to
// another node, and so across the runner's place. It reports those that will
// now never run. Of those that have run, it returns the ones that lie ahead and the ones that lie aside.
func (route *route) movedEffects(s *Story, saved *save.Runner) (ran, aside []int32) {
	past := align.Past{Departures: saved.Departures, Rewards: saved.Rewards}
	for _, ref := range saved.Aside {
		if tracker := route.tracker(ref.Outline); tracker != nil {
			past.Aside = append(past.Aside, align.OldEffect{Tracker: tracker, Stmt: ref.Statement})
		} else {
			aside = append(aside, route.find(ref))
		}
	}
	moved := route.index.MovedEffects(route.moves, past, s.visited)
	if len(moved.Passed)+len(moved.Skipped) > 0 {
		route.report.Resumed = Nearby
	}
	for _, stmt := range moved.Skipped {
		route.skip(stmt)
	}
	ran = moved.Passed
	for _, ref := range route.ran {
		stmt := route.find(ref)
		if tracker := route.tracker(ref.Outline); tracker != nil {
			stmt = tracker.FindEffect(ref.Statement, saved.Departures)
		}
		if stmt != program.None {
			ran = append(ran, stmt)
		}
	}
	return route.passable(ran), route.passable(append(aside, moved.Aside...))
}

// passable returns, ascending and once each, the statements of a list that play can do without. It needs its locals.
func (route *route) passable(stmts []int32) []int32 {
	stmts = slices.DeleteFunc(stmts, func(stmt int32) bool { return declaresLocal(route.program, stmt) })
	slices.Sort(stmts)
	return slices.Compact(stmts)
}

// unspendRests lets the runner finish a once that a patch has cut in two while it
// stood in the first half. Both halves have been marked as spent, but it has yet to play the second.
func (route *route) unspendRests(r *Runner) {
	for _, move := range route.moves {
		if move.Tracker == nil {
			continue
		}
		for _, landing := range [...]align.Landing{move.Via, move.At} {
			for _, once := range move.Tracker.Rests(move.From, landing) {
				cell := route.program.OnceCell(once)
				r.story.Cells[cell] = 0
				delete(r.OwnCells, cell)
				delete(r.story.adjustments, Adjustment{Kind: OnceStaysSpent, Stmt: once})
			}
		}
	}
}
