package runner

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/probe"
)

// records is what a runner keeps for saves and for rewinding. Most have none.
type records struct {
	// trail holds the last side effects of this move, in the order of their code.
	trail []effect
	// passes holds what a load has left to pass over, the outermost first.
	passes []pass
	// strays lists, ascending, what has already run and has been moved to another node that
	// play is heading for. Each is passed over once. The list never changes.
	strays []int32
	// trace, while set, sees each instruction first, and returns the one to run or [program.None] to stop.
	trace   func(pc int32) int32
	history *history
	resting resting
	// driver is set while the story is explored, and steer is then the trace of every move.
	driver probe.Driver
	steer  func(pc int32) int32
	// resumption tells how the last load or reload went.
	resumption *Resumption
	// translation is set once the runner has stopped in a translated story.
	translation *translation
}

// resting is where a runner really stands while it evaluates something outside a move.
type resting struct {
	set    bool
	state  State
	height int
}

func (r *Runner) record() *records {
	if r.records == nil {
		r.records = &records{}
	}
	return r.records
}

// pass lists, ascending, statements that have already run and that an edit has
// put ahead of play, while this many calls wait. The list never changes.
type pass struct {
	depth int
	stmts []int32
}

// runRecorded is run, for a runner with records.
func (r *Runner) runRecorded(pc int32) error {
	records := r.records
	records.trail = records.trail[:0]
	if records.history != nil {
		defer r.endStep()
	}
	if records.driver != nil {
		return r.runTraced(pc, records.steer)
	}
	if len(records.passes)+len(records.strays) == 0 {
		return r.run(pc, program.None)
	}
	err := r.runTraced(pc, r.passOver)
	r.dropPasses()
	return err
}

// forget ends what records hold of a dialogue.
func (r *Runner) forget() {
	r.records.passes, r.records.strays = nil, nil
	if r.records.history != nil {
		r.endStep()
		r.records.history.clear()
	}
}

// runTraced runs on a budget below 0, which makes run call [Runner.overBudget]
// at each instruction. So tracing costs other runners nothing.
func (r *Runner) runTraced(pc int32, trace func(pc int32) int32) error {
	records := r.record()
	records.trace, r.budget = trace, -1
	defer func() { records.trace, r.budget = nil, r.budget+1+r.story.options.StepLimit }()
	return r.run(pc, program.None)
}

// overBudget returns the instruction to run in place of the one at pc, or [program.None].
func (r *Runner) overBudget(pc int32, budget int) (int32, error) {
	limit := r.story.options.StepLimit
	switch {
	case r.records == nil || r.records.trace == nil || ^budget > limit:
		r.reach(pc)
		return program.None, value.Faultf("step-limit",
			"the script took %d steps without a line, a choice or a command; look for a loop that never ends", limit)
	case r.nested > 0:
		return pc, nil
	}
	return r.records.trace(pc), nil
}

// dropPasses forgets those of calls that have come back.
func (r *Runner) dropPasses() {
	passes := r.records.passes
	for len(passes) > 0 && (passes[len(passes)-1].depth > len(r.calls) || len(passes[len(passes)-1].stmts) == 0) {
		passes = passes[:len(passes)-1]
	}
	r.records.passes = passes
}

func startingAt(p *program.Program, stmts []int32, pc int32) (at int, found bool) {
	return slices.BinarySearchFunc(stmts, pc, func(stmt, pc int32) int { return int(p.Stmts[stmt].Start - pc) })
}

// passOver steps over a listed statement, once. What play can only reach by coming round again leaves the list.
func (r *Runner) passOver(pc int32) int32 {
	r.dropPasses()
	p, depth, strays := r.story.program, len(r.calls), r.records.strays
	if at, found := startingAt(p, strays, pc); found {
		r.records.strays = slices.Concat(strays[:at], strays[at+1:])
		return p.Stmts[strays[at]].End
	}
	for depth > 0 && r.calls[depth-1].rest != nil {
		depth-- // a picked body plays as if it were written in place of its menu
	}
	for i := len(r.records.passes) - 1; i >= 0 && r.records.passes[i].depth >= depth; i-- {
		stmts := &r.records.passes[i].stmts
		at, found := startingAt(p, *stmts, pc)
		switch in := p.Code[pc]; {
		case found:
			before, end := (*stmts)[:at], p.Stmts[(*stmts)[at]].End
			if *stmts = (*stmts)[at+1:]; len(before) > 0 {
				*stmts = slices.Concat(before, *stmts)
			}
			return end
		case in.Op == program.OpJump && in.C <= pc:
			*stmts = (*stmts)[at:]
		case in.Op == program.OpEnter, (in.Op == program.OpGoto || in.Op == program.OpGotoNamed) && !in.Alt():
			*stmts = nil
		}
	}
	return pc
}
