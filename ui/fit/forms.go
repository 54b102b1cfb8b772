package fit

import (
	"fmt"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// forms returns a line with stand-ins for its inserts: first the widest
// of each, then as many more as it takes to show every one, and every branch.
func (c *checker) forms(index int) []dialogue.Speech {
	p, line := c.program, &c.lines[index]
	source := p.TemplateAt(line.PC)
	speech := dialogue.Speech{Tags: dialogue.Tags(source.Extra.Tags), Origin: dialogue.Origin(program.OriginAt(p, line.PC))}
	own := c.ofScript(&source, c.inserted[index])
	standIns := c.ranked(own, speech.Origin)

	speech.Speaker = c.readings(&source, standIns, speech, func(values []value.Value) (string, value.Markup) {
		return c.printer.Speaker(p, &source, values), value.Markup{}
	})[0].Text
	if source.Extra.Continues {
		speech.Speaker = line.Speaker
	}
	speech.SpeakerName = c.nameOf(speech.Speaker, speech)
	if wording := p.WordingAt(line.PC); wording != nil {
		return c.texts(&wording.Template, c.ranked(c.ofWording(wording, own), speech.Origin), speech)
	}
	return c.texts(&source, standIns, speech)
}

// nameOf returns the widest name that the plate can show for a speaker.
func (c *checker) nameOf(speaker string, speech dialogue.Speech) string {
	t := c.program.Translation
	if t == nil || t.Names[speaker] == nil {
		return speaker
	}
	name := t.Names[speaker]
	return c.texts(&name.Template, c.ranked(c.ofWording(name, nil), speech.Origin), speech)[0].Text
}

func (c *checker) texts(template *program.Template, standIns [][]value.Value, speech dialogue.Speech) []dialogue.Speech {
	return c.readings(template, standIns, speech, func(values []value.Value) (string, value.Markup) {
		return c.printer.Text(c.program, template, values)
	})
}

// readings returns a speech with each different text that a template prints, the widest first.
func (c *checker) readings(template *program.Template, standIns [][]value.Value, speech dialogue.Speech,
	printed func([]value.Value) (string, value.Markup),
) (readings []dialogue.Speech) {
	read := func(values []value.Value) dialogue.Speech {
		text, markup := printed(values)
		speech.Text, speech.Markup = text, dialogue.Markup(markup)
		return speech
	}
	count := 1
	for _, own := range standIns {
		count = max(count, len(own))
	}
	seen := map[string]bool{}
	width := func(values []value.Value) float32 {
		return c.shaper.Lay(c.Metrics.Text(read(values)), c.unbounded).Width
	}
	for _, way := range (branching{inserts: c.program.InsertsOf(template)}).ways(nth(standIns, 0), width) {
		for n := range count {
			reading := read(way.fill(nth(standIns, n)))
			// Two branches may differ only in their markup.
			if key := fmt.Sprint(reading.Text, slices.Collect(reading.Markup.All())); !seen[key] {
				seen[key] = true
				readings = append(readings, reading)
			}
		}
	}
	return readings
}

// nth returns the nth stand-in of each insert, or its last if it has fewer.
func nth(inserts [][]value.Value, n int) (values []value.Value) {
	for _, standIns := range inserts {
		values = append(values, standIns[min(n, len(standIns)-1)])
	}
	return values
}
