package resume

import (
	"errors"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// resume puts a runner where a saved one stood, or as near as the program allows. It leaves variables alone.
func (r *Runner) resume(l *locator, saved *save.Runner, why cause) Report {
	report := Report{Key: r.Key}
	defer func() {
		if r.State == machine.Stepping { // a function of the game has panicked
			r.Empty(machine.Idle)
		}
	}()
	r.Empty(machine.Idle)
	r.begin(why)
	r.Random = save.RandomOf(saved.Random)
	r.Start = saved.Start
	if saved.At == nil {
		if saved.State == save.Finished {
			r.State = machine.Finished
		}
		return report
	}
	at := *saved.At
	report.File, report.Node = at.Outline.File.String(), at.Outline.Name.String()
	takesAnswer := saved.Command != nil && l.takesAnswer(at.Ref)
	if command := saved.Command; command != nil && at.Over && why == loaded {
		// The game had been given the command. It gets it again only if it has asked for that, or still owes an answer.
		at.Over = !takesAnswer && !r.story.resumable(nameOf(command))
		if at.Over {
			report.Interrupted = &Command{Name: nameOf(command), Args: argsOf(command), Await: true}
		} else {
			r.resumedAt = r.Moves
		}
	}
	at.Over = at.Over && !takesAnswer

	way := route{locator: l, program: r.Story.Program, report: &report, ran: saved.Ran, skipped: map[int32]bool{}}
	for i := range saved.Calls {
		way.follow(&saved.Calls[i].Place, saved.Calls[i].Rest)
	}
	if !way.follow(&at, nil) {
		r.State, report.Resumed = machine.Finished, Lost
		return report
	}
	r.Ran, r.Aside = way.movedEffects(r.story, saved)
	way.unspendRests(r)
	if err := r.arrive(&way, saved, &at); err != nil {
		report.Err = r.Fail(err)
	} else if r.Translator != nil {
		r.Translator.Translate(saved.Inserts)
	}
	return report
}

// takesAnswer reports whether a saved statement is now a command whose result the script assigns.
func (l *locator) takesAnswer(ref save.Ref) bool {
	stmt := l.find(ref)
	return stmt != program.None && l.index.Program.TakesAnswer(stmt)
}

// begin counts putting the runner back as a move. After a reload or a change of
// language, what held of the move before holds of this one.
func (r *Runner) begin(why cause) {
	before := r.Moves
	r.Begin()
	if why == loaded {
		r.LoadedAt = r.Moves
		return
	}
	for _, at := range [...]*int{&r.LoadedAt, &r.resumedAt, &r.blankAt} {
		if *at == before {
			*at = r.Moves
		}
	}
}

// arrive takes the runner along a route, whose last frame stands for the place at.
func (r *Runner) arrive(way *route, saved *save.Runner, at *save.Place) error {
	p, stop, interrupted := way.program, way.frames[len(way.frames)-1], way.report.Interrupted
	atStop := stop.found && stop.place == at
	if interrupted != nil && atStop {
		interrupted.Origin = program.OriginAt(p, p.Stmts[stop.stmt].Stop)
	}
	r.State, r.PC = machine.Ready, stop.pc(p)-1
	err := r.restoreCalls(way)
	if err == nil {
		err = r.restoreStage(way, saved)
	}
	if err == nil && atStop && interrupted == nil {
		err = r.showAgain(way, stop, saved)
	}
	if err != nil {
		return err
	}
	pending := saved.Pile
	if saved.Menu != nil && r.State == machine.Ready && stop.place == at {
		pending = slices.Concat(saved.Menu.Choices, pending) // their menu is gone, so the next one offers them
	}
	return r.restorePending(way, pending)
}

// restoreCalls makes the calls that lead to a route's last frame.
func (r *Runner) restoreCalls(way *route) (err error) {
	p := way.program
	for depth, f := range way.frames {
		if len(f.passed) > 0 {
			r.Passes = append(r.Passes, machine.Pass{Depth: depth, Stmts: f.passed})
		}
		if err := r.restoreLocals(way, depth); err != nil {
			return err
		}
		if err := r.assignNew(way, &f); err != nil {
			return err
		}
		if depth+1 == len(way.frames) {
			break
		}
		c := machine.Call{Back: f.pc(p), Block: way.frames[depth+1].within, Locals: int32(len(r.Locals))}
		if f.rest != nil && c.Block != program.None && p.Stmts[c.Block].Kind == program.StmtOffer {
			c.Rest, err = r.rebuildMenu(way, f, f.rest)
		}
		if err != nil {
			return err
		}
		r.Calls = append(r.Calls, c)
	}
	return nil
}

// restoreStage puts saved lines back on the stage. Play has left them, so one that
// is gone, that fails, or that would now assign, is just left out.
func (r *Runner) restoreStage(way *route, saved *save.Runner) error {
	p, at, locals := way.program, r.PC, r.Locals
	defer func() { r.Locals = locals }()
	here, outer := p.NodeOf(way.frames[len(way.frames)-1].stmt), len(locals)-len(r.LocalsAt(len(r.Calls)))
	for _, line := range saved.Stage {
		stmt := way.find(line.Ref)
		if stmt == program.None {
			stmt = way.newQuestion(line.Ref, saved)
		}
		if stmt == program.None || p.Stmts[stmt].Kind != program.StmtLine || wouldAssign(p, p.Stmts[stmt].Stop, line.Inserts) {
			continue
		}
		r.Locals = locals
		if p.NodeOf(stmt) != here {
			r.Locals = locals[:outer] // the line cannot see those of this node
		}
		values, err := r.fillInserts(p.Stmts[stmt].Stop, line.Inserts)
		if errors.Is(err, machine.ErrInterrupted) {
			return err
		} else if err != nil {
			continue
		}
		r.State, r.PC, r.Stack = machine.AtLine, p.Stmts[stmt].Stop, values
		if r.Translator != nil {
			r.Translator.Translate(line.Inserts)
			r.Translator.Leaving()
		}
		if r.State != machine.AtLine { // a function of the game has stopped the runner
			return machine.ErrInterrupted
		}
		r.KeepLine()
		r.State = machine.Ready
	}
	r.PC = at
	return nil
}

// newQuestion finds a stand-in for a line that is gone. If it stood right above
// the saved choices, it was their question, and so is whatever stands there now.
func (route *route) newQuestion(gone save.Ref, saved *save.Runner) int32 {
	stop, at := route.frames[len(route.frames)-1], saved.At
	if saved.State != save.AtChoices || !stop.found || gone.Outline != at.Outline || gone.Statement+1 != at.Statement {
		return program.None
	}
	return previous(route.program, stop.stmt)
}

// wouldAssign reports whether an expression that is new to the speech at pc holds an assignment.
func wouldAssign(p *program.Program, pc int32, kept []save.Insert) bool {
	return slices.ContainsFunc(p.InsertsOf(new(p.TemplateAt(pc))), func(insert program.Expr) bool {
		return insert.Assigns && !slices.ContainsFunc(kept, func(old save.Insert) bool { return old.Expression == insert.Hash })
	})
}
