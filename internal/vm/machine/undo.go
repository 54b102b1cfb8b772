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

	pc int32
}

// logUndo is called before a draw, with 0, or before such an assignment.
func (r *Runner) logUndo(slot int32) {
	if n := len(r.undoLog); n > 0 && slot == 0 && r.undoLog[n-1].pc == r.PC {
		return // one call that draws again
	}
	r.undoLog = append(r.undoLog, Undo{r.Random, slot, r.LookUp(slot), r.PC})
}

// jump returns to. A jump back empties the undo log, so that a statement in a loop does not find its last turn there.
func (r *Runner) jump(from, to int32) int32 {
	if to < from {
		r.undoLog = r.undoLog[:0]
	}
	return to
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
	for _, undo := range slices.Backward(r.undoLog) {
		if StatementAt(p, undo.pc) == StatementAt(p, r.PC) {
			undos = append(undos, undo)
		}
	}
	return undos
}
