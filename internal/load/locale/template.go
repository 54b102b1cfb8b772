package locale

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/state/align"
)

// speakerContext is the msgctxt of speakers' names.
const speakerContext = "speaker"

// How the notes of story.pot begin. The first three are read back, and must never change.
const (
	speakerNote = "Speaker: "
	lineNote    = "Line in "
	choiceNote  = "Choice in "
	beforeNote  = "Before: "
	afterNote   = "After: "
)

// record is what story.pot has of a line. File is empty if its notes are gone.
type record struct {
	align.Line
	id      string
	removed bool
}

func (l *Line) recorded() align.Line {
	return align.Line{File: l.File, Node: l.Node, Choice: l.Choice, Speaker: oneLine(l.Speaker), Text: l.Source, Pinned: l.ID}
}

func readRecords(name string, data []byte) (records []record, errors []diag.Diagnostic) {
	file, errors := source.Decode(name, data)
	if len(errors) > 0 {
		return nil, errors
	}
	report := &source.Report{File: file}
	records = make([]record, 0, file.Lines()/8)
	for e := range po.Scan(report) {
		if e.Context == "" || e.Context == speakerContext {
			continue
		}
		r := record{Line: align.Line{Text: e.Source}, id: e.Context, removed: e.Obsolete}
		for _, note := range e.Notes {
			r.readNote(note)
		}
		records = append(records, r)
	}
	return records, report.Diagnostics
}

func (r *record) readNote(note string) {
	if speaker, found := strings.CutPrefix(note, speakerNote); found {
		r.Speaker = speaker
		return
	}
	place, isLine := strings.CutPrefix(note, lineNote)
	place, isChoice := strings.CutPrefix(place, choiceNote)
	if at := strings.LastIndexByte(place, '#'); at >= 0 && (isLine || isChoice) {
		r.File, r.Node, r.Choice = place[:at], place[at+1:], isChoice
	}
}

func (r *record) entry() *po.Entry {
	e := &po.Entry{Original: po.Original{Key: po.Key{Context: r.id, Source: r.Text}}, Obsolete: r.removed, Notes: make([]string, 0, 4)}
	if r.Speaker != "" {
		e.Notes = append(e.Notes, speakerNote+r.Speaker)
	}
	switch place := oneLine(r.File + "#" + r.Node); {
	case r.File == "":
	case r.Choice:
		e.Notes = append(e.Notes, choiceNote+place)
	default:
		e.Notes = append(e.Notes, lineNote+place)
	}
	return e
}

// oneLine makes a text fit for a comment.
func oneLine(text string) string {
	const longest = 400
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		text = strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
	}
	return strings.TrimSpace(text)
}

// template returns today's story.pot: the header, the speakers, the lines, and
// the records of those removed, so that their ids are never given again.
func (l *Locale) template(old []record) []*po.Entry {
	entries := []*po.Entry{{Text: "Project-Id-Version: story\nMIME-Version: 1.0\nContent-Type: " + contentType +
		"\nContent-Transfer-Encoding: 8bit\nX-Source-Language: " + gettextName(l.base.Language) + "\n"}}
	keys := map[po.Key]bool{}
	for _, speaker := range l.speakers() {
		key := nameKey(speaker)
		entries, keys[key] = append(entries, &po.Entry{Original: po.Original{Key: key}, Notes: []string{"The name of a speaker."}}), true
	}
	lines := slices.DeleteFunc(Lines(l.base), func(line Line) bool { return line.Source == "" })
	listed := make(map[string]bool, len(lines))
	for i := range lines {
		line := &lines[i]
		if listed[line.ID] || keys[line.key()] {
			continue
		}
		e := (&record{Line: line.recorded(), id: line.ID}).entry()
		e.Notes = append(append(e.Notes, l.hints(line)...), surroundings(lines, i)...)
		e.References = []string{reference(line)}
		entries, listed[line.ID] = append(entries, e), true
	}
	for _, r := range old {
		if r.removed = true; !listed[r.id] {
			entries, listed[r.id] = append(entries, r.entry()), true
		}
	}
	return entries
}

func (l *Line) key() po.Key { return po.Key{Context: l.ID, Source: l.Source} }

func nameKey(speaker string) po.Key {
	return po.Key{Context: speakerContext, Source: tree.Compose([]tree.Part{{Plain: speaker}}, nil).Source}
}

// In a reference, gettext puts these around a file's name that has spaces.
const openName, closeName = '\u2068', '\u2069'

func reference(line *Line) string {
	file := oneLine(line.File)
	if strings.Contains(file, " ") {
		file = string(openName) + file + string(closeName)
	}
	return file + ":" + strconv.Itoa(line.Line)
}

func surroundings(lines []Line, i int) (notes []string) {
	for side, j := range [...]int{i - 1, i + 1} {
		if j < 0 || j == len(lines) || lines[j].File != lines[i].File || lines[j].Node != lines[i].Node {
			continue
		}
		note, other := [...]string{beforeNote, afterNote}[side], &lines[j]
		if other.Choice {
			note += "-> "
		}
		if other.Speaker != "" {
			note += other.Speaker + ": "
		}
		notes = append(notes, oneLine(note+other.Source))
	}
	return notes
}

// hints tells a translator what a text does not: its tags, and what its numbered values are made from.
func (l *Locale) hints(line *Line) (notes []string) {
	p := l.base
	template := p.TemplateAt(line.PC)
	var tags []string
	for name, value := range template.Extra.Tags.All() {
		if name != "id" {
			tags = append(tags, strings.TrimSuffix("#"+name+":"+value, ":"))
		}
	}
	if len(tags) > 0 {
		notes = append(notes, oneLine("Tags: "+strings.Join(tags, " ")))
	}
	if template.Extra.Append {
		notes = append(notes, "This goes on from the text before it.")
	}
	if source.KindOf(line.File) == source.Replique {
		return notes
	}
	for i, code := range p.Inserts(&program.Template{Parts: template.Parts, Extra: program.Bare}) {
		if names := namesIn(p, code); len(names) > 0 {
			notes = append(notes, oneLine("[$_"+strconv.Itoa(i+1)+"] comes from "+strings.Join(names, ", ")))
		}
	}
	return notes
}

// namesIn returns the variables, keys and functions that some code reads.
func namesIn(p *program.Program, code program.Range) (names []string) {
	for _, in := range p.Code[code.Start:code.End] {
		for i, operand := range [...]int32{in.B, in.C} {
			switch role := program.Formats[in.Op][i+1]; {
			case role == program.CalleeIndex:
				names = append(names, p.Callees[operand].Name+"()")
			case role != program.Operand:
			case operand >= program.Temps:
				names = append(names, p.Variables[operand-program.Temps].Name)
			case operand < 0 && (in.Op == program.OpQuery || in.Op == program.OpField):
				names = append(names, p.Constants[^operand].String())
			}
		}
	}
	return slices.Compact(names)
}
