package resume

import (
	"maps"
	"slices"
	"sort"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/translate"
)

// fingerprints returns those of the scripts as they are written.
func (s *Story) fingerprints() *align.Index {
	if s.Index == nil {
		s.Index = align.NewIndex(s.Program)
	}
	return s.Index
}

// Save returns the story and its runners as JSON. It works at any moment but during a load.
func (s *Story) Save() ([]byte, error) {
	if s.restoring {
		return nil, busy("saved")
	}
	saved := s.snapshot()
	w := s.newRecorder(s.fingerprints())
	for _, r := range s.runners {
		if !r.Transient {
			saved.Runners = append(saved.Runners, r.snapshot(w, r.progress(), saved.Variables))
		}
	}
	saved.State = s.kept.state
	if s.Game != nil {
		if err := s.Game.Record(saved); err != nil {
			return nil, err
		}
		s.sketchStarts(saved)
	}
	return save.Write(saved)
}

// snapshot records all of the story but the runners that it has.
func (s *Story) snapshot() *save.Story {
	saved := &save.Story{Nodes: s.saveMemory(), Census: save.Marks(s.fingerprints().Census(s.visited)), Unplaced: s.kept.blocks}
	saved.Runners = slices.Collect(maps.Values(s.kept.runners))
	s.saveVariables(saved)
	return saved
}

// snapshot records the runner. One in the middle of a statement is recorded as it
// was before it, so what the statement has assigned is taken back, in shared too.
func (r *Runner) snapshot(w *recorder, progress Progress, shared save.Variables) *save.Runner {
	now, own := r.now(), r.ownVariables()
	if now.State == machine.Stepping {
		for _, e := range r.StatementSoFar() {
			now.Random = e.Random
			if e.Slot == 0 {
				continue
			}
			variable, holder := &r.Story.Program.Variables[e.Slot-program.Temps], own
			if variable.Shared {
				holder = shared
			}
			holder[save.TextOf(variable.Name)] = save.Value{Value: e.Old}
		}
	}
	saved := w.runner(now, progress)
	saved.Key, saved.Variables, saved.Start = save.TextOf(r.Key), own, r.Start
	saved.Memory = r.ownMemory()
	return saved
}

// moment is a runner's position, with the translations of its stop and its stage, if any.
type moment struct {
	machine.Position
	translatedStop, translatedStage []translate.Speech
}

// now returns a moment that shares the runner's slices.
func (r *Runner) now() moment {
	m := moment{Position: r.Now()}
	if t := r.Translator; t != nil {
		m.translatedStop, m.translatedStage = t.Stop, t.Stage
	}
	return m
}

// recorder turns moments into terms of statements, which outlast an edit.
type recorder struct {
	// index is nil where the statements will not have changed, and need no fingerprints.
	index    *align.Index
	outlines map[*program.Node]*save.Outline
	program  *program.Program
}

func (s *Story) newRecorder(index *align.Index) *recorder {
	return &recorder{index: index, outlines: map[*program.Node]*save.Outline{}, program: s.Program}
}

// runner records all of a runner but its variables. At a command that is Done, it records the point after it.
func (w *recorder) runner(m moment, progress Progress) *save.Runner {
	p := w.program
	saved := &save.Runner{State: save.State(m.State.String()), Random: save.RandomState(&m.Random)}
	if m.State < machine.Stepping {
		return saved
	}
	var stmt int32
	over := false
	if m.State == machine.Ready {
		stmt, over = pointAt(p, m.PC+1)
	} else {
		stmt = machine.StatementAt(p, m.PC)
	}
	offered := m.Pending
	if p.Stmts[stmt].Kind == program.StmtGroup && m.State != machine.Ready {
		m.Pending = nil // these are the group's own, and wait for no later menu
	}
	switch m.State {
	case machine.Stepping:
		saved.State = save.Ready
	case machine.AtLine:
		saved.Inserts = append(keepInserts(p, m.PC, m.Stack), evaluatedBy(m.translatedStop)...)
	case machine.AtChoices:
		saved.Inserts, saved.Menu = evaluatedBy(m.translatedStop), w.menu(m.Menu)
		if m.Menu == nil {
			saved.Menu = &save.Menu{Choices: w.withEmptyLists(stmt, w.choices(offered)), DrawsUnknown: m.DrawsUnknown}
			w.addDraws(saved.Menu.Choices, m.Draws)
		}
	case machine.AtCommand:
		over = progress != Due
		if progress == Done && !p.TakesAnswer(stmt) {
			saved.State = save.Ready
			break
		}
		saved.Command = &save.Command{Name: save.TextOf(p.CommandName(stmt))}
		for _, arg := range m.Stack {
			saved.Command.Args = append(saved.Command.Args, save.Value{Value: arg})
		}
	case machine.AtPause:
		saved.Seconds.Value = m.Stack[0]
	}
	saved.At, saved.Pile = new(w.place(&m, len(m.Calls), stmt, over)), w.choices(m.Pending)
	for i, line := range m.OnStage(p) {
		inserts := keepInserts(p, line.PC, line.Values)
		if i < len(m.translatedStage) {
			inserts = append(inserts, m.translatedStage[i].Evaluated...)
		}
		saved.Stage = append(saved.Stage, save.Line{Ref: w.ref(p.StmtAt(line.PC)), Inserts: inserts})
	}
	for _, ran := range m.Ran {
		saved.Ran = append(saved.Ran, w.ref(ran))
	}
	for _, aside := range m.Aside {
		saved.Aside = append(saved.Aside, w.ref(aside))
	}
	for depth, c := range m.Calls {
		stmt, over := returnPoint(p, c.Back)
		saved.Calls = append(saved.Calls, save.Call{Place: w.place(&m, depth, stmt, over), Rest: w.menu(c.Rest)})
	}
	return saved
}

