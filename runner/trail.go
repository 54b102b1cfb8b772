package runner

import (
	"math/rand/v2"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
)

// effect is what a draw, or an assignment inside an expression, is about to change.
type effect struct {
	pc int32
	// slot is 0 for a draw.
	slot   int32
	budget int
	random rand.PCG
	old    value.Value
}

// leaveTrail notes a side effect, so that a save taken later in the statement can take it back.
func (r *Runner) leaveTrail(slot int32) {
	records := r.record()
	if n := len(records.trail); n > 0 {
		switch last := &records.trail[n-1]; {
		case last.pc == r.pc && last.budget == r.budget && slot == 0:
			return // one call that draws again
		case last.pc >= r.pc:
			records.trail = records.trail[:0]
		}
	}
	records.trail = append(records.trail, effect{r.pc, slot, r.budget, r.random, r.lookUp(slot)})
}

// stepAt returns the step of a block whose own code holds pc: for a header, the whole chain, group or pick.
func stepAt(p *program.Program, pc int32) int32 {
	stmt := p.StmtAt(pc)
	if stmt != program.None && align.IsArm(p.Stmts[stmt].Kind) {
		return p.Stmts[stmt].Parent
	}
	return stmt
}

// effectsSoFar returns the side effects of the statement that the runner is in the middle of, the latest first.
func (r *Runner) effectsSoFar() (effects []effect) {
	if r.records == nil {
		return nil
	}
	p := r.story.program
	stmt, pc, budget := stepAt(p, r.pc), r.pc, r.budget
	for _, e := range slices.Backward(r.records.trail) {
		// More steps than the way between them holds mean an earlier turn of a loop.
		if e.pc > pc || stepAt(p, e.pc) != stmt || e.budget-budget > r.story.stepsBetween(e.pc, pc, stmt) {
			break
		}
		effects, pc, budget = append(effects, e), e.pc, e.budget
	}
	return effects
}

// stepsBetween counts the steps that a statement's own code takes after one instruction, up to another.
func (s *Story) stepsBetween(from, to, stmt int32) (steps int) {
	for pc := from + 1; pc <= to; pc++ {
		switch in := s.program.Code[pc]; {
		case stepAt(s.program, pc) != stmt:
		case in.Op == program.OpJumpIfSpent && !in.Alt() && s.cells[in.B] != 0:
			pc = in.C - 1
		default:
			steps += int(in.Flags & program.Step)
		}
	}
	return steps
}
