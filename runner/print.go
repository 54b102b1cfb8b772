package runner

import (
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// maxPrinted bounds the values that one stop inserts, as a number of the largest values.
const maxPrinted = 4

func checkPrinted(size int) error {
	if size > maxPrinted*value.MaxSize {
		return value.Faultf("value-too-large", "the values inserted here are over the limit of %d bytes together; insert less", maxPrinted*value.MaxSize)
	}
	return nil
}

// A stop's text is cut from a block of this size, as by a [block.Of].
const textBlock = 2048

// printer makes the texts, choices and arguments that a story hands out.
type printer struct {
	text      strings.Builder
	arguments block.Of[dialogue.Value]
	choices   block.Of[dialogue.Choice]
	markups   value.Markups
	// digits and offsets are scratch memory.
	digits  [64]byte
	offsets []int
}

// fill completes an empty speech.
func (w *printer) fill(speech *dialogue.Speech, p *program.Program, template *program.Template, values []value.Value) {
	extra, speaker := template.Extra, p.Speakers[template.Speaker]
	if extra != program.Bare {
		speech.Tags, speech.Markup = dialogue.Tags(extra.Tags), dialogue.Markup(extra.Markup)
	}
	switch {
	case template.Inserts > 0:
		if extra.SpeakerParts.Len() > 0 {
			speaker, values = w.print(p, extra.SpeakerParts, values, false)
		}
		if speech.Text, _ = w.print(p, template.Parts, values, len(extra.Marks) > 0); len(extra.Marks) > 0 {
			speech.Markup = dialogue.Markup(w.markups.Place(extra.Marks, w.offsets))
		}
	case template.Parts.Len() > 0:
		speech.Text = p.Slice(program.Range(p.Parts[template.Parts.Start]))
	default:
		speech.Text = p.Slice(template.Source)
	}
	speech.Speaker, speech.SpeakerName = speaker, speaker
}

// print returns the text of some parts, and the values that they did not take.
// If marked, it leaves in w.offsets where each part starts and where the last ends.
func (w *printer) print(p *program.Program, parts program.Range, values []value.Value, marked bool) (string, []value.Value) {
	if w.text.Cap()-w.text.Len() < textBlock/16 || w.text.Cap() > textBlock {
		w.text.Reset()
		w.text.Grow(textBlock)
	}
	start := w.text.Len()
	if marked {
		w.offsets = append(w.offsets[:0], start)
	}
	for _, part := range p.Parts[parts.Start:parts.End] {
		if _, isInsert := part.Insert(); !isInsert {
			w.text.WriteString(p.Slice(program.Range(part)))
		} else {
			w.insert(values[0])
			values = values[1:]
		}
		if marked {
			w.offsets = append(w.offsets, w.text.Len())
		}
	}
	return w.text.String()[start:], values
}

func (w *printer) insert(v value.Value) {
	if n, isInt := v.AsInt(); isInt && n >= 0 {
		w.count(uint64(n))
	} else if text, isString := v.AsString(); isString {
		w.text.WriteString(text)
	} else {
		w.text.Write(value.Append(w.digits[:0], v))
	}
}

// count writes a number in place: copying digits that were just written stalls the processor.
func (w *printer) count(n uint64) {
	if n >= 10 {
		w.count(n / 10)
	}
	w.text.WriteByte('0' + byte(n%10))
}

// copyOf returns values as a slice of the game's own.
func (w *printer) copyOf(values []value.Value) []dialogue.Value {
	own := w.arguments.Cut(len(values))
	for i, v := range values {
		own[i] = dialogue.Value(v)
	}
	return own
}

// printAlone prints a template that is not one of a stop's.
func (s *Story) printAlone(template *program.Template, values []value.Value) (speech dialogue.Speech) {
	s.printer.fill(&speech, s.program, template, values)
	return speech
}
