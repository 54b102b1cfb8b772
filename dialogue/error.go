package dialogue

import (
	"fmt"

	"github.com/ebreplique/replique/internal/base/diag"
)

// Code names a kind of mistake, such as "unknown-variable". Codes are stable;
// messages are not.
type Code = diag.Code

// Error is a run-time error in a script, or a refused request.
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
func (e *Error) Error() string {
	text := fmt.Sprintf("%s: %s", e.Code, e.Message)
	switch {
	case e.Line > 0:
		text = fmt.Sprintf("%s:%d: %s", e.File, e.Line, text)
	case e.File != "":
		text = e.File + ": " + text
	}
	if len(e.Diagnostics) > 0 {
		text += "\n" + Report(e.Diagnostics)
	}
	return text
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Diagnostic is one finding about a file: its Severity, Code and Message, at a
// File, Line and Column. String gives it on one line.
type Diagnostic = diag.Diagnostic

// Severity says whether a diagnostic keeps its file from loading.
type Severity = diag.Severity

// The severities. Only an error keeps a script from loading.
const (
	SeverityError   = diag.Error
	SeverityWarning = diag.Warning
	SeverityInfo    = diag.Info
)

// Report returns diagnostics as text, each with its source line and carets.
func Report(diagnostics []Diagnostic) string { return diag.Pretty(diagnostics, false) }
