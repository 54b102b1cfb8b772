package diag

import "fmt"

// Failure is an error with a code: a script that failed, or a refused request.
// Games meet it as a dialogue.Error.
type Failure struct {
	Code    Code
	Message string
	// File and Line, from 1, are set where they are known.
	File string
	Line int
	// Diagnostics holds the errors of a file that did not load.
	Diagnostics []Diagnostic
	// Err is the cause, if that is another error.
	Err error
}

// Error returns "file:line: code: message", then any diagnostics in full.
func (f *Failure) Error() string {
	text := fmt.Sprintf("%s: %s", f.Code, f.Message)
	switch {
	case f.Line > 0:
		text = fmt.Sprintf("%s:%d: %s", f.File, f.Line, text)
	case f.File != "":
		text = f.File + ": " + text
	}
	if len(f.Diagnostics) > 0 {
		text += "\n" + Pretty(f.Diagnostics, false)
	}
	return text
}

// Unwrap returns f.Err.
func (f *Failure) Unwrap() error { return f.Err }
