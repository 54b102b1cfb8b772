package locale

import (
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/state/align"
)

// SpeakerContext is the msgctxt of speakers' names.
const SpeakerContext = "speaker"

// How the notes of story.pot that are read back begin. They must never change.
const (
	SpeakerNote = "Speaker: "
	LineNote    = "Line in "
	ChoiceNote  = "Choice in "
)

// Record is what story.pot has of a line. File is empty if its notes are gone.
type Record struct {
	align.Line
	ID string
	// Removed says that the line is gone from the scripts.
	Removed bool
}

// Recorded returns what story.pot keeps of a line, to find it again after an edit.
func (l *Line) Recorded() align.Line {
	return align.Line{File: l.File, Node: l.Node, Choice: l.Choice, Speaker: OneLine(l.Speaker), Text: l.Source, Pinned: l.ID}
}

func readRecords(name string, data []byte) (records []Record, errors []diag.Diagnostic) {
	file, errors := source.Decode(name, data)
	if len(errors) > 0 {
		return nil, errors
	}
	report := &source.Report{File: file}
	records = make([]Record, 0, file.Lines()/8)
	for e := range po.Scan(report) {
		if e.Context == "" || e.Context == SpeakerContext {
			continue
		}
		r := Record{Line: align.Line{Text: e.Source}, ID: e.Context, Removed: e.Obsolete}
		for _, note := range e.Notes {
			r.readNote(note)
		}
		records = append(records, r)
	}
	return records, report.Diagnostics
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

// NameKey returns the key of the entry that translates a speaker's name.
func NameKey(speaker string) po.Key {
	return po.Key{Context: SpeakerContext, Source: tree.Compose([]tree.Part{{Plain: speaker}}, nil).Source}
}
