package program

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/value"
)

// Printed texts are cut from blocks of this size, so that few need an allocation.
const textBlock = 2048

// Printer puts values into templates. What it returns is safe to keep. The zero value is ready to use.
type Printer struct {
	text    strings.Builder
	markups value.Markups
	// digits and offsets are scratch memory.
	digits  [64]byte
	offsets []int
	// insertedWords says that the last text took a value that is not a whole number.
	insertedWords bool
	// language is that of the wording being printed, or "" for the scripts' own.
	language string
}

// Speaker returns who says a template. The values are those of [Program.InsertsOf].
func (w *Printer) Speaker(p *Program, t *Template, values []value.Value) string {
	if t.Extra.SpeakerInserts == 0 {
		return p.Speakers[t.Speaker]
	}
	return w.computedSpeaker(p, t, values)
}

// computedSpeaker is apart so that Speaker is inlined, which saves the benchmark's story 1% of its instructions.
func (w *Printer) computedSpeaker(p *Program, t *Template, values []value.Value) string {
	if t.Extra.Forked {
		speaker, _ := w.forked(p, t.Extra.SpeakerParts, values, 0, nil)
		return speaker
	}
	return w.join(p, t.Extra.SpeakerParts, values)
}

// Text returns the words of a template, and their markup. The values are those of [Program.InsertsOf].
func (w *Printer) Text(p *Program, t *Template, values []value.Value) (string, value.Markup) {
	switch {
	case t.Parts.Len() == 0:
		return p.Slice(t.Source), t.Extra.Markup
	case t.Inserts == 0:
		return p.Slice(Range(p.Parts[t.Parts.Start])), t.Extra.Markup
	}
	return w.withInserts(p, t, values)
}

func (w *Printer) withInserts(p *Program, t *Template, values []value.Value) (string, value.Markup) {
	var text string
	marks := t.Extra.Marks
	if t.Extra.Forked {
		text, marks = w.forked(p, t.Parts, values, t.Extra.FirstOfText(), marks)
	} else {
		text = w.join(p, t.Parts, values[t.Extra.FirstOfText():])
	}
	if t.Extra.Fills {
		marks = filled(marks, values[t.Extra.FirstOfText():t.Inserts])
	}
	markup := w.markups.Place(marks, w.offsets)
	if w.insertedWords && hasRightToLeft(text) {
		markup = markup.WithInserted(w.insertedRanges(p.Parts[t.Parts.Start:t.Parts.End]))
	}
	return text, markup
}

// Wording is [Printer.Text] for a translation.
func (w *Printer) Wording(p *Program, wording *Wording, values []value.Value) (string, value.Markup) {
	w.language = wording.Language
	defer func() { w.language = "" }()
	return w.Text(p, &wording.Template, values)
}

// filled returns marks with values in place of their placeholders.
func filled(marks []value.Span, values []value.Value) []value.Span {
	var pairs []string
	for i, v := range values {
		pairs = append(pairs, Placeholder(i+1), v.String())
	}
	fill := strings.NewReplacer(pairs...).Replace
	marks = slices.Clone(marks)
	for i, mark := range marks {
		var attrs []value.Tag
		for name, content := range mark.Attrs.All() {
			attrs = append(attrs, value.Tag{Name: name, Value: fill(content)})
		}
		marks[i].Value, marks[i].Attrs = fill(mark.Value), value.NewTags(attrs)
	}
	return marks
}

// hasRightToLeft reports whether a text may hold a letter of Hebrew, Arabic or their
// neighbours. They run from U+0580 to U+07FF, so one look at each UTF-8 byte finds them.
func hasRightToLeft(text string) bool {
	const firstLeadByte, lastLeadByte = 0xD6, 0xDF
	for i := range len(text) {
		if firstLeadByte <= text[i] && text[i] <= lastLeadByte {
			return true
		}
	}
	return false
}

// insertedRanges returns where the values are in the text that was just joined from these parts.
func (w *Printer) insertedRanges(parts []Part) (ranges []value.Span) {
	for i, part := range parts {
		if start, end := w.offsets[i]-w.offsets[0], w.offsets[i+1]-w.offsets[0]; part.IsInsert() && start < end {
			ranges = append(ranges, value.Span{Start: start, End: end})
		}
	}
	return ranges
}

// join prints some parts, and leaves in w.offsets where each starts and where the last ends.
func (w *Printer) join(p *Program, parts Range, values []value.Value) string {
	if w.text.Cap()-w.text.Len() < textBlock/16 || w.text.Cap() > textBlock {
		w.text.Reset()
		w.text.Grow(textBlock)
	}
	start := w.text.Len()
	w.insertedWords = false
	w.offsets = append(w.offsets[:0], start)
	for _, part := range p.Parts[parts.Start:parts.End] {
		switch {
		case part.IsText():
			w.text.WriteString(p.Slice(Range(part)))
		case part == Silent:
			values = values[1:]
		default:
			w.insert(p, values[0])
			values = values[1:]
		}
		w.offsets = append(w.offsets, w.text.Len())
	}
	return w.text.String()[start:]
}

func (w *Printer) insert(p *Program, v value.Value) {
	if n, isInt := v.AsInt(); isInt {
		w.text.Write(strconv.AppendInt(w.digits[:0], n, 10))
		return
	}
	w.insertedWords = true
	if text, isString := v.AsString(); isString {
		w.text.WriteString(text)
	} else {
		w.text.WriteString(w.print(p, v))
	}
}

func (w *Printer) print(p *Program, v value.Value) string {
	return builtin.Words{Language: lang.Of(cmp.Or(w.language, p.Language))}.Print(v)
}