// evaluatedBy returns what translations computed for themselves.
func evaluatedBy(speeches []translate.Speech) (inserts []save.Insert) {
	for _, speech := range speeches {
		inserts = append(inserts, speech.Evaluated...)
	}
	return inserts
}

// returnPoint is pointAt for a call that comes back to pc. It prefers the
// statement that made the call, which is there unless an edit has removed it.
func returnPoint(p *program.Program, pc int32) (stmt int32, over bool) {
	if caller := p.StmtAt(pc - 1); caller != program.None {
		if s := &p.Stmts[caller]; s.Stop == pc-1 && (s.Kind == program.StmtDetour || s.Kind == program.StmtMenu) {
			return caller, true
		}
	}
	return pointAt(p, pc)
}

// pointAt names the point before the instruction at pc, as over the outermost
// statement that ends there or, failing that, as at the one that starts there.
// Neither is a node or an arm, since play cannot stand at those.
func pointAt(p *program.Program, pc int32) (stmt int32, over bool) {
	canStandAt := func(stmt int32) bool {
		return p.Stmts[stmt].Kind != program.StmtNode && !align.IsArm(p.Stmts[stmt].Kind)
	}
	for ended := p.StmtAt(pc - 1); ended != program.None && p.Stmts[ended].End == pc; ended = p.Stmts[ended].Parent {
		if canStandAt(ended) {
			stmt, over = ended, true
		}
	}
	if over {
		return stmt, true
	}
	stmt = int32(sort.Search(len(p.Stmts), func(i int) bool { return p.Stmts[i].Start >= pc }))
	for !canStandAt(stmt) {
		stmt++
	}
	return stmt, false
}

func (w *recorder) ref(stmt int32) save.Ref {
	node := w.program.NodeOf(stmt)
	outline := w.outlines[node]
	if outline == nil {
		outline = &save.Outline{File: save.TextOf(w.program.Files[node.File].Path), Name: save.TextOf(node.Name)}
		if w.index != nil {
			named, _ := w.index.Named(w.program.Files[node.File].Path, node.Name)
			outline.Statements, outline.Common = save.Statements(w.index.Outline(named)), w.index.Common(named)
		}
		w.outlines[node] = outline
	}
	return save.Ref{Outline: outline, Statement: stmt - node.Stmt}
}

// place records where play stands while this many calls wait.
func (w *recorder) place(m *moment, depth int, stmt int32, over bool) save.Place {
	here, block := frame{stmt: stmt, over: over}, int32(program.None)
	if depth > 0 {
		block = m.Calls[depth-1].Block
	}
	here.enter(w.program, block)
	place := save.Place{Ref: w.ref(here.stmt), Over: here.over}
	first := here.stmt - place.Statement
	if encloses(w.program, block, here.stmt) {
		place.Within = block - first
	}
	if at, found := slices.BinarySearchFunc(m.Passes, depth, func(p machine.Pass, depth int) int { return p.Depth - depth }); found {
		for _, passed := range m.Passes[at].Stmts {
			if encloses(w.program, first, passed) {
				place.Passed = append(place.Passed, passed-first)
			}
		}
		here.passed = m.Passes[at].Stmts
	}
	place.Locals = saveLocals(w.program, &here, m.LocalsAt(depth))
	return place
}

func encloses(p *program.Program, block, stmt int32) bool {
	for inner := stmt; inner > block && block != program.None; inner = p.Stmts[inner].Parent {
		if p.Stmts[inner].Parent == block {
			return true
		}
	}
	return false
}

func (w *recorder) menu(m *machine.Menu) *save.Menu {
	switch {
	case m == nil:
		return nil
	case len(m.Offers) == 0:
		return &save.Menu{}
	}
	return &save.Menu{Choices: w.choices(m.Offers), Picks: m.Picks, Seconds: m.Seconds, Default: m.Default}
}

func (w *recorder) choices(offers []machine.Offer) (choices []save.Choice) {
	for _, o := range offers {
		stmt := w.program.StmtAt(o.PC)
		choices = append(choices, save.Choice{
			Ref: w.ref(stmt), Condition: w.program.Stmts[stmt].Hash, Unavailable: !o.Available, Blank: o.Blank,
			Inserts: keepInserts(w.program, o.PC, o.Values), With: save.Value{Value: o.With},
		})
	}
	return choices
}

// withEmptyLists adds a group's choices for which no item of their list passed, so that a load does not take them for new.
func (w *recorder) withEmptyLists(group int32, choices []save.Choice) []save.Choice {
	p, listed := w.program, map[save.Ref]bool{}
	for _, choice := range choices {
		listed[choice.Ref] = true
	}
	for arm := range choicesOf(p, group) {
		if ref := w.ref(arm); !listed[ref] {
			choices = append(choices, save.Choice{Ref: ref, Condition: p.Stmts[arm].Hash, Unavailable: true})
		}
	}
	return choices
}

// keepInserts pairs the values of the speech at pc with their expressions, but for those in branches that were not taken.
func keepInserts(p *program.Program, pc int32, values []value.Value) (kept []save.Insert) {
	for i, insert := range p.InsertsOf(new(p.TemplateAt(pc)))[:len(values)] {
		if insert.Guard.Holds(values) && (!insert.Argument || values[i].IsSet()) {
			kept = append(kept, save.Insert{Expression: insert.Hash, Value: save.Value{Value: values[i]}})
		}
	}
	return kept
}
