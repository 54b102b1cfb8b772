package rumor

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// quoted parses what follows an opening quote.
func (p *parser) quoted(quote token) operand {
	pieces := make([]operand, 0, 4)
	for {
		switch t := p.advance(); t.kind {
		case rawText:
			pieces = append(pieces, plain(t.Span, p.unescape(t)))
		case openInsert:
			pieces = append(pieces, p.expr())
			if !p.accept(closeInsert) {
				p.expected("the `}` that ends an inserted value")
			}
		default:
			whole := joined(pieces)
			switch e := whole.Expr.(type) {
			case *tree.Literal:
				e.Span = between(quote, t)
			case *tree.Binary:
				e.Span = between(quote, t)
			}
			return whole
		}
	}
}

func plain(at tree.Span, text string) operand {
	return operand{Expr: &tree.Literal{Span: at, Value: value.String(text)}}
}

// joined adds pieces up as text. It halves the list, so that many inserts make no deep tree.
func joined(pieces []operand) operand {
	switch len(pieces) {
	case 0:
		return plain(tree.Span{}, "")
	case 1:
		if isText(pieces[0].Expr) {
			return pieces[0]
		}
		return loose(value.Add, plain(pieces[0].Where(), ""), pieces[0])
	case 2:
		return loose(value.Add, joined(pieces[:1]), pieces[1])
	}
	half := (len(pieces) + 1) / 2
	return loose(value.Add, joined(pieces[:half]), joined(pieces[half:]))
}

// isText reports whether e always gives a string.
func isText(e tree.Expr) bool {
	switch e := e.(type) {
	case *tree.Literal:
		return e.Value.Kind() == value.KindString
	case *tree.Binary:
		return e.Op == value.Add && (isText(e.Right) || isText(e.Left))
	}
	return false
}

// textOf returns what a line or a choice shows. Strings joined with + become
// one text, so that a translator is given the whole sentence.
func textOf(e tree.Expr) tree.Text {
	return tree.Compose(appendParts(nil, e), nil)
}

func appendParts(parts []tree.Part, e tree.Expr) []tree.Part {
	if !isText(e) {
		return append(parts, inserted(e))
	}
	if sum, ok := e.(*tree.Binary); ok {
		return appendParts(appendParts(parts, sum.Left), sum.Right)
	}
	if text := e.(*tree.Literal).Value.String(); text != "" {
		parts = append(parts, tree.Part{Plain: text})
	}
	return parts
}

func inserted(e tree.Expr) tree.Part {
	return tree.Part{Expr: &tree.Unary{Span: e.Where(), Op: value.Text, Of: e}}
}

// unescape returns the text of a rawText, each run of white space as one space.
func (p *parser) unescape(t token) string {
	const blanks = " \t\r\n"
	raw := p.spelling(t)
	if !source.HasAny(raw, "\\\t\r\n") && !strings.Contains(raw, "  ") {
		return raw
	}
	text := make([]byte, 0, len(raw))
	for raw != "" {
		switch {
		case strings.IndexByte(blanks, raw[0]) >= 0:
			text, raw = append(text, ' '), strings.TrimLeft(raw, blanks)
		case raw[0] == '\\':
			r, size := escaped(raw)
			if size == 0 {
				at := int(t.End) - len(raw)
				_, size = utf8.DecodeRuneInString(raw[1:])
				p.fail(source.SpanOf(at, at+1+size), "rumor-bad-escape",
					"this is no escape; write `\\\"`, `\\\\`, `\\{`, `\\n`, `\\t`, or `\\u` and the four hex digits of a character")
				return ""
			}
			text, raw = utf8.AppendRune(text, r), raw[size:]
		default:
			text, raw = append(text, raw[0]), raw[1:]
		}
	}
	return string(text)
}

// escaped returns the character that an escape at the start of raw stands for, and its length, or 0.
func escaped(raw string) (rune, int) {
	const unitLength = len(`\uXXXX`)
	unit := func(at int) rune {
		if len(raw) >= at+unitLength && strings.HasPrefix(raw[at:], `\u`) {
			if n, err := strconv.ParseUint(raw[at+2:at+unitLength], 16, 16); err == nil {
				return rune(n)
			}
		}
		return -1
	}
	if len(raw) > 1 {
		if at := strings.IndexByte(`"\{nt`, raw[1]); at >= 0 {
			return rune("\"\\{\n\t"[at]), 2
		}
	}
	if r := unit(0); utf8.ValidRune(r) {
		return r, unitLength
	}
	if r := utf16.DecodeRune(unit(0), unit(unitLength)); r != utf8.RuneError {
		return r, 2 * unitLength
	}
	return 0, 0
}
