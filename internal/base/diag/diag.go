// Package diag describes what is wrong with a file, and where.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Code names a kind of mistake, such as "jump-unknown-node". Codes are stable;
// messages are not.
type Code string

// Severity says whether a diagnostic keeps its file from loading.
type Severity string

// The severities. Only an error keeps a script from loading.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Place is a stretch of one line of a file.
type Place struct {
	File string
	// Line and Column count from 1, and Column and Length count characters.
	Line, Column, Length int
	// SourceLine is the text of the line, where it is known.
	SourceLine string
}

// Note points at a second place that explains a diagnostic.
type Note struct {
	Place
	Message string
}

// Diagnostic is one finding about a file.
type Diagnostic struct {
	Place
	Severity Severity
	Code     Code
	Message  string
	// Replacement, if not empty, is the likely right text for the place.
	Replacement string
	Related     []Note
}

// String returns the short form: path:line:column: severity[code]: message.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d:%d: %s[%s]: %s", d.File, d.Line, d.Column, d.Severity, d.Code, d.Message)
}

// Sort orders diagnostics by file, line and column.
func Sort(list []Diagnostic) {
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
}

// Count returns how many of the diagnostics have this severity.
func Count(list []Diagnostic, severity Severity) (n int) {
	for i := range list {
		if list[i].Severity == severity {
			n++
		}
	}
	return n
}

// Errors returns the diagnostics that are errors.
func Errors(list []Diagnostic) (errors []Diagnostic) {
	for i := range list {
		if list[i].Severity == Error {
			errors = append(errors, list[i])
		}
	}
	return errors
}

// Detach gives diagnostics their own copies of the lines that they quote. A game
// keeps its warnings, and a slice of a file's text would keep all of it in memory.
func Detach(list []Diagnostic) []Diagnostic {
	var last string
	own := func(place *Place) {
		if place.SourceLine != last {
			last = strings.Clone(place.SourceLine)
		}
		place.SourceLine = last
	}
	for i := range list {
		d := &list[i]
		own(&d.Place)
		d.Replacement = strings.Clone(d.Replacement)
		for j := range d.Related {
			own(&d.Related[j].Place)
		}
	}
	return list
}
