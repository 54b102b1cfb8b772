package dialogue

import "github.com/ebreplique/replique/internal/base/diag"

// Error is a run-time error in a script, or a refused request.
//
//	if failure, ok := errors.AsType[*dialogue.Error](err); ok && failure.Code == dialogue.CodeInvalidSave {
//		showDamagedSlot()
//	}
type Error struct {
	Code    Code
	Message string
	// File and Line, from 1, are set where they are known.
	File string
	Line int
	// Diagnostics holds the errors of a script that did not load.
	Diagnostics []Diagnostic
	// Err is what a function of the game returned, if that is the cause.
	Err error
}

// Error returns "file:line: code: message", then any diagnostics in full.
func (e *Error) Error() string { return e.failure().Error() }

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// As lets [errors.As] give e to this module's own code, so that an Error which
// a game returns from a callback keeps its code. Games need not call it.
func (e *Error) As(target any) bool {
	own, ok := target.(**diag.Failure)
	if ok {
		*own = e.failure()
	}
	return ok
}

func (e *Error) failure() *diag.Failure {
	return &diag.Failure{Code: diag.Code(e.Code), Message: e.Message, File: e.File, Line: e.Line, Diagnostics: findingsOf(e.Diagnostics), Err: e.Err}
}
