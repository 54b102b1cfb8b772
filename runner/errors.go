package runner

import (
	"errors"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// errInterrupted ends a step during which the host stopped the runner.
var errInterrupted = errors.New("interrupted")

// fail ends the dialogue, and returns err with its code and place.
func (r *Runner) fail(err error) error {
	if errors.Is(err, errInterrupted) {
		return nil
	}
	r.halt(Idle)
	failure := coded(err)
	file, _, line := program.OriginAt(r.story.program, r.pc).Position()
	if failure.File == "" {
		failure.File = file
	}
	if failure.Line == 0 {
		failure.Line = line
	}
	return failure
}

// coded returns a fresh error for err. One with no code of its own is the game's.
func coded(err error) *dialogue.Error {
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		return new(*failure)
	}
	if fault, ok := errors.AsType[*value.Fault](err); ok {
		return &dialogue.Error{Code: dialogue.Code(fault.Code), Message: fault.Message}
	}
	return &dialogue.Error{Code: "function-failed", Message: err.Error(), Err: err}
}

func (r *Runner) refuse(code dialogue.Code, message string) error {
	refusal := &dialogue.Error{Code: code, Message: message, File: r.file}
	if r.Running() {
		refusal.File, _, refusal.Line = program.OriginAt(r.story.program, r.pc).Position()
	}
	return refusal
}

// refuseAnswer says why the runner does not take the answer that it was given.
func (r *Runner) refuseAnswer() error {
	switch r.state {
	case Idle, Finished:
		return r.refuse("not-running", "no dialogue is playing; start one first")
	case Stepping:
		return r.refuse("wrong-answer", "the dialogue is between two stops; answer once the callback has returned")
	case AtChoices:
		return r.refuse("wrong-answer", "the dialogue waits for a choice; select one")
	}
	return r.refuse("wrong-answer", "the dialogue waits at a "+r.state.String()+", not for a choice; advance it")
}
