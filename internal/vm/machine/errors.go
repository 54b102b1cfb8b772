package machine

import (
	"errors"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// ErrInterrupted ends a move during which the host stopped the runner. No game sees it.
var ErrInterrupted = errors.New("interrupted")

// Fail ends the dialogue, unless err is nil, and returns err with its code and place.
func (r *Runner) Fail(err error) error {
	if err == nil {
		return nil
	}
	return r.fail(err)
}

func (r *Runner) fail(err error) error {
	if errors.Is(err, ErrInterrupted) {
		return nil
	}
	r.Empty(Idle)
	failure := Coded(err)
	file, _, line := program.OriginAt(r.Story.Program, r.PC).Position()
	if failure.File == "" {
		failure.File = file
	}
	if failure.Line == 0 {
		failure.Line = line
	}
	return failure
}

// Coded returns a fresh error for err. One with no code of its own is the game's.
func Coded(err error) *diag.Failure {
	if failure, ok := errors.AsType[*diag.Failure](err); ok {
		return new(*failure)
	}
	if fault, ok := errors.AsType[*value.Fault](err); ok {
		return &diag.Failure{Code: fault.Code, Message: fault.Message}
	}
	return &diag.Failure{Code: "function-failed", Message: err.Error(), Err: err}
}

// Refuse returns the error for a request that changes nothing.
func (r *Runner) Refuse(code diag.Code, message string) error {
	refusal := &diag.Failure{Code: code, Message: message, File: r.File}
	if r.Running() {
		refusal.File, _, refusal.Line = program.OriginAt(r.Story.Program, r.PC).Position()
	}
	return refusal
}

// refuseAnswer says why the runner does not take the answer that it was given.
func (r *Runner) refuseAnswer() error {
	switch r.State {
	case Idle, Finished:
		return r.Refuse("not-running", "no dialogue is playing; start one first")
	case Stepping:
		return r.Refuse("wrong-answer", "the dialogue is between two stops; answer once the callback has returned")
	case AtChoices:
		return r.Refuse("wrong-answer", "the dialogue waits for a choice; select one")
	}
	return r.Refuse("wrong-answer", "the dialogue waits at a "+r.State.String()+", not for a choice; advance it")
}

// BrokenScript returns the error for a request that needs a script with errors.
func BrokenScript(file, message string, errs []diag.Diagnostic) error {
	return &diag.Failure{Code: "broken-script", Message: message, File: file, Diagnostics: errs}
}
