package rep

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (p *parser) spoken() *tree.Line {
	line := &tree.Line{Span: p.line.Content}
	start, end := bounds(line.Span)
	if colon, seen := p.speakerColon(start, end); colon > start {
		p.speaker(&line.Speech, start, colon, seen)
		start = p.skipBlanks(colon+1, end)
	}
	p.tagsAndText(&line.Speech, start, end)
	return line
}

func (p *parser) choice() *tree.Choice {
	choice := &tree.Choice{Span: p.line.Content}
	start, end := bounds(p.line.Rest)
	if open, kind, rest := p.conditionAt(start, end); open < end {
		choice.Once, choice.Cond = kind == Once, p.guard(kind, source.SpanOf(open, end), source.SpanOf(rest, end))
		end = p.trimBlanks(start, open)
	}
	p.tagsAndText(&choice.Speech, start, end)
	if choice.Text.Source == "" {
		p.errorf(choice.Span, "empty-choice-text", "this choice has no text for the player to read; write some after `->`")
	}
	return choice
}

// conditionAt returns the [ of a choice's [if or [once, or end; which of the
// two it is; and the end of that keyword.
func (s *scanner) conditionAt(at, end int) (open int, kind Kind, rest int) {
	at = s.find(at, end, richByte)
	for inExpr := false; at < end; at++ {
		switch c := s.text[at]; {
		case c == '[':
			kind, rest = s.keywordAt(at, end)
			if kind == If || kind == Once {
				return at, kind, rest
			}
			inExpr = true
		case c == '"' && inExpr:
			at = max(at, s.stringEnd(at, end)-1)
		case c == ']':
			inExpr = false
		case c == '\\' && !inExpr:
			at += s.escaped(at, end)
		}
	}
	return end, Spoken, end
}

// speakerColon returns the colon after a line's speaker, or 0, and the classes
// of the bytes before it. These colons make no speaker:
//
//	at 10:30    see https://example.org    <i>Note: soon</i>    [f({a: 1})]    so\:    Hi #mood:sad
func (s *scanner) speakerColon(start, end int) (colon int, seen class) {
	openMarkups, urlEnd := 0, 0
	for at := start; at < end; at++ {
		c := s.text[at]
		seen |= classes[c]
		if !is(c, richByte|colonByte) {
			continue
		}
		switch c {
		case '\\':
			at += s.escaped(at, end)
		case '[':
			at = s.bracketEnd(at, end)
		case '#':
			if s.opensTag(start, at, end) {
				return 0, seen
			}
		case '<':
			mark := s.markupAt(at, end)
			openMarkups = max(openMarkups+mark.shape.nesting(), 0)
			at = max(at, mark.end-1)
		case ':':
			if at >= urlEnd {
				urlEnd = s.urlEnd(at, end)
			}
			betweenDigits := at > start && is(s.text[at-1], digitByte) && s.isAt(at+1, end, digitByte)
			if openMarkups == 0 && at >= urlEnd && !betweenDigits {
				return at, seen
			}
		}
	}
	return 0, seen
}

// wordySpeaker is a speaker so long that it may be narration before a colon.
type wordySpeaker struct {
	name      string
	withColon source.Span
}

func (p *parser) speaker(speech *tree.Speech, start, colon int, seen class) {
	speech.SpeakerSpan = source.SpanOf(start, p.trimBlanks(start, colon))
	name := p.slice(speech.SpeakerSpan)
	if seen&(richByte|wideByte|blankByte) == 0 {
		speech.Speaker = name
		return
	}
	rich := p.words(speech.SpeakerSpan, 0).Rich
	shape := name
	if rich != nil {
		shape = outline(rich)
	}
	if rich == nil || len(rich.Parts) == 1 && rich.Parts[0].Expr == nil {
		name = norm.NFC.String(shape)
		speech.Speaker = name
	} else {
		speech.ComputedSpeaker = rich
	}
	words := 0
	for range strings.FieldsSeq(shape) {
		words++
	}
	if words >= 3 && !p.project.Speakers[name] {
		p.wordySpeakers = append(p.wordySpeakers, wordySpeaker{name, source.SpanOf(start, colon+1)})
	}
}

// outline returns a text with one word in place of each expression.
func outline(rich *tree.Rich) string {
	var out strings.Builder
	for _, part := range rich.Parts {
		out.WriteString(part.Plain)
		if part.Expr != nil {
			out.WriteByte('_')
		}
	}
	return out.String()
}

func (p *parser) warnOfUnlikelySpeakers() {
	lines := map[string]int{}
	for _, speaker := range p.wordySpeakers {
		lines[speaker.name]++
	}
	for _, speaker := range p.wordySpeakers {
		if lines[speaker.name] == 1 {
			d := p.report.Warnf(speaker.withColon, "unlikely-speaker", "the colon makes %s a speaker; if this is narration, write `\\:`", quoted(speaker.name))
			d.Replacement = strings.TrimSuffix(p.slice(speaker.withColon), ":") + `\:`
		}
	}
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
