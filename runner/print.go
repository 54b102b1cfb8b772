package runner

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/program"
	"github.com/ebreplique/replique/internal/value"
)

// printer writes the texts of one stop end to end, so that they share one allocation.
type printer struct {
	text []byte
	// offsets holds, for each list of parts, where each starts and where the last ends.
	offsets []int
}

// printed is what a printer wrote, and that no speech has taken yet.
type printed struct {
	text    string
	offsets []int
}

func (w *printer) reset() { w.text, w.offsets = w.text[:0], w.offsets[:0] }

func (w *printer) finish() printed { return printed{string(w.text), w.offsets} }

func (w *printer) print(p *program.Program, template *program.Template, values []value.Value) {
	if template.Inserts == 0 {
		return
	}
	if speaker := template.Extra.SpeakerParts; speaker.Len() > 0 {
		values = w.printParts(p, speaker, values)
	}
	w.printParts(p, template.Parts, values)
}

// printParts returns the values that the parts did not take.
func (w *printer) printParts(p *program.Program, parts program.Range, values []value.Value) []value.Value {
	text, offsets := w.text, w.offsets
	for _, part := range p.Parts[parts.Start:parts.End] {
		offsets = append(offsets, len(text))
		if _, isInsert := part.Insert(); isInsert {
			text, values = value.Append(text, values[0]), values[1:]
		} else {
			text = append(text, p.Slice(program.Range(part))...)
		}
	}
	w.text, w.offsets = text, append(offsets, len(text))
	return values
}

// fill completes the speech of the next template that was printed, and returns the rest.
func (from printed) fill(speech *dialogue.Speech, p *program.Program, template *program.Template) printed {
	extra := template.Extra
	speech.Speaker, speech.Tags, speech.Markup = p.Speakers[template.Speaker], extra.Tags, extra.Markup
	switch {
	case template.Inserts > 0:
		if extra.SpeakerParts.Len() > 0 {
			speech.Speaker, _ = from.take(extra.SpeakerParts)
		}
		var offsets []int
		if speech.Text, offsets = from.take(template.Parts); len(extra.Marks) > 0 {
			speech.Markup = program.PlaceMarks(extra.Marks, offsets)
		}
	case template.Parts.Len() > 0:
		speech.Text = p.Slice(program.Range(p.Parts[template.Parts.Start]))
	default:
		speech.Text = p.Slice(template.Source)
	}
	speech.SpeakerName = speech.Speaker
	return from
}

func (from *printed) take(parts program.Range) (text string, offsets []int) {
	offsets, from.offsets = from.offsets[:parts.Len()+1], from.offsets[parts.Len()+1:]
	return from.text[offsets[0]:offsets[parts.Len()]], offsets
}
