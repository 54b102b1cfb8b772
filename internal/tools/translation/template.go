package translation

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/tools/gettext"
	"github.com/ebreplique/replique/internal/tools/texts"
)

// newTemplate returns today's story.pot: the header, the speakers, the terms, the
// lines, and the records of those removed, so that their ids are never given again.
//
// No entry tells a line's number, or anything else that an edit far from it would
// change. So two branches that edit different lines merge with no conflict.
func (u *Update) newTemplate(old []locale.Record) []*po.Entry {
	p := u.locale.Base
	entries := []*po.Entry{{Text: "Project-Id-Version: story\nMIME-Version: 1.0\nContent-Type: " + contentType +
		"\nContent-Transfer-Encoding: 8bit\nX-Source-Language: " + lang.GettextName(p.Language) + "\n"}}
	addName := func(context, name, note string) {
		key := locale.NameKey(context, name)
		entries = append(entries, &po.Entry{Original: po.Original{Key: key}, Notes: []string{note}})
		u.names[key] = true
	}
	for _, speaker := range u.Texts.Speakers {
		addName(locale.SpeakerContext, speaker, "The name of a speaker.")
	}
	for _, term := range slices.Sorted(maps.Keys(u.Texts.Terms)) {
		addName(locale.TermContext, term, termNote(u.Texts.Terms[term]))
	}
	listed := make(map[string]bool, len(u.Texts.Lines))
	for i := range u.Texts.Lines {
		line := &u.Texts.Lines[i]
		if line.Source == "" || listed[line.ID] || u.names[po.Key{Context: line.ID, Source: line.Source}] {
			continue
		}
		e := entryOf(locale.Record{Line: line.Recorded(), ID: line.ID})
		e.Notes = slices.Concat(e.Notes, hints(p, line), u.neighbours("Before: ", line.Before), u.neighbours("After: ", line.After))
		e.References = []string{reference(line.File)}
		entries = append(entries, e)
		listed[line.ID] = true
	}
	var removed []*po.Entry
	for _, r := range old {
		if !listed[r.ID] {
			r.Removed = true
			removed = append(removed, entryOf(r))
			listed[r.ID] = true
		}
	}
	gettext.SortObsolete(removed)
	entries = append(entries, removed...)
	renamed := u.locale.Renamed()
	for _, name := range slices.Sorted(maps.Keys(renamed)) {
		key := po.Key{Source: name} // with no msgctxt, it is no line's record and no speaker's twin
		entries = append(entries, &po.Entry{Original: po.Original{Key: key}, Notes: []string{locale.RenamedNote + renamed[name]}, Obsolete: true})
	}
	return entries
}

func termNote(variable string) string {
	const forms = ` It may have forms, as in {text: "…", gender: f, plural: "…"}.`
	if variable == "" || value.IsHidden(variable) {
		return "A term that lines insert." + forms
	}
	return "A term that lines insert, from $" + variable + "." + forms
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

func reference(file string) string {
	file = locale.OneLine(file)
	if strings.Contains(file, " ") {
		return string(openName) + file + string(closeName)
	}
	return file
}

// neighbours quotes some texts, each in a note.
func (u *Update) neighbours(label string, indexes []int) (notes []string) {
	for _, i := range indexes {
		note, other := label, &u.Texts.Lines[i]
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

// hints tells a translator what a text does not: the writer's notes, its tags, and what its numbered values are made from.
func hints(p *program.Program, line *texts.Line) (notes []string) {
	for _, note := range line.Notes {
		notes = append(notes, "Note: "+strings.Join(strings.Fields(note), " "))
	}
	if tags := line.Tags(p); len(tags) > 0 {
		notes = append(notes, locale.OneLine("Tags: #"+strings.Join(tags, " #")))
	}
	template := p.TemplateAt(line.PC)
	if template.Extra.Append {
		notes = append(notes, "This goes on from the text before it.")
	}
	for i, insert := range p.InsertsOf(&template)[template.Extra.FirstOfText():] {
		number := "$_" + strconv.Itoa(i+1)
		if names := namesIn(p, &insert); insert.Numbered && len(names) > 0 && strings.Contains(line.Source, number) {
			notes = append(notes, locale.OneLine("["+number+"] comes from "+strings.Join(names, ", ")))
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
