package rumor

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
)

const tabWidth = 4

type kind uint8

const (
	end kind = iota // of the statement
	word
	number
	dollar
	colon
	comma
	bang
	openParen
	closeParen
	openString
	closeString
	rawText // between quotes and inserts, its escapes still in it
	openInsert
	closeInsert
	stray
	// A statement runs on across any kind from here down.
	dot
	assign
	update // += and the like
	xor
	binary
)

func (k kind) joins() bool { return k >= dot }

type token struct {
	source.Span
	kind kind
	// op is set for an update and a binary.
	op value.Operator
}

// lexer cuts a file into statements, and each of them into tokens.
type lexer struct {
	text string
	// at is where the next statement starts, and depth is its indentation.
	at, depth int

	// The rest describes the last statement read. Its tokens close with an end;
	// those past [source.MaxLineLength] are left out.
	tokens []token
	span   source.Span
	// open holds the offset of each quote, parenthesis and brace that is not closed.
	open    []int32
	inserts int
	// runaway is the offset of a quote that was probably never closed, or 0. Its
	// string crosses lines and ends touching a word, as the first one does in
	//
	//	say "Hello
	//	say "Goodbye"
	runaway int32
}

func (l *lexer) done() bool { return l.at == len(l.text) }

// skipLines moves to the next token, past blanks, comments and line ends.
func (l *lexer) skipLines() {
	for l.depth = 0; !l.done(); {
		switch r, size := l.peek(); {
		case r == ' ':
			spaces := source.Spaces(l.text[l.at:])
			l.at, l.depth = l.at+spaces, l.depth+spaces
		case r == '\n':
			l.at, l.depth = l.at+1, 0
		case r == '\t':
			l.at, l.depth = l.at+1, l.depth+tabWidth-l.depth%tabWidth
		case r == '#':
			comment, _, _ := strings.Cut(l.text[l.at:], "\n")
			l.at += len(comment)
		case unicode.IsSpace(r):
			l.at, l.depth = l.at+size, l.depth+1
		default:
			return
		}
	}
}

func (l *lexer) peek() (rune, int) { return utf8.DecodeRuneInString(l.text[l.at:]) }

// read takes the next statement, with every line that it runs on to.
func (l *lexer) read() {
	l.tokens, l.open, l.inserts, l.runaway = l.tokens[:0], l.open[:0], 0, 0
	l.span = source.SpanOf(l.at, l.at)
	for last, runsOn := end, true; runsOn && !l.done(); {
		switch r, size := l.peek(); {
		case (r == '\n' || r == '#') && l.inserts == 0:
			l.skipLines()
			runsOn = !l.done() && (len(l.open) > 0 || last.joins() || scan(l.text, l.at).kind.joins())
		case unicode.IsSpace(r):
			l.at += size
		default:
			last = l.take(scan(l.text, l.at))
		}
	}
	l.tokens = append(l.tokens, token{Span: source.Span{Start: l.span.End, End: l.span.End}})
}

// take adds a token, and the text of the string that it opens or goes back to.
func (l *lexer) take(t token) kind {
	switch {
	case t.kind == openParen || t.kind == openString:
		l.open = append(l.open, t.Start)
	case t.kind == closeParen && len(l.open) > 0 && l.text[l.open[len(l.open)-1]] == '(':
		l.pop()
	case t.kind == closeInsert && l.inserts == 0:
		t.kind = stray
	case t.kind == closeInsert:
		for l.text[l.pop()] != '{' {
			continue // the parser reports the parenthesis
		}
		l.inserts--
	}
	l.add(t)
	if t.kind == openString || t.kind == closeInsert {
		l.takeText()
	}
	return t.kind
}

func (l *lexer) takeText() {
	text, at := l.text, l.at
	for ; at < len(text) && text[at] != '"' && text[at] != '{'; at++ {
		if text[at] == '\\' && at+1 < len(text) {
			at++
		}
	}
	raw := l.text[l.at:at]
	if raw != "" {
		l.add(token{Span: source.SpanOf(l.at, at), kind: rawText})
	}
	switch {
	case l.done():
	case l.text[at] == '{':
		l.open = append(l.open, int32(at))
		l.inserts++
		l.add(token{Span: source.SpanOf(at, at+1), kind: openInsert})
	default:
		quote := l.pop()
		l.add(token{Span: source.SpanOf(at, at+1), kind: closeString})
		if r, _ := l.peek(); l.runaway == 0 && len(l.open) == 0 && inWord(r) && strings.Contains(raw, "\n") {
			l.runaway = quote
		}
	}
}

func (l *lexer) add(t token) {
	l.at, l.span.End = int(t.End), t.End
	if !l.tooLong() {
		l.tokens = append(l.tokens, t)
	}
}

func (l *lexer) tooLong() bool { return l.span.End-l.span.Start > source.MaxLineLength }

func (l *lexer) pop() int32 {
	newest := l.open[len(l.open)-1]
	l.open = l.open[:len(l.open)-1]
	return newest
}

// signs gives the token of each sign alone, and then before an equals sign.
var signs = [utf8.RuneSelf][2]token{
	'$': {{kind: dollar}}, ':': {{kind: colon}}, ',': {{kind: comma}}, '.': {{kind: dot}},
	'(': {{kind: openParen}}, ')': {{kind: closeParen}}, '"': {{kind: openString}}, '}': {{kind: closeInsert}},
	'!': {{kind: bang}, {kind: binary, op: value.NotEqual}},
	'=': {{kind: assign}, {kind: binary, op: value.Equal}},
	'<': {{kind: binary, op: value.Less}, {kind: binary, op: value.LessOrEqual}},
	'>': {{kind: binary, op: value.Greater}, {kind: binary, op: value.GreaterOrEqual}},
	'+': {{kind: binary, op: value.Add}, {kind: update, op: value.Add}},
	'-': {{kind: binary, op: value.Subtract}, {kind: update, op: value.Subtract}},
	'*': {{kind: binary, op: value.Multiply}, {kind: update, op: value.Multiply}},
	'/': {{kind: binary, op: value.Divide}, {kind: update, op: value.Divide}},
}

// scan returns the token at an offset outside any string's text.
func scan(text string, at int) (t token) {
	rest := text[at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case isDigit(rest[0]) || r == '.' && len(rest) > 1 && isDigit(rest[1]):
		t.kind, size = number, lengthOf(rest, func(r rune) bool { return r == '.' || inWord(r) })
	case inWord(r):
		size = lengthOf(rest, inWord)
		t = wordToken(rest[:size])
	case r >= utf8.RuneSelf || signs[r][0].kind == end:
		t.kind = stray
	case len(rest) > 1 && rest[1] == '=' && signs[r][1].kind != end:
		t, size = signs[r][1], 2
	default:
		t = signs[r][0]
	}
	t.Span = source.SpanOf(at, at+size)
	return t
}

func wordToken(text string) token {
	switch text {
	case "and":
		return token{kind: binary, op: value.And}
	case "or":
		return token{kind: binary, op: value.Or}
	case "xor":
		return token{kind: xor}
	}
	return token{kind: word}
}

func lengthOf(text string, within func(rune) bool) int {
	for at, r := range text {
		if !within(r) {
			return at
		}
	}
	return len(text)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// inWord admits any letter, so that a name with an accent is refused whole.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsMark(r)
}

func isName(text string) bool {
	return text != "" && !isDigit(text[0]) && lengthOf(text, func(r rune) bool { return r < utf8.RuneSelf && inWord(r) }) == len(text)
}
