package runner

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/program"
	"github.com/ebreplique/replique/internal/value"
)

// maxPrinted bounds the values that one stop inserts, as a number of the largest values.
const maxPrinted = 4

func checkPrinted(size int) error {
	if size > maxPrinted*value.MaxSize {
		return value.Faultf("value-too-large", "the values inserted here are over the limit of %d bytes together; insert less", maxPrinted*value.MaxSize)
	}
	return nil
}

// printer writes the texts of one stop end to end, so that they share one
// allocation: print each, then fill each, in the same order.
type printer struct {
	buffer []byte
	// offsets holds, for each list of parts, where each starts and where the last ends.
	offsets []int
	// taken counts the offsets of the speeches already filled.
	taken int
}

func (w *printer) reset() { w.buffer, w.offsets, w.taken = w.buffer[:0], w.offsets[:0], 0 }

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
	for _, part := range p.Parts[parts.Start:parts.End] {
		w.offsets = append(w.offsets, len(w.buffer))
		if _, isInsert := part.Insert(); isInsert {
			w.buffer, values = value.Append(w.buffer, values[0]), values[1:]
		} else {
			w.buffer = append(w.buffer, p.Slice(program.Range(part))...)
		}
	}
	w.offsets = append(w.offsets, len(w.buffer))
	return values
}

// fill completes the empty speech of the next template. printed is the buffer as a string.
func (w *printer) fill(speech *dialogue.Speech, p *program.Program, template *program.Template, printed string) {
	extra, speaker := template.Extra, p.Speakers[template.Speaker]
	if extra != program.Bare {
		speech.Tags, speech.Markup = extra.Tags, extra.Markup
	}
	switch {
	case template.Inserts > 0:
		if extra.SpeakerParts.Len() > 0 {
			offsets := w.take(extra.SpeakerParts)
			speaker = printed[offsets[0]:offsets[len(offsets)-1]]
		}
		offsets := w.take(template.Parts)
		if speech.Text = printed[offsets[0]:offsets[len(offsets)-1]]; len(extra.Marks) > 0 {
			speech.Markup = program.PlaceMarks(extra.Marks, offsets)
		}
	case template.Parts.Len() > 0:
		speech.Text = p.Slice(program.Range(p.Parts[template.Parts.Start]))
	default:
		speech.Text = p.Slice(template.Source)
	}
	speech.Speaker, speech.SpeakerName = speaker, speaker
}

func (w *printer) take(parts program.Range) []int {
	first := w.taken
	w.taken += parts.Len() + 1
	return w.offsets[first:w.taken]
}

// printAlone prints a template that is not one of a stop's.
func (s *Story) printAlone(template *program.Template, values []value.Value) (speech dialogue.Speech) {
	s.printer.reset()
	s.printer.print(s.program, template, values)
	s.printer.fill(&speech, s.program, template, string(s.printer.buffer))
	return speech
}
