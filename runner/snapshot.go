package runner

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

// moment is where a runner stands, in terms of one program's code.
type moment struct {
	program *program.Program
	state   State
	pc      int32
	stack   []value.Value
	calls   []call
	pile    []offer
	menu    *menu
	staged  staged
	passes  []pass
	// strays is as in [records].
	strays []int32
	random rand.PCG
	// translated holds what the stop's translations computed for themselves.
	translated []save.Insert
}

// now returns a moment that shares the runner's slices.
func (r *Runner) now() moment {
	m := moment{r.story.program, r.state, r.pc, r.stack, r.calls, r.stage.pile, r.stage.menu, r.staged, nil, nil, r.random, nil}
	if r.records != nil {
		m.passes, m.strays, m.translated = r.records.passes, r.records.strays, r.evaluatedByTranslation()
		if rest := r.records.resting; rest.set && r.state == Stepping {
			m.state, m.stack = rest.state, r.stack[:rest.height]
		}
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

func newRecorder(index *align.Index) *recorder {
	return &recorder{index: index, outlines: map[*program.Node]*save.Outline{}}
}

// runner records all of a runner but its variables. A command's progress says whether it is still a stop.
func (w *recorder) runner(m moment, progress Progress) *save.Runner {
	w.program = m.program
	p := m.program
	saved := &save.Runner{State: save.State(m.state.String()), Random: save.RandomState(&m.random)}
	if m.state < Stepping {
		return saved
	}
	var stmt int32
	over := false
	if m.state == Ready {
		stmt, over = pointAt(p, m.pc+1)
	} else {
		stmt = stepAt(p, m.pc)
	}
	offered := m.pile
	if p.Stmts[stmt].Kind == program.StmtGroup && m.state != Ready {
		m.pile = nil
	}
	switch m.state {
	case Stepping:
		saved.State = save.Ready
	case AtLine:
		saved.Inserts = append(keepInserts(p, m.pc, m.stack), m.translated...)
	case AtChoices:
		if saved.Inserts, saved.Menu = m.translated, w.menu(m.menu); m.menu == nil {
			saved.Menu = &save.Menu{Choices: w.choices(offered)}
		}
	case AtCommand:
		if over = progress != Due; progress == Done {
			saved.State = save.Ready
			break
		}
		saved.Command = &save.Command{Name: save.TextOf(p.Callees[p.Code[m.pc].C].Name)}
		for _, arg := range m.stack {
			saved.Command.Args = append(saved.Command.Args, save.Value{Value: arg})
		}
	case AtPause:
		saved.Seconds.Value = m.stack[0]
	}
	saved.At, saved.Pile = new(w.place(&m, len(m.calls), stmt, over)), w.choices(m.pile)
	saved.Stage = w.staged(&m)
	for _, stray := range m.strays {
		saved.Ran = append(saved.Ran, w.ref(stray))
	}
	for depth, c := range m.calls {
		stmt, over := pointAt(p, c.back)
		if c.back > 0 && makesCall(p.Code[c.back-1]) {
			stmt, over = p.StmtAt(c.back-1), true
		}
		saved.Calls = append(saved.Calls, save.Call{Place: w.place(&m, depth, stmt, over), Rest: w.menu(c.rest)})
	}
	return saved
}

func makesCall(in program.Instr) bool {
	return in.Op == program.OpDetour || in.Op == program.OpMenu || in.Alt() && (in.Op == program.OpGoto || in.Op == program.OpGotoNamed)
}

// pointAt returns the step of a block that ends at pc or, failing that, the one that starts there.
func pointAt(p *program.Program, pc int32) (stmt int32, over bool) {
	isStep := func(stmt int32) bool {
		return p.Stmts[stmt].Kind != program.StmtNode && !align.IsArm(p.Stmts[stmt].Kind)
	}
	for ended := p.StmtAt(pc - 1); ended != program.None && p.Stmts[ended].End == pc; ended = p.Stmts[ended].Parent {
		if isStep(ended) {
			stmt, over = ended, true
		}
	}
	if over {
		return stmt, true
	}
	stmt = int32(sort.Search(len(p.Stmts), func(i int) bool { return p.Stmts[i].Start >= pc }))
	for !isStep(stmt) {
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
	place := save.Place{Ref: w.ref(stmt), Over: over}
	first := stmt - place.Statement
	if depth > 0 {
		if block := m.calls[depth-1].block; encloses(w.program, block, stmt) {
			place.Within = block - first
		}
	}
	if at, found := slices.BinarySearchFunc(m.passes, depth, func(p pass, depth int) int { return p.depth - depth }); found {
		for _, passed := range m.passes[at].stmts {
			if encloses(w.program, first, passed) {
				place.Passed = append(place.Passed, passed-first)
			}
		}
	}
	return place
}

func encloses(p *program.Program, block, stmt int32) bool {
	for inner := stmt; inner > block && block != program.None; {
		if inner = p.Stmts[inner].Parent; inner == block {
			return true
		}
	}
	return false
}

func (w *recorder) menu(m *menu) *save.Menu {
	switch {
	case m == nil:
		return nil
	case len(m.offers) == 0:
		return &save.Menu{}
	}
	return &save.Menu{Choices: w.choices(m.offers), Picks: m.picks, Seconds: m.seconds, Default: m.fallback}
}

func (w *recorder) choices(offers []offer) (choices []save.Choice) {
	for _, o := range offers {
		stmt := w.program.StmtAt(o.pc)
		choices = append(choices, save.Choice{
			Ref: w.ref(stmt), Condition: w.program.Stmts[stmt].Hash, Unavailable: !o.available, Blank: o.blank,
			Inserts: keepInserts(w.program, o.pc, o.values),
		})
	}
	return choices
}

// randomState returns the generator's two words, the high one first, big-endian.

func (r *Runner) setRandomState(data []byte) {
	r.random.Seed(binary.BigEndian.Uint64(data), binary.BigEndian.Uint64(data[8:]))
}
