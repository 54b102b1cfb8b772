package machine

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// Pass holds the passed statements of one node that play is in. Say a save stood at B:
//
//	before the edit    after it
//	>> pay(5)          B: Thanks.
//	B: Thanks.         >> pay(5)
//
// The command has run, and now lies ahead. Play steps over it once.
type Pass struct {
	// Depth is the number of calls that wait while play is in the node.
	Depth int
	// Stmts is ascending. The list is replaced, never changed.
	Stmts []int32
}

// dropPasses forgets those that are used up, and those of calls that have come back.
func (r *Runner) dropPasses() {
	for n := len(r.Passes); n > 0 && (r.Passes[n-1].Depth > len(r.Calls) || len(r.Passes[n-1].Stmts) == 0); n-- {
		r.Passes = r.Passes[:n-1]
	}
}

func startingAt(p *program.Program, stmts []int32, pc int32) (at int, found bool) {
	return slices.BinarySearchFunc(stmts, pc, func(stmt, pc int32) int { return int(p.Stmts[stmt].Start - pc) })
}

// passOver returns the end of the passed statement that starts at pc, or else pc.
// A statement that play can reach only by coming round again is no longer passed.
func (r *Runner) passOver(pc int32) int32 {
	r.dropPasses()
	p, depth := r.Story.Program, len(r.Calls)
	if at, found := startingAt(p, r.Ran, pc); found {
		end := p.Stmts[r.Ran[at]].End
		r.Ran = slices.Concat(r.Ran[:at], r.Ran[at+1:])
		return end
	}
	for depth > 0 && r.Calls[depth-1].Rest != nil {
		depth-- // a picked body plays as if it were written in place of its menu
	}
	for i := len(r.Passes) - 1; i >= 0 && r.Passes[i].Depth >= depth; i-- {
		pass := &r.Passes[i]
		at, found := startingAt(p, pass.Stmts, pc)
		switch in := p.Code[pc]; {
		case found:
			before, end := pass.Stmts[:at], p.Stmts[pass.Stmts[at]].End
			pass.Stmts = pass.Stmts[at+1:]
			if len(before) > 0 {
				pass.Stmts = slices.Concat(before, pass.Stmts)
			}
			return end
		case in.Op == program.OpJump && in.C <= pc: // a loop starts its next turn
			pass.Stmts = pass.Stmts[at:]
		case in.Op == program.OpEnter, (in.Op == program.OpGoto || in.Op == program.OpGotoNamed) && !in.Alt():
			pass.Stmts = nil
		}
	}
	return pc
}
