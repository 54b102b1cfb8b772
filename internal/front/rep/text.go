package rep

import (
	"cmp"
	"regexp"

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
	at := p.findRich(start, end)
	if at == end {
		return text
	}
	// plain is where the plain text that is not yet in a part begins.
	plain, unclosed := start, false
	closed := p.closedIfs(start, end)
	for ; at < end; at = p.findRich(at, end) {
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
			if !p.fork(source.SpanOf(at, closer+1), closed) {
				p.parts = append(p.parts, tree.Part{Expr: p.inline(next, closer)})
			}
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
			p.warnOfNeedlessEscapes(at, mark.end, `"\[`)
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
		p.openIfs = p.openIfs[:0] // some are left only past the limit on nesting
		p.endMarkup()
		text.Rich = p.made.richTexts.New()
		text.Rich.Parts, text.Rich.Markup = p.made.partLists.Clone(p.parts), p.markups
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

// misplaced says where each keyword belongs, for one that is found in a text.
var misplaced = map[string]string{
	"if":       "an `[if]` in a text needs a `[/if]` after it, or else must end the line, after any tags",
	"elif":     "in a text, `[elif]` stands between an `[if]` and its `[/if]`",
	"else":     "in a text, `[else]` stands between an `[if]` and its `[/if]`",
	"once":     "`[once]` stands alone on its line or ends one, after any tags, and with a condition is `[once if …]`",
	"nowait":   "`[nowait]` ends a spoken line, after any tags and before any condition",
	"timeout":  "`[timeout 5]` ends a choice, after any tags and before any condition",
	"for":      "`[for]` stands alone on its line, or ends a choice",
	"pause":    "`[pause]` stands alone on its line; inside one, write `<pause=0.5/>`, or `\\[` to show the brackets",
	"storylet": "`[storylet]` stands alone, straight under a node's `:=`",
}

// A score, a date or a code number, which the writer may not mean to have computed.
var writtenNumber = regexp.MustCompile(`^(\d+([-/]\d+)+|0\d+)$`)

// inline reads what is between the brackets of a value.
func (p *parser) inline(start, end int) tree.Expr {
	if inside := p.text[start:end]; p.isAt(start, end, digitByte) && writtenNumber.MatchString(inside) {
		p.report.Warnf(source.SpanOf(start-1, end+1), "bracketed-number",
			"%s is read as a value, so the player sees only the number that it gives; write `\\[` to show it as it is, or put spaces around an operator", quoted("["+inside+"]"),
		).Replacement = `\[` + inside + "]"
	}
	p.beginExpr(start, end)
	expr := p.expr().Expr
	printed := expr
	if list, ok := expr.(*tree.List); ok && len(list.Items) == 1 { // a link, in other tools: [[Harbour]]
		printed = list.Items[0]
	}
	word, ok := printed.(*tree.Literal)
	if !ok || !word.Bare {
		p.endExpr()
		return expr
	}
	remedy := misplaced[p.slice(word.Span)]
	if remedy != "" {
		p.endBracket(remedy)
	}
	p.endExpr()
	if p.faults == p.faultsAtExpr {
		p.report.Warnf(word.Span, "bare-word-expression", "this only prints the word %s; %s",
			quoted(p.slice(word.Span)), cmp.Or(remedy, "put `$` before it for a variable, or write `\\[` to show the brackets"))
	}
	return expr
}

// foreignTag matches a word that would be a tag, but for a letter outside ASCII: #énervé, #mood:fâché, #生气.
var foreignTag = regexp.MustCompile(`^#(?:[\pL_][\w:.-]*)?[^\PL[:ascii:]][\pL\pM\pN_:.-]*`)

func (p *parser) warnIfTag(start, at, end int) {
	word := foreignTag.FindString(p.text[at:end])
	switch {
	case word != "" && (at == start || at+len(word) == end && p.trimBlanks(start, at) < at):
		p.report.Warnf(source.SpanOf(at, at+len(word)), "misplaced-tag",
			"this is kept as text: a tag is written in ASCII, with no accents or other alphabets; spell it so, or write `\\#`")
	case p.opensTag(start, at, end):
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
