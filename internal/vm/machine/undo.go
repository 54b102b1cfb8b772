package machine

import (
	"math/rand/v2"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
)

// Undo is what a draw, or an assignment inside an expression, was about to change.
//
// A game may save from inside a function, in the middle of a statement:
//
//	[let $loot = random(1, 6) + autosave()]
//
// The save stands before the statement, which runs again after a load. So it
// must hold the generator as it was before the draw.
type Undo struct {
	Random rand.PCG
	// Slot is the variable that held Old, or 0 for a draw.
	Slot int32
	Old  value.Value

	pc     int32
	budget int
}

// logUndo is called before a draw, with 0, or before such an assignment. The
// log is in the order of the code, so a jump back starts it afresh.
func (r *Runner) logUndo(slot int32) {
	if n := len(r.undoLog); n > 0 {
		switch last := &r.undoLog[n-1]; {
		case last.pc == r.PC && last.budget == r.budget && slot == 0:
			return // one call that draws again
		case last.pc >= r.PC:
			r.undoLog = r.undoLog[:0]
		}
	}
	r.undoLog = append(r.undoLog, Undo{r.Random, slot, r.LookUp(slot), r.PC, r.budget})
}

// StatementAt returns the statement whose own code holds pc. The condition of a
// branch, a choice or an option counts as that of its whole if, group or pick.
func StatementAt(p *program.Program, pc int32) int32 {
	stmt := p.StmtAt(pc)
	if stmt != program.None && align.IsArm(p.Stmts[stmt].Kind) {
		return p.Stmts[stmt].Parent
	}
	return stmt
}

// StatementSoFar returns what takes back the statement that the runner is in the middle of, the latest first.
func (r *Runner) StatementSoFar() (undos []Undo) {
	p := r.Story.Program
	stmt, pc, budget := StatementAt(p, r.PC), r.PC, r.budget
	for _, e := range slices.Backward(r.undoLog) {
		// If more steps were taken since than the code in between has, the entry is from an earlier turn of a loop.
		if e.pc > pc || StatementAt(p, e.pc) != stmt || e.budget-budget > r.Story.stepsBetween(e.pc, pc, stmt) {
			break
		}
		undos = append(undos, e)
		pc, budget = e.pc, e.budget
	}
	return undos
}

// stepsBetween counts the steps that a statement's own code takes after one instruction, up to another.
func (s *Story) stepsBetween(from, to, stmt int32) (steps int) {
	for pc := from + 1; pc <= to; pc++ {
		switch in := s.Program.Code[pc]; {
		case StatementAt(s.Program, pc) != stmt:
		case in.Op == program.OpJumpIfSpent && !in.Alt() && s.Cells[in.B] != 0:
			pc = in.C - 1
		default:
			steps += int(in.Flags & program.Step)
		}
	}
	return steps
}
