package compile

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (c *compiler) spokenLine(s *tree.Line) {
	if s.Text.Rich == nil && s.ComputedSpeaker == nil && len(s.Tags) == 0 && !s.Append && !s.NoWait {
		text := c.keep(s.Text.Source)
		c.stop(program.Instr{Op: program.OpLine, A: c.speaker(s.Speaker), B: text.Start, C: text.End - text.Start})
		return
	}
	extra := program.Extra{Append: s.Append, Spaced: s.Spaced, Continues: s.Continues, NoWait: s.NoWait, Once: program.None}
	template := c.template(&s.Speech, extra)
	var empty jumps
	if hasForks(s.Text.Rich) {
		c.jump(&empty, program.Instr{Op: program.OpJumpIfEmpty, B: template})
	}
	c.stop(program.Instr{Op: program.OpText, B: template})
	c.land(empty)
}

// keep adds to the program's text.
func (c *compiler) keep(text string) program.Range {
	start := c.textSize
	add(&c.text, text)
	c.textSize += int32(len(text))
	return program.Range{Start: start, End: c.textSize}
}

// template emits the code of a speech's inserts, and returns its template.
func (c *compiler) template(speech *tree.Speech, extra program.Extra) int32 {
	template := program.Template{Source: c.keep(speech.Text.Source), FirstInsert: int32(len(c.tables.Exprs)), Extra: program.Bare}
	speaker, rich := speech.Speaker, speech.Text.Rich
	if computed := speech.ComputedSpeaker; hasInserts(computed) {
		extra.SpeakerParts = c.parts(computed, "", &template)
		extra.SpeakerInserts = template.Inserts
		if rich == nil {
			rich = &tree.Rich{Parts: []tree.Part{{Plain: speech.Text.Source}}}
		}
	} else if computed != nil {
		speaker, _ = joined(computed.Parts)
	}
	template.Speaker = c.speaker(speaker)

	switch {
	case template.Inserts > 0 || hasInserts(rich):
		if !rich.Numbered && !c.translating {
			extra.Arguments = c.reserveArguments(rich, &template)
		}
		template.Parts = c.parts(rich, speech.Text.Source, &template)
		extra.Marks = marks(rich.Markup)
		extra.Varies = slices.ContainsFunc(c.tables.InsertsOf(&template)[extra.FirstOfText():], func(e program.Expr) bool { return e.Decides != 0 })
	case rich != nil:
		text, offsets := joined(rich.Parts)
		template.Parts = c.parts(&tree.Rich{Parts: []tree.Part{{Plain: text}}}, speech.Text.Source, &template)
		extra.Markup = c.markups.Place(marks(rich.Markup), offsets)
	}
	extra.Tags = tags(speech.Tags, func(tag tree.Tag) value.Tag { return tag.Tag })
	extra.Pin = own(speech.Pinned().ID)
	extra.Fills = len(extra.Marks) > 0 && slices.ContainsFunc(rich.Parts, func(part tree.Part) bool { return part.Silent })
	extra.Forked = hasForks(rich) || hasForks(speech.ComputedSpeaker)
	if !isBare(&extra) {
		template.Extra = new(extra)
	}
	return add(&c.tables.Templates, template)
}

func isBare(e *program.Extra) bool {
	return e.Tags.Len()+e.Markup.Len()+len(e.Marks)+e.SpeakerParts.Len() == 0 &&
		e.Pin == "" && e.Arguments == 0 && !e.Varies && !e.Append && !e.NoWait && !e.Forked && !e.Timed && e.Item == 0 && e.Once == program.None
}

func hasInserts(rich *tree.Rich) bool {
	return rich != nil && slices.ContainsFunc(rich.Parts, func(part tree.Part) bool { return part.Expr != nil })
}

func hasForks(rich *tree.Rich) bool {
	return rich != nil && slices.ContainsFunc(rich.Parts, func(part tree.Part) bool { return part.Fork != tree.NoFork })
}

// joined returns plain parts as one text, with where each starts and the last ends.
func joined(parts []tree.Part) (string, []int) {
	var text strings.Builder
	offsets := make([]int, 1, len(parts)+1)
	for _, part := range parts {
		text.WriteString(part.Plain)
		offsets = append(offsets, text.Len())
	}
	return text.String(), offsets
}

// parts shares the bytes of the template's source wherever a part stands in it unchanged.
func (c *compiler) parts(rich *tree.Rich, source string, template *program.Template) program.Range {
	first := int32(len(c.tables.Parts))
	var open forks
	for _, part := range rich.Parts {
		compiled := program.Insert
		if part.Fork != tree.NoFork {
			compiled = c.fork(part, &open, template)
		} else if part.Expr != nil {
			c.insert(part, open.guard, rich.Numbered)
			template.Inserts++
			if part.Silent {
				compiled = program.Silent
			}
		} else if at := strings.Index(source, part.Plain); at >= 0 {
			start := template.Source.End - int32(len(source)-at)
			compiled = program.Part{Start: start, End: start + int32(len(part.Plain))}
			source = source[at+len(part.Plain):]
		} else {
			compiled = program.Part(c.keep(part.Plain))
			source = ""
		}
		add(&c.tables.Parts, compiled)
	}
	return program.Range{Start: first, End: int32(len(c.tables.Parts))}
}

// forks follows the branches of a text. guard is that of the open branch, and outer holds those around it.
type forks struct {
	guard program.Guard
	outer []program.Guard
}

func (c *compiler) fork(part tree.Part, open *forks, template *program.Template) program.Part {
	switch part.Fork {
	case tree.ForkIf:
		open.outer = append(open.outer, open.guard)
	case tree.ForkEnd:
		last := len(open.outer) - 1
		open.guard, open.outer = open.outer[last], open.outer[:last]
	default:
		open.guard = -open.guard
	}
	if part.Expr != nil {
		c.insert(part, open.guard, false)
		template.Inserts++
		open.guard = program.Guard(template.Inserts)
	}
	return program.Fork(open.guard, part.Expr != nil)
}

func marks(markup []tree.Markup) []value.Span {
	var spans []value.Span
	for _, m := range markup {
		spans = append(spans, value.Span{Name: own(m.Name), Value: own(m.Value), Attrs: tags(m.Attrs, itself), Start: m.From, End: m.To})
	}
	return spans
}

func tags[T any](list []T, tagOf func(T) value.Tag) value.Tags {
	if len(list) == 0 {
		return value.Tags{}
	}
	owned := make([]value.Tag, len(list))
	for i, entry := range list {
		tag := tagOf(entry)
		owned[i] = value.Tag{Name: own(tag.Name), Value: own(tag.Value)}
	}
	return value.NewTags(owned)
}
