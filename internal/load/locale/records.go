package locale

import (
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/state/align"
)

// How the notes of story.pot that are read back begin. They must never change.
const (
	SpeakerNote = "Speaker: "
	LineNote    = "Line in "
	ChoiceNote  = "Choice in "
	RenamedNote = "Renamed to: "
)

// Record is what story.pot has of a line. File is empty if its notes are gone.
type Record struct {
	align.Line
	ID string
	// Removed says that the line is gone from the scripts.
	Removed bool
	// Theirs says that it is from the second version of a file with conflicts.
	Theirs bool
}

// Template is what story.pot holds.
type Template struct {
	Records []Record
	// Errors may tell of a conflict, whose two sides are both in Records.
	Errors  []diag.Diagnostic
	renamed map[string]string
	// names holds the keys of the speakers and the terms.
	names []po.Key
}

// Recorded returns what story.pot keeps of a line, to find it again after an edit.
func (l *Line) Recorded() align.Line {
	return align.Line{File: l.File, Node: l.Node, Choice: l.Choice, Speaker: OneLine(l.Speaker), Text: l.Source, Pinned: l.ID}
}

// ReadTemplate reads story.pot.
func (l *Locale) ReadTemplate() Template {
	c := l.open(TemplateName)
	t := Template{Records: make([]Record, 0, c.File.Lines()/8), renamed: map[string]string{}}
	for i, report := range c.Sides() {
		for e := range po.Scan(report) {
			r := recordOf(e)
			r.Theirs = i > 0
			switch {
			case e.Context != "" && (r.File != "" || !IsNameContext(e.Context)):
				t.Records = append(t.Records, r)
			case e.Context != "":
				t.names = append(t.names, e.Key)
			case len(e.Notes) > 0 && strings.HasPrefix(e.Notes[0], RenamedNote):
				t.renamed[strings.Clone(e.Source)] = strings.Clone(e.Notes[0][len(RenamedNote):])
			}
		}
		t.Errors = append(t.Errors, diag.Detach(report.Diagnostics)...)
	}
	return t
}

func recordOf(e *po.Entry) Record {
	r := Record{Line: align.Line{Text: e.Source}, ID: e.Context, Removed: e.Obsolete}
	for _, note := range e.Notes {
		r.readNote(note)
	}
	return r
}

func (r *Record) readNote(note string) {
	if speaker, found := strings.CutPrefix(note, SpeakerNote); found {
		r.Speaker = speaker
		return
	}
	place, isLine := strings.CutPrefix(note, LineNote)
	place, isChoice := strings.CutPrefix(place, ChoiceNote)
	if at := strings.LastIndexByte(place, '#'); at >= 0 && (isLine || isChoice) {
		r.File, r.Node, r.Choice = place[:at], place[at+1:], isChoice
	}
}

// OneLine makes a text fit for a comment.
func OneLine(text string) string {
	const longest = 400
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		text = strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
	}
	return strings.TrimSpace(text)
}
