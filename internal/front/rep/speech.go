package rep

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (p *parser) spoken() (*tree.Line, *tree.Branch) {
	line := p.made.lines.New()
	line.Span, line.Note = p.line.Content, p.note()
	start, end := bounds(p.line.Rest)
	end, ending := p.lineEndings(line, start, end)
	if p.line.Kind == Append {
		line.Append, line.Spaced, line.Continues = true, true, true
	} else {
		p.warnOfArrow(start, end)
		start = p.speaker(&line.Speech, start, end)
	}
	p.tagsAndText(&line.Speech, start, end)
	return line, ending
}

// warnOfArrow finds what a word processor makes of a choice's marker.
func (p *parser) warnOfArrow(start, end int) {
	if !p.isAt(start, end, wideByte) {
		return
	}
	for _, arrow := range [...]string{"→", "–>", "—>"} {
		if after := start + len(arrow); p.hasPrefix(start, end, arrow) && p.blankAt(after, end) {
			p.report.Warnf(source.SpanOf(start, after), "looks-like-choice",
				"this line is spoken, arrow and all; for a choice type `->`, and turn off autocorrect; to keep the arrow, write `[\"%s\"]`", arrow).Replacement = "->"
		}
	}
}

func (p *parser) choice() *tree.Choice {
	choice := &tree.Choice{Span: p.line.Content}
	choice.Note = p.note()
	start, end := bounds(p.line.Rest)
	p.tagsAndText(&choice.Speech, start, p.choiceEndings(choice, start, end))
	if choice.Text.Source == "" {
		p.errorf(choice.Span, "empty-choice-text", "this choice has no text for the player to read; write some after `->`")
	}
	return choice
}

// opensTag reports whether the # at an offset, in a text from start, looks like a tag's.
func (s *scanner) opensTag(start, at, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(s.text[start:at])
	return (at == start || unicode.IsSpace(before)) && s.isAt(at+1, end, nameStartByte)
}

// tagAt returns the tag that starts at an offset, if a whole word is one.
func (s *scanner) tagAt(at, end int) (tag tree.Tag, ok bool) {
	if !s.hasPrefix(at, end, "#") || !s.isAt(at+1, end, nameStartByte) {
		return tag, false
	}
	next := s.skip(at+1, end, nameByte)
	tag.Name = s.text[at+1 : next]
	if s.hasPrefix(next, end, ":") && s.isAt(next+1, end, tagValueByte) {
		from := next + 1
		next = s.skip(from, end, tagValueByte)
		tag.Value = s.text[from:next]
	}
	tag.Span = source.SpanOf(at, next)
	return tag, next == end || s.skipBlanks(next, end) > next
}

// trailingTags returns where the tags at the end of a text start, or end.
func (s *scanner) trailingTags(start, end int) int {
	for first := end; ; {
		last := s.trimBlanks(start, first)
		hash := strings.LastIndexByte(s.text[start:last], '#')
		if hash < 0 || !s.opensTag(start, start+hash, last) {
			return first
		}
		if tag, ok := s.tagAt(start+hash, last); !ok || int(tag.End) != last {
			return first
		}
		first = start + hash
	}
}

// tagsAndText reads what a line or a choice says. The stretch is trimmed.
func (p *parser) tagsAndText(speech *tree.Speech, start, end int) {
	if strings.Contains(p.text[start:end], "#") {
		start = p.readTags(speech, start, end)
		trailing := p.trailingTags(start, end)
		p.readTags(speech, trailing, end)
		end = p.trimBlanks(start, trailing)
		names := nameSet{}
		for _, tag := range speech.Tags {
			if names.repeats(tag.Name) {
				p.report.Warnf(tag.Span, "duplicate-tag", "the tag %s is already on this line; remove one", quoted("#"+tag.Name))
			}
		}
	}
	speech.Text = p.words(source.SpanOf(start, end), withMarkup|withTagWarnings)
}

// readTags reads tags until a word is not one, and returns where that word starts.
func (p *parser) readTags(speech *tree.Speech, at, end int) int {
	for {
		tag, ok := p.tagAt(at, end)
		if !ok {
			return at
		}
		speech.Tags = append(speech.Tags, tag)
		at = p.skipBlanks(int(tag.End), end)
	}
}
