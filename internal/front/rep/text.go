package rep

import (
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// textRules says what a text is read for, beyond expressions and escapes.
type textRules uint8

const (
	withMarkup textRules = 1 << iota
	withTagWarnings
)

// words reads the text of a line, of a choice or of a speaker.
func (p *parser) words(span source.Span, rules textRules) tree.Text {
	start, end := bounds(span)
	text := tree.Text{Source: p.text[start:end]}
	at := p.find(start, end, richByte)
	if at == end {
		return text
	}
	// plain is where the plain text that is not yet in a part begins.
	plain, unclosed := start, false
	for ; at < end; at = p.find(at, end, richByte) {
		next := at + 1
		switch c := p.text[at]; {
		case c == '\\':
			if n := p.escaped(at, end); n > 0 {
				p.unescapedPlain = append(p.unescapedPlain, p.text[plain:at]...)
				plain, next = next, next+n
			}
		case c == '#' && rules&withTagWarnings != 0:
			p.warnIfTag(start, at, end)
		case c == '[' && !unclosed:
			closer := p.bracketEnd(at, end)
			unclosed = closer == end
			if unclosed {
				p.errorf(source.SpanOf(at, next), "unclosed-bracket", "this `[` is never closed; add `]`, or write `\\[` to show a bracket")
				break
			}
			p.endPlain(plain, at)
			p.parts = append(p.parts, tree.Part{Expr: p.inline(next, closer)})
			plain, next = closer+1, closer+1
		case c == '<' && rules&withMarkup != 0 && p.opensMarkup(at, end):
			mark := p.markupAt(at, end)
			if mark.shape == malformed {
				p.errorf(source.SpanOf(at, next), "malformed-markup",
					"this is not `<name>`, `<name=value key=\"a value\">`, `<name/>` or `</name>`, none of which can hold `[…]`; to show a `<`, write `\\<`")
				break
			}
			if rules&withTagWarnings != 0 {
				p.warnOfTagsIn(at, mark.end)
			}
			p.endPlain(plain, at)
			plain, next = mark.end, mark.end
			if !p.applyMarkup(mark, source.SpanOf(at, mark.end)) {
				next = end
			}
		}
		at = next
	}
	if plain > start {
		p.endPlain(plain, end)
		p.endMarkup()
		text.Rich = &tree.Rich{Parts: append([]tree.Part(nil), p.parts...), Markup: p.markups}
		p.parts, p.markups = p.parts[:0], nil
	}
	return text
}

// endPlain makes a part of the plain text that ends with this stretch, if there is any.
func (p *parser) endPlain(start, end int) {
	plain := p.text[start:end]
	if len(p.unescapedPlain) > 0 {
		plain, p.unescapedPlain = string(p.unescapedPlain)+plain, p.unescapedPlain[:0]
	}
	if plain != "" {
		p.parts = append(p.parts, tree.Part{Plain: plain})
	}
}

func (p *parser) inline(start, end int) tree.Expr {
	p.beginExpr(start, end)
	expr := p.lastExpr().Expr
	if word, ok := expr.(*tree.Literal); ok && word.Bare && p.faults == p.faultsAtExpr {
		remedy := "put `$` before it for a variable, or write `\\[` to show the brackets"
		if p.slice(word.Span) == "once" {
			remedy = "`[once]` stands alone on its line or ends a choice, after any tags, and with a condition is `[once if …]`"
		}
		p.report.Warnf(word.Span, "bare-word-expression", "this only prints the word %s; %s", quoted(p.slice(word.Span)), remedy)
	}
	return expr
}

func (p *parser) warnIfTag(start, at, end int) {
	if p.opensTag(start, at, end) {
		p.report.Warnf(source.SpanOf(at, p.skip(at+1, end, nameByte)), "misplaced-tag",
			"this is kept as text: a tag is a whole word, `#name` or `#name:value`, at the start or the end of the text; move it, or write `\\#`")
	}
}

func (p *parser) warnOfTagsIn(start, end int) {
	for at := start; at < end; at++ {
		if p.text[at] == '#' {
			p.warnIfTag(start, at, end)
		}
	}
}
