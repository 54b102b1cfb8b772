package machine

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// resting is where a runner stands while [Runner.Evaluate] borrows it outside a move.
type resting struct {
	set    bool
	state  State
	height int
}

// Now returns the runner's position, whose slices it shares. A runner that only
// evaluates something at a stop is still at that stop.
func (r *Runner) Now() Position {
	now := r.Position
	if r.resting.set && r.State == Stepping {
		now.State, now.Stack = r.resting.state, r.Stack[:r.resting.height]
	}
	return now
}

// Evaluate runs the code of one insert, at a stop or from a builtin, and
// leaves the runner where it was. The error, if any, has no place yet.
func (r *Runner) Evaluate(code program.Range) (result value.Value, err error) {
	state, height, temps := r.State, len(r.Stack), [program.Temps]value.Value(r.frame)
	if state != Stepping {
		defer func(budget int) { r.budget, r.resting = budget, resting{} }(r.budget)
		r.budget = r.Story.options.StepLimit
		r.resting = resting{true, state, height}
	}
	r.State = Stepping
	r.nested++
	err = r.run(code.Start, r.Story.Program.Code[:code.End], false)
	if r.nested == 0 { // a function of the game has stopped the runner
		return result, ErrInterrupted
	}
	if err == nil {
		result = r.Stack[height]
	}
	r.nested--
	r.State, r.Stack = state, r.Stack[:height]
	copy(r.frame, temps[:])
	return result, err
}

// Evaluating reports whether a call of Evaluate is in progress.
func (r *Runner) Evaluating() bool { return r.nested > 0 }

// Guard does work that calls Evaluate. If the game panics in there, the runner's dialogue stays as it was.
func (r *Runner) Guard(work func()) {
	state, nested, height := r.State, r.nested, len(r.Stack)
	outer := r.home
	defer func() {
		if r.nested > nested {
			r.State, r.nested, r.Stack, r.home = state, nested, r.Stack[:height], outer
		}
	}()
	work()
}

// Replay runs a stretch of one statement again after a load, to its stop or
// else until the runner is [Ready] at its end. It puts the generator back.
func (r *Runner) Replay(start, end int32) error {
	random := r.Random
	r.State = Stepping
	err := r.run(start, r.Story.Program.Code[:end], false)
	r.Random = random
	switch {
	case err != nil:
	case !r.Running():
		return ErrInterrupted
	case r.State == Stepping:
		r.State = Ready
	}
	return err
}

// Test replays the part of a choice that comes before its text. It returns an
// offer that says only whether the choice is available, and with what time limit.
func (r *Runner) Test(choice int32) (Offer, error) {
	p := r.Story.Program
	start, offer := p.Stmts[choice].Start, p.Stmts[choice].Stop
	end := start
	for pc := start; pc < offer; pc++ {
		if op := p.Code[pc].Op; op == program.OpUnavailable || op == program.OpCarry {
			end = pc + 1
		}
	}
	if end == start {
		return Offer{PC: offer, Available: true}, nil
	}
	err := r.Replay(start, end)
	tested := Offer{PC: offer, Available: r.offering.unavailable != offer, With: r.offering.with}
	r.offering.unavailable, r.offering.with = 0, value.Value{}
	return tested, err
}

// OfferItems replays the header of a choice that stands for each item of a list, and returns its offers.
func (r *Runner) OfferItems(choice int32) ([]Offer, error) {
	stmt, pending, values, size := &r.Story.Program.Stmts[choice], r.Pending, r.values, r.offering.size
	r.Pending, r.values, r.offering.size = nil, nil, 0
	err := r.Replay(stmt.Start, stmt.Stop+1)
	offers := r.Pending
	if r.Running() {
		r.Pending, r.values, r.offering.size = pending, values, size
	}
	return offers, err
}
