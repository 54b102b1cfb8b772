package translation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
)

// newTemplate returns today's story.pot: the header, the speakers, the lines, and
// the records of those removed, so that their ids are never given again.
func newTemplate(l *locale.Locale, old []locale.Record) []*po.Entry {
	entries := []*po.Entry{{Text: "Project-Id-Version: story\nMIME-Version: 1.0\nContent-Type: " + contentType +
		"\nContent-Transfer-Encoding: 8bit\nX-Source-Language: " + locale.GettextName(l.Base.Language) + "\n"}}
	keys := map[po.Key]bool{}
	for _, speaker := range l.Speakers() {
		key := locale.NameKey(speaker)
		entries = append(entries, &po.Entry{Original: po.Original{Key: key}, Notes: []string{"The name of a speaker."}})
		keys[key] = true
	}
	lines := slices.DeleteFunc(locale.Lines(l.Base), func(line locale.Line) bool { return line.Source == "" })
	listed := make(map[string]bool, len(lines))
	for i := range lines {
		line := &lines[i]
		if listed[line.ID] || keys[po.Key{Context: line.ID, Source: line.Source}] {
			continue
		}
		e := entryOf(locale.Record{Line: line.Recorded(), ID: line.ID})
		e.Notes = append(append(e.Notes, hints(l.Base, line)...), surroundings(lines, i)...)
		e.References = []string{reference(line)}
		entries = append(entries, e)
		listed[line.ID] = true
	}
	for _, r := range old {
		if !listed[r.ID] {
			r.Removed = true
			entries = append(entries, entryOf(r))
			listed[r.ID] = true
		}
	}
	return entries
}

func entryOf(r locale.Record) *po.Entry {
	e := &po.Entry{Original: po.Original{Key: po.Key{Context: r.ID, Source: r.Text}}, Obsolete: r.Removed, Notes: make([]string, 0, 4)}
	if r.Speaker != "" {
		e.Notes = append(e.Notes, locale.SpeakerNote+r.Speaker)
	}
	switch place := locale.OneLine(r.File + "#" + r.Node); {
	case r.File == "":
	case r.Choice:
		e.Notes = append(e.Notes, locale.ChoiceNote+place)
	default:
		e.Notes = append(e.Notes, locale.LineNote+place)
	}
	return e
}

// In a reference, gettext puts these around a file's name that has spaces.
const openName, closeName = '\u2068', '\u2069'

func reference(line *locale.Line) string {
	file := locale.OneLine(line.File)
	if strings.Contains(file, " ") {
		file = string(openName) + file + string(closeName)
	}
	return file + ":" + strconv.Itoa(line.Line)
}

// surroundings quotes the texts written before and after a line, in its node.
func surroundings(lines []locale.Line, i int) (notes []string) {
	for side, j := range [...]int{i - 1, i + 1} {
		if j < 0 || j == len(lines) || lines[j].File != lines[i].File || lines[j].Node != lines[i].Node {
			continue
		}
		note, other := [...]string{"Before: ", "After: "}[side], &lines[j]
		if other.Choice {
			note += "-> "
		}
		if other.Speaker != "" {
			note += other.Speaker + ": "
		}
		notes = append(notes, locale.OneLine(note+other.Source))
	}
	return notes
}

// hints tells a translator what a text does not: its tags, and what its numbered values are made from.
func hints(p *program.Program, line *locale.Line) (notes []string) {
	template := p.TemplateAt(line.PC)
	var tags []string
	for name, value := range template.Extra.Tags.All() {
		if name != "id" {
			tags = append(tags, strings.TrimSuffix("#"+name+":"+value, ":"))
		}
	}
	if len(tags) > 0 {
		notes = append(notes, locale.OneLine("Tags: "+strings.Join(tags, " ")))
	}
	if template.Extra.Append {
		notes = append(notes, "This goes on from the text before it.")
	}
	for i, insert := range p.InsertsOf(&template)[template.Extra.FirstOfText():] {
		if names := namesIn(p, &insert); insert.Numbered && len(names) > 0 {
			notes = append(notes, locale.OneLine("[$_"+strconv.Itoa(i+1)+"] comes from "+strings.Join(names, ", ")))
		}
	}
	return notes
}

// namesIn returns the variables, keys and functions that an insert reads.
func namesIn(p *program.Program, insert *program.Expr) (names []string) {
	for kind, name := range p.ReadsOf(insert) {
		if kind == program.ReadsFunction {
			name += "()"
		}
		names = append(names, name)
	}
	return slices.Compact(names)
}
