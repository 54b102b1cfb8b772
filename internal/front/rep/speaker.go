package rep

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/prose"
	"github.com/ebreplique/replique/internal/front/tree"
)

// speaker reads the speaker of a line, if it has one, and returns where the rest starts.
func (p *parser) speaker(speech *tree.Speech, start, end int) int {
	// Most lines start as `Ida: ` does, and need none of the rules below. That saves a fiftieth of a load.
	if colon := p.skip(start, end, letterByte); colon > start && p.hasPrefix(colon, end, ": ") && !prose.IsReminder(p.text[start:colon]) {
		speech.Speaker, speech.SpeakerSpan = p.text[start:colon], source.SpanOf(start, colon)
		return p.skipBlanks(colon+len(": "), end)
	}
	colon, seen := p.firstColon(start, end)
	if colon <= start || !p.endsSpeaker(start, colon, end) {
		return start
	}
	speech.SpeakerSpan = source.SpanOf(start, p.trimBlanks(start, colon))
	written := p.slice(speech.SpeakerSpan)
	shape := written
	speech.Speaker = written
	if seen&(richByte|wideByte) != 0 {
		shape = p.richSpeaker(speech)
	}
	_, size := utf8.DecodeRuneInString(p.text[colon:end])
	rest := p.skipBlanks(colon+size, end)
	if seen&(blankByte|wideByte|quoteByte) != 0 || prose.IsReminder(written) {
		p.doubt(doubtfulSpeaker{name: cmp.Or(speech.Speaker, written), withColon: source.SpanOf(start, colon+size)}, shape, p.text[rest:end])
	}
	return rest
}

// richSpeaker reads a speaker that may hold escapes, values or accents, and returns its [outline].
func (p *parser) richSpeaker(speech *tree.Speech) (shape string) {
	shape = speech.Speaker
	rich := p.words(speech.SpeakerSpan, 0).Rich
	if rich != nil {
		shape = outline(rich)
	}
	if rich == nil || len(rich.Parts) == 1 && rich.Parts[0].Expr == nil {
		speech.Speaker = norm.NFC.String(shape)
	} else {
		speech.Speaker, speech.ComputedSpeaker = "", rich
	}
	return shape
}

// firstColon returns the first colon, plain or full-width, that may follow a speaker,
// or 0; and the classes of the bytes before it. These may not:
//
//	at 10:30    see https://example.org    <i>Note: soon</i>    so\:    Hi #mood:sad
//	[f({a: 1})]    [if $late]Note: soon[/if]
func (s *scanner) firstColon(start, end int) (colon int, seen class) {
	openMarkups, urlEnd := 0, 0
	var closed map[int]int
	for at := start; at < end; at++ {
		c := s.text[at]
		seen |= classes[c]
		if !is(c, richByte|colonByte) {
			continue
		}
		switch {
		case c == '\\':
			at += s.escaped(at, end)
		case c == '[':
			if closed == nil && s.hasPrefix(at, end, "[if") {
				closed = s.closedIfs(at, end)
			}
			at = max(s.bracketEnd(at, end), closed[at]-1)
		case c == '#':
			if s.opensTag(start, at, end) {
				return 0, seen
			}
		case c == '<':
			mark := s.markupAt(at, end)
			openMarkups = max(openMarkups+mark.shape.nesting(), 0)
			at = max(at, mark.end-1)
		case c == ':' || s.hasPrefix(at, end, prose.WideColon):
			if at >= urlEnd {
				urlEnd = s.urlEnd(at, end)
			}
			if openMarkups == 0 && at >= urlEnd && !s.betweenDigits(start, at, end) {
				return at, seen
			}
		}
	}
	return 0, seen
}

func (s *scanner) betweenDigits(start, colon, end int) bool {
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' || '０' <= r && r <= '９' }
	if before, _ := utf8.DecodeLastRuneInString(s.text[start:colon]); !isDigit(before) {
		return false
	}
	_, size := utf8.DecodeRuneInString(s.text[colon:end])
	after, _ := utf8.DecodeRuneInString(s.text[colon+size : end])
	return isDigit(after)
}

