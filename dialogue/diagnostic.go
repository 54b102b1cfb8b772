package dialogue

import "github.com/ebreplique/replique/internal/base/diag"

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

// Severity says whether a diagnostic keeps its file from loading.
type Severity string

// The severities. Only an error keeps a script from loading.
const (
	SeverityError   = Severity(diag.Error)
	SeverityWarning = Severity(diag.Warning)
	SeverityInfo    = Severity(diag.Info)
)

// String returns the short form: path:line:column: severity[code]: message.
func (d Diagnostic) String() string { return findingsOf([]Diagnostic{d})[0].String() }

// Report returns diagnostics as text, each with its source line and carets.
func Report(diagnostics []Diagnostic) string { return diag.Pretty(findingsOf(diagnostics), false) }

// diagnosticsOf gives the loader's findings their public type, and findingsOf does the reverse.
func diagnosticsOf(findings []diag.Diagnostic) (list []Diagnostic) {
	for _, f := range findings {
		d := Diagnostic{Place(f.Place), Severity(f.Severity), Code(f.Code), f.Message, f.Replacement, nil}
		for _, note := range f.Related {
			d.Related = append(d.Related, Note{Place(note.Place), note.Message})
		}
		list = append(list, d)
	}
	return list
}

func findingsOf(list []Diagnostic) (findings []diag.Diagnostic) {
	for _, d := range list {
		f := diag.Diagnostic{Place: diag.Place(d.Place), Severity: diag.Severity(d.Severity), Code: diag.Code(d.Code), Message: d.Message, Replacement: d.Replacement}
		for _, note := range d.Related {
			f.Related = append(f.Related, diag.Note{Place: diag.Place(note.Place), Message: note.Message})
		}
		findings = append(findings, f)
	}
	return findings
}
