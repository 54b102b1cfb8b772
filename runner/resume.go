package runner

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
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

// frame is where play goes on, at the stop or when a call comes back. Its statements are the program's.
type frame struct {
	stmt        int32
	over, found bool
	// within is the label or the offer that play is in, or [program.None].
	within int32
	passed []int32
	// rest is set where play left by a pick from a menu.
	rest *save.Menu
	// place is the saved one that the frame stands for, if any.
	place *save.Place
}

func frameOf(landing align.Landing) frame {
	first := landing.Node.Stmt
	f := frame{stmt: first + landing.Stmt, over: landing.Over, found: landing.Found, within: program.None}
	if landing.Within != 0 {
		f.within = first + landing.Within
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
	report  *Resumption
	skipped map[int32]bool
	// moves holds what each saved place has become.
	moves []align.Move
}

// follow adds the frames for a saved place. It returns false if its node is gone.
func (route *route) follow(place *save.Place, rest *save.Menu) bool {
	p := route.program
	var at, via align.Landing
	from := place.Aligned()
	from.Again = rest != nil && rest.Picks > 0
	if tracker := route.tracker(place.Outline); tracker != nil {
		at, via = tracker.Resume(from)
	} else {
		at = align.Landing{Resumption: align.Resumption{Place: from, Exact: true, Found: true}, Node: route.node(place.Outline)}
	}
	if at.Node == nil {
		route.report.Resumed = Nearby
		return false
	}
	route.account(at)
	route.moves = append(route.moves, align.Move{Tracker: route.tracker(place.Outline), From: from, At: at, Via: via})
	f, entered := frameOf(at), len(route.frames)
	if f.rest, f.place = rest, place; via.Node != nil {
		if route.account(via); p.Stmts[via.Node.Stmt+via.Stmt].Kind == program.StmtDetour {
			route.frames = append(route.frames, frameOf(via))
		}
	}
	route.frames = append(route.frames, f)
	if outer := &route.frames[entered]; place.Within != 0 && outer.within == program.None {
		route.leaveBlock(entered, place.Outline.Statements[place.Within].Kind)
	}
	return true
}

// leaveBlock mends a frame whose label or offer is gone.
func (route *route) leaveBlock(index int, kind program.StmtKind) {
	p, f := route.program, &route.frames[index]
	if !f.found {
		if route.report.Resumed = Nearby; index > 0 {
			route.frames = route.frames[:index] // play goes on after the call
			route.reopenMenu()
		}
		return
	}
	for f.within = p.Stmts[f.stmt].Parent; f.within != program.None && p.Stmts[f.within].Kind != kind; {
		f.within = p.Stmts[f.within].Parent
	}
	if f.within == program.None && index > 0 { // the statement now stands in the open, and no call waits for it
		route.report.Resumed, f.within = Nearby, route.frames[index-1].within
		route.frames = slices.Delete(route.frames, index-1, index)
	}
}

// reopenMenu makes the last frame's menu go on, if it has picks left, by way of the end of one of its bodies.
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
	if route.skipped == nil {
		route.skipped = map[int32]bool{}
	}
	for waiting := []int32{stmt}; len(waiting) > 0; waiting = waiting[1:] {
		stmt := waiting[0]
		if stmt == program.None || route.skipped[stmt] {
			continue
		}
		route.skipped[stmt] = true
		pc := p.Stmts[stmt].End - 1
		switch in, kind := p.Code[pc], p.Stmts[stmt].Kind; {
		case kind == program.StmtCommand:
			route.report.Skipped = append(route.report.Skipped,
				dialogue.Command{Name: p.Callees[in.C].Name, Await: in.Alt(), Origin: dialogue.Origin(program.OriginAt(p, pc))})
		case kind != program.StmtDetour && kind != program.StmtJump:
			for child, end := stmt+1, stmt+align.Extent(p, stmt); child < end; child += align.Extent(p, child) {
				waiting = append(waiting, child)
			}
			if kind == program.StmtNode && in.Op != program.OpReturn {
				waiting = append(waiting, p.StmtAt(pc+1)) // it falls into the next
			}
		default:
			waiting = append(waiting, align.Destination(p, stmt))
		}
	}
}

// resume puts a runner where a saved one stood, or as near as the program allows. It leaves variables alone.
func (r *Runner) resume(l *locator, saved *save.Runner, cause dialogue.Cause) Resumption {
	report := Resumption{Key: r.key}
	defer func() {
		if r.state == Stepping { // a function of the game has panicked
			r.halt(Idle)
		}
	}()
	if r.empty(Idle); r.records != nil {
		r.records.passes, r.records.strays = nil, nil
	}
	r.round = nil
	r.setRandomState(saved.Random)
	if saved.At == nil {
		if saved.State == save.Finished {
			r.state = Finished
		}
		return report
	}
	at := *saved.At
	report.File, report.Node = at.Outline.File.String(), at.Outline.Name.String()
	if command := saved.Command; command != nil && at.Over && cause == dialogue.Loaded {
		if at.Over = !r.story.repeatable(command.Name.String()); at.Over {
			report.Interrupted = &dialogue.Command{Name: command.Name.String(), Args: r.story.printer.copyOf(argsOf(command)), Await: true}
		}
	}

	way := route{locator: l, program: r.story.program, report: &report}
	for i := range saved.Calls {
		way.follow(&saved.Calls[i].Place, saved.Calls[i].Rest)
	}
	if !way.follow(&at, nil) {
		r.state, report.Resumed = Finished, Lost
		return report
	}
	r.followStrays(&way, saved)
	stop := way.frames[len(way.frames)-1]
	atStop := stop.found && stop.place == &at
	if report.Interrupted != nil && atStop {
		report.Interrupted.Origin = dialogue.Origin(program.OriginAt(way.program, way.program.Stmts[stop.stmt].End-1))
	}
	r.state, r.pc, r.budget = Ready, stop.pc(way.program)-1, r.story.options.StepLimit
	err := r.enter(&way)
	if err == nil {
		err = r.restage(&way, saved)
	}
	if err == nil && atStop && report.Interrupted == nil {
		err = r.showAgain(&way, stop, saved)
	}
	if err == nil {
		pile := saved.Pile
		if saved.Menu != nil && r.state == Ready && stop.place == &at {
			pile = slices.Concat(saved.Menu.Choices, pile) // the next menu offers them again
		}
		err = r.pileUp(&way, pile)
	}
	if err != nil {
		report.Err = r.fail(err)
	} else if way.program.Translation != nil {
		r.translateStop(saved.Inserts)
	}
	return report
}

// enter makes the calls that lead to a route's last frame.
func (r *Runner) enter(way *route) error {
	p := way.program
	for depth, f := range way.frames {
		if len(f.passed) > 0 {
			r.record().passes = append(r.record().passes, pass{depth, f.passed})
		}
		if depth+1 == len(way.frames) {
			break
		}
		c := call{back: f.pc(p), block: way.frames[depth+1].within}
		if f.rest != nil && c.block != program.None && p.Stmts[c.block].Kind == program.StmtOffer {
			var err error
			if c.rest, err = r.rebuildMenu(way, f, f.rest); err != nil {
				return err
			}
		}
		r.calls = append(r.calls, c)
	}
	return nil
}