// endsSpeaker reports whether a line's first colon makes a speaker. A full-width
// one, and one that starts a word as in `Thanks :D`, do so only for a declared name.
func (p *parser) endsSpeaker(start, colon, end int) bool {
	wide := p.text[colon] != ':'
	startsWord := p.blankBefore(start, colon) && colon+1 < end && !p.blankAt(colon+1, end)
	if !wide && !startsWord {
		return true
	}
	before := p.text[start:colon]
	if wide && len(p.project.Speakers) == 0 {
		prose.WarnOfWideColon(p.report, source.SpanOf(start, colon))
	}
	return p.project.Speakers[norm.NFC.String(strings.TrimRightFunc(before, unicode.IsSpace))]
}

// outline returns a text with one word in place of each value, and of each `[if]` with all its branches.
func outline(rich *tree.Rich) string {
	var out strings.Builder
	depth := 0
	for _, part := range rich.Parts {
		if depth == 0 {
			out.WriteString(part.Plain)
			if part.Expr != nil {
				out.WriteByte('_')
			}
		}
		switch part.Fork {
		case tree.ForkIf:
			depth++
		case tree.ForkEnd:
			depth--
		}
	}
	return out.String()
}

// doubtfulSpeaker is a speaker that may be narration before a colon.
type doubtfulSpeaker struct {
	name      string
	withColon source.Span
	// believedFrom is the number of lines in a file that clear the doubt, or 0 if none does.
	believedFrom int
}

// A single quote may be an apostrophe, as in O'Hara and 'Tis, so it counts only as one of a pair.
const quotation = `(["“”„«»‹›「」『』＂]|\B['‘‚].*['’‘](\PL|$))`

var (
	holdsQuotation = regexp.MustCompile(quotation)
	opensQuotation = regexp.MustCompile(`^` + quotation)
)

// doubt notes a speaker that reads like narration. Its shape is its [outline], and speech is what it says.
func (p *parser) doubt(speaker doubtfulSpeaker, shape, speech string) {
	const quotes = `"'“”„«»‹›「」『』＂‘‚`
	words := 0
	for range strings.FieldsSeq(shape) {
		words++
	}
	first, _ := utf8.DecodeRuneInString(speech)
	switch listed := p.project.Speakers; {
	case len(listed) > 0 && (words < 3 || listed[speaker.name]):
		return
	case len(listed) > 0: // the checker reports any name that the list lacks
		speaker.believedFrom = 2
	case prose.IsReminder(shape):
	case strings.ContainsAny(shape, quotes) && holdsQuotation.MatchString(shape):
	case words >= 2 && strings.ContainsRune(quotes, first) && opensQuotation.MatchString(speech):
	case words >= 3:
		speaker.believedFrom = 3
	default:
		return
	}
	p.doubtfulSpeakers = append(p.doubtfulSpeakers, speaker)
}

func (p *parser) warnOfUnlikelySpeakers() {
	lines := map[string]int{}
	for _, speaker := range p.doubtfulSpeakers {
		lines[speaker.name]++
	}
	for _, speaker := range p.doubtfulSpeakers {
		if speaker.believedFrom > 0 && lines[speaker.name] >= speaker.believedFrom {
			continue
		}
		remedy, replacement := "if this is narration, write `\\:`", strings.TrimSuffix(p.slice(speaker.withColon), ":")+`\:`
		if prose.IsReminder(speaker.name) {
			remedy, replacement = "if the player should not read this, put `//` before it, and else write `\\:`", "// "+p.slice(speaker.withColon)
		}
		p.report.Warnf(speaker.withColon, "unlikely-speaker", "the colon makes %s a speaker; %s, or list the name under `speakers`", quoted(speaker.name), remedy).Replacement = replacement
	}
}
