package rep

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

type markupShape uint8

const (
	malformed markupShape = iota
	opening
	closing
	position
)

// nesting returns what a markup adds to the number of those that are open.
func (shape markupShape) nesting() int { return [...]int{opening: 1, closing: -1, position: 0}[shape] }

// markup is what stands between a < and its >. Its attributes are the
// scanner's, until the next one is scanned.
type markup struct {
	shape       markupShape
	name, value string
	end         int
}

func (s *scanner) opensMarkup(at, end int) bool {
	return s.isAt(at+1, end, nameStartByte) || s.hasPrefix(at+1, end, "/")
}

// markupAt scans from the < at an offset. What is not a markup gives the zero value.
func (s *scanner) markupAt(at, end int) markup {
	mark := markup{shape: opening}
	at++
	if s.hasPrefix(at, end, "/") {
		mark.shape = closing
		at++
	}
	mark.name, at = s.markupName(at, end)
	if mark.name == "" {
		return markup{}
	}
	ok := true
	if mark.shape == opening && s.hasPrefix(at, end, "=") {
		mark.value, at, ok = s.markupValue(at+1, end)
	}
	for s.attrs = s.attrs[:0]; ok; {
		next := s.skipBlanks(at, end)
		switch {
		case s.hasPrefix(next, end, ">"):
			mark.end = next + len(">")
			return mark
		case mark.shape == closing:
			return markup{}
		case s.hasPrefix(next, end, "/>"):
			mark.shape, mark.end = position, next+len("/>")
			return mark
		case next == at:
			return markup{}
		}
		var attr value.Tag
		attr.Name, at = s.markupName(next, end)
		if attr.Name == "" || !s.hasPrefix(at, end, "=") {
			break
		}
		attr.Value, at, ok = s.markupValue(at+1, end)
		s.attrs = append(s.attrs, attr)
	}
	return markup{}
}

func (s *scanner) markupName(at, end int) (string, int) {
	if !s.isAt(at, end, nameStartByte) {
		return "", at
	}
	next := s.skip(at, end, markupNameByte)
	return s.text[at:next], next
}

func (s *scanner) markupValue(at, end int) (text string, next int, ok bool) {
	if !s.hasPrefix(at, end, `"`) {
		size := strings.IndexFunc(s.text[at:end], func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`<>=/"[`, r) })
		next = at + max(size, 0)
		return s.text[at:next], next, size > 0
	}
	for next = at + 1; next < end && s.text[next] != '['; next++ {
		switch s.text[next] {
		case '\\':
			next++
		case '"':
			return unescape(s.text[at+1 : next]), next + 1, true
		}
	}
	return "", at, false
}

// applyMarkup opens, closes or places a markup after the parts read so far.
// It returns false past the limit on nesting.
func (p *parser) applyMarkup(mark markup, span source.Span) bool {
	here := len(p.parts)
	if mark.shape == closing {
		p.closeMarkup(mark.name, span, here)
		return true
	}
	if mark.shape == opening {
		if len(p.openMarkup) == source.MaxNesting {
			p.tooDeep(span, "this nest of markup")
			p.openMarkup = p.openMarkup[:0]
			return false
		}
		p.openMarkup = append(p.openMarkup, len(p.markups))
	}
	keys := nameSet{}
	for _, attr := range p.attrs {
		if keys.repeats(attr.Name) {
			p.report.Warnf(span, "duplicate-markup-attribute", "%s is given twice, and the game finds the first; remove one", quoted(attr.Name))
		}
	}
	added := tree.Markup{Span: span, Name: mark.name, Value: mark.value, From: here, To: here}
	if len(p.attrs) > 0 {
		added.Attrs = slices.Clone(p.attrs)
	}
	p.markups = append(p.markups, added)
	return true
}

func (p *parser) closeMarkup(name string, span source.Span, here int) {
	last := len(p.openMarkup) - 1
	if last < p.outerMarkup() {
		p.errorf(span, "stray-markup-close", "no markup is open here; open it earlier on this line, in the same branch of any `[if]`, or remove this")
		return
	}
	innermost := &p.markups[p.openMarkup[last]]
	if innermost.Name != name {
		p.errorf(span, "mismatched-markup-close", "%s is still open; close the innermost markup first", quoted(innermost.Name))
		return
	}
	innermost.To = here
	p.openMarkup = p.openMarkup[:last]
}

// endMarkup reports what is still open at the end of a text, or of a branch of one.
func (p *parser) endMarkup() {
	for _, i := range p.openMarkup[p.outerMarkup():] {
		mark := &p.markups[i]
		mark.To = len(p.parts)
		p.errorf(mark.Span, "unclosed-markup", "this markup is still open at the end of its line or branch; close it with %s, or end it in `/>` to mark a position", quoted("</"+mark.Name+">"))
	}
	p.openMarkup = p.openMarkup[:p.outerMarkup()]
}
