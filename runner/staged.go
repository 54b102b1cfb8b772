package runner

import (
	"errors"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
)

// maxStagedSize bounds the values that the lines on the stage have inserted.
// Past it, or past [save.MaxStaged] lines, the stage starts afresh.
const maxStagedSize = 1 << 16

// staged holds the lines that play has left and that are still on the stage.
type staged struct {
	lines []stagedLine
	// values holds their inserts, end to end.
	values []value.Value
	// translations has one for each line, in a translated story.
	translations []stagedTranslation
}

type stagedLine struct{ pc, inserts int32 }

// stagedTranslation is a line as it was translated, with what that computed for itself.
type stagedTranslation struct {
	reworded
	evaluated []save.Insert
}

func (s *staged) clear() {
	s.lines, s.values, s.translations = s.lines[:0], s.values[:0], s.translations[:0]
}

// copyTo returns a copy in the memory of another.
func (s *staged) copyTo(to *staged) staged {
	return staged{append(to.lines[:0], s.lines...), append(to.values[:0], s.values...), append(to.translations[:0], s.translations...)}
}

// each visits the lines, the oldest first.
func (s *staged) each(visit func(pc int32, values []value.Value, translation stagedTranslation)) {
	values := s.values
	for i, line := range s.lines {
		var translation stagedTranslation
		if i < len(s.translations) {
			translation = s.translations[i]
		}
		visit(line.pc, values[:line.inserts], translation)
		values = values[line.inserts:]
	}
}

func appends(p *program.Program, pc int32) bool {
	in := &p.Code[pc]
	return in.Op == program.OpText && p.Templates[in.B].Extra.Append
}

// keepLine notes the line that the runner is leaving, and may take its stack.
func (r *Runner) keepLine() {
	s, p := &r.staged, r.story.program
	if len(s.lines) != 1 || p.Translation != nil || appends(p, r.pc) {
		r.addLine()
		return
	}
	// One line follows another, as nearly always, and nothing is copied.
	s.lines[0] = stagedLine{r.pc, int32(len(r.stack))}
	if s.values = s.values[:0]; len(r.stack) > 0 {
		s.values, r.stack = r.stack, s.values
	}
}

func (r *Runner) addLine() {
	s := &r.staged
	if !appends(r.story.program, r.pc) || len(s.lines) >= save.MaxStaged || value.Size(s.values) > maxStagedSize {
		s.clear()
	}
	s.lines, s.values = append(s.lines, stagedLine{r.pc, int32(len(r.stack))}), append(s.values, r.stack...)
	if r.story.program.Translation != nil {
		s.translations = append(s.translations, stagedTranslation{r.translated(0), r.evaluatedByTranslation()})
	}
}

// onStage returns the earlier lines, unless the moment is at one that replaces them.
func (m *moment) onStage() *staged {
	if m.state == AtLine && !appends(m.program, m.pc) {
		return &staged{}
	}
	return &m.staged
}

// Staged returns the lines from before this stop that are still on the stage,
// the oldest first: the question above choices, or the earlier parts of a line
// that appends. They keep their values through a save, a reload, a rewind and a
// change of language, and have today's wording.
func (r *Runner) Staged() (lines []dialogue.Line) {
	now := r.now()
	now.onStage().each(func(pc int32, values []value.Value, translated stagedTranslation) {
		then := Runner{story: r.story, state: AtLine, pc: pc, stack: values}
		then.record().translation = &translation{speeches: []reworded{translated.reworded}}
		lines = append(lines, then.Line())
	})
	return lines
}

func (w *recorder) staged(m *moment) (lines []save.Line) {
	m.onStage().each(func(pc int32, values []value.Value, translation stagedTranslation) {
		inserts := append(keepInserts(w.program, pc, values), translation.evaluated...)
		lines = append(lines, save.Line{Ref: w.ref(w.program.StmtAt(pc)), Inserts: inserts})
	})
	return lines
}

// restage puts saved lines back on the stage. Play has left them, so one that
// is gone, that fails, or that would now assign, is just left out.
func (r *Runner) restage(way *route, saved *save.Runner) error {
	p, at := way.program, r.pc
	for _, line := range saved.Stage {
		stmt := way.find(line.Ref)
		if stmt == program.None {
			stmt = way.newQuestion(line.Ref, saved)
		}
		if stmt == program.None || p.Stmts[stmt].Kind != program.StmtLine {
			continue
		}
		pc := p.Stmts[stmt].End - 1
		if wouldAssign(p, pc, line.Inserts) {
			continue
		}
		values, err := r.fillInserts(pc, line.Inserts)
		if err != nil && !errors.Is(err, errInterrupted) {
			continue
		}
		if err == nil {
			if r.state, r.pc, r.stack = AtLine, pc, values; p.Translation != nil {
				r.translateStop(line.Inserts)
			}
		}
		if r.state != AtLine { // a function of the game has stopped the runner
			return errInterrupted
		}
		r.keepLine()
		r.state, r.stack = Ready, r.stack[:0]
	}
	r.pc = at
	return nil
}

// newQuestion returns what is now written right before the saved choices, if the line that is gone was.
func (route *route) newQuestion(gone save.Ref, saved *save.Runner) int32 {
	stop, at := route.frames[len(route.frames)-1], saved.At
	if saved.State != save.AtChoices || !stop.found || gone.Outline != at.Outline || gone.Statement+1 != at.Statement {
		return program.None
	}
	return stepBefore(route.program, stop.stmt)
}

// wouldAssign reports whether an expression that is new to the speech at pc holds an assignment.
func wouldAssign(p *program.Program, pc int32, kept []save.Insert) bool {
	return slices.ContainsFunc(p.Inserts(new(p.TemplateAt(pc))), func(code program.Range) bool {
		return slices.ContainsFunc(p.Code[code.Start:code.End], func(in program.Instr) bool { return in.Op == program.OpKeep }) &&
			!slices.ContainsFunc(kept, func(insert save.Insert) bool { return insert.Expression == p.ExpressionOf(code) })
	})
}
