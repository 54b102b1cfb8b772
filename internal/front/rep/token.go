package rep

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
)

// tokenKind is one of the constants below, or one of the bytes ( ) [ ] { } , : = for itself.
type tokenKind byte

const (
	endToken tokenKind = iota
	literalToken
	wordToken
	variableToken
	// keyToken is a dot and the name after it.
	keyToken
	operatorToken
)

type token struct {
	source.Span
	kind tokenKind
	op   value.Operator
	// precedence is above 0 for what joins two operands, a word like `and` included.
	precedence uint8
	name       string
	literal    value.Value
}

func (t *token) isWord(word string) bool { return t.kind == wordToken && t.name == word }

var precedences = [...]uint8{
	value.Or:    1,
	value.And:   2,
	value.Equal: 3, value.NotEqual: 3, value.Less: 3, value.LessOrEqual: 3, value.Greater: 3, value.GreaterOrEqual: 3, value.Has: 3,
	value.Add: 4, value.Subtract: 4,
	value.Multiply: 5, value.Divide: 5, value.Remainder: 5,
	value.Not: 0,
}

// lexer is the state of the expression being read.
type lexer struct {
	// token is the next to parse, at is where it ends, and takenEnd where the one before ends.
	token    token
	at, end  int
	takenEnd int32
	// nesting counts the parentheses, calls, dicts and prefixes around the token.
	nesting      int
	faultsAtExpr int
	// openBrackets counts the lists and indexes that are open. With none, a ] is no token.
	openBrackets int
	// mayAwaitAt is where the value of a `[let]` starts, which alone may be an awaited command.
	mayAwaitAt int32
	// derailed says that the grammar was broken, so leftover tokens draw no further error.
	// abandoned says that the rest was skipped, past the limit on nesting.
	derailed, abandoned bool
}

func (p *parser) beginExpr(start, end int) {
	p.at, p.end = start, p.trimBlanks(start, end)
	p.faultsAtExpr, p.derailed, p.abandoned = p.faults, false, false
	p.openBrackets, p.mayAwaitAt = 0, -1
	p.nextToken()
}

func (p *parser) take(kind tokenKind) bool {
	if p.token.kind != kind {
		return false
	}
	p.nextToken()
	return true
}

func (p *parser) takeWord(word string) bool { return p.token.isWord(word) && p.take(wordToken) }

// skipTokens drops the remaining tokens, reporting those that are faulty in themselves.
func (p *parser) skipTokens() {
	for p.token.kind != endToken {
		p.nextToken()
	}
}

// nextToken scans a token. It reports and skips what is not one.
func (p *parser) nextToken() {
	p.takenEnd = p.token.End
	for {
		start := p.skipBlanks(p.at, p.end)
		p.token.kind, p.token.precedence, p.at = endToken, 0, start
		ok := start == p.end || p.scanToken(start)
		p.token.Span = source.SpanOf(start, p.at)
		if ok {
			return
		}
	}
}

func (p *parser) scanToken(start int) bool {
	p.at++
	switch c := p.text[start]; c {
	case '$':
		if p.scanName(variableToken, p.at) {
			return true
		}
		p.errorf(source.SpanOf(start, p.at), "empty-variable-name", "`$` needs a variable's name straight after it: %s", nameRule)
		return false
	case '.':
		return p.scanName(keyToken, p.at) || p.unknownCharacter(start)
	case '"':
		p.scanString(start)
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return p.scanNumber(start)
	case '(', ')', '{', '}', ',', ':':
		p.token.kind = tokenKind(c)
	case '[':
		p.token.kind = '['
		p.openBrackets++
	case ']':
		if p.openBrackets == 0 {
			p.derailed = true // what follows is another bracket's
			return p.unknownCharacter(start)
		}
		p.token.kind = ']'
		p.openBrackets--
	case '%':
		p.setOperator(value.Remainder)
	case '+':
		p.setOperator(value.Add)
	case '-':
		p.setOperator(value.Subtract)
	case '*':
		p.setOperator(value.Multiply)
	case '/':
		p.setOperator(value.Divide)
	case '<':
		p.setOperator(value.Less)
		p.extendOperator('=', value.LessOrEqual)
	case '>':
		p.setOperator(value.Greater)
		p.extendOperator('=', value.GreaterOrEqual)
	case '!':
		p.setOperator(value.Not)
		p.extendOperator('=', value.NotEqual)
	case '=':
		p.token.kind = '='
		p.extendOperator('=', value.Equal)
	case '&':
		return p.extendOperator('&', value.And) || p.unknownCharacter(start)
	case '|':
		return p.extendOperator('|', value.Or) || p.unknownCharacter(start)
	default:
		return p.scanWord(start) || p.unknownCharacter(start)
	}
	return true
}

func (p *parser) setOperator(op value.Operator) {
	p.token.kind, p.token.op, p.token.precedence = operatorToken, op, precedences[op]
}

// extendOperator makes the token op, if this byte comes next.
func (p *parser) extendOperator(second byte, op value.Operator) bool {
	if p.at == p.end || p.text[p.at] != second {
		return false
	}
	p.at++
	p.setOperator(op)
	return true
}

func (p *parser) scanName(kind tokenKind, start int) bool {
	name, end := p.nameAt(start, p.end)
	if name == "" {
		return false
	}
	p.token.kind, p.token.name, p.at = kind, name, end
	return true
}

// scanWord leaves even `and` a word, since any word can be a dict's key.
func (p *parser) scanWord(start int) bool {
	if !p.scanName(wordToken, start) {
		return false
	}
	switch p.token.name {
	case "and":
		p.setOperator(value.And)
	case "or":
		p.setOperator(value.Or)
	case "has":
		p.setOperator(value.Has)
	}
	p.token.kind = wordToken
	return true
}

func (p *parser) scanString(start int) {
	p.at = p.stringEnd(start, p.end)
	inside := p.at - 1
	if p.at == 0 {
		p.at, inside = p.end, p.end
		p.errorf(source.SpanOf(start, p.end), "unterminated-string", "this string is never closed; end it with a straight quote, `\"`")
	}
	p.token.kind, p.token.literal = literalToken, value.String(unescape(p.text[start+1:inside]))
	p.warnOfNeedlessEscapes(start, inside, `"\`)
}

// warnOfNeedlessEscapes finds each backslash in a string that stands before none of the needed bytes.
func (p *parser) warnOfNeedlessEscapes(at, end int, needed string) {
	for inString := false; at+1 < end; at++ {
		switch c := p.text[at]; {
		case c == '"':
			inString = !inString
		case c == '\\' && inString:
			if strings.IndexByte(needed, p.text[at+1]) < 0 {
				p.report.Warnf(source.SpanOf(at, at+1), "needless-escape",
					"this backslash is dropped, and the character after it stays as it is: `\\n` is `n`, not a new line; remove it, or write `\\\\` for a backslash").Replacement = `\\`
			}
			at++
		}
	}
}

func (p *parser) scanNumber(start int) bool {
	p.at = p.skip(start, p.end, digitByte|dotByte)
	if p.text[p.at-1] == '.' && p.isAt(p.at, p.end, nameStartByte) {
		p.at-- // that dot begins a key
	}
	written := p.text[start:p.at]
	p.token.kind = literalToken
	if strings.IndexByte(written, '.') < 0 {
		if n, err := strconv.ParseInt(written, 10, 64); err == nil {
			p.token.literal = value.Int(n)
			return true
		}
	} else if f, err := strconv.ParseFloat(written, 64); err == nil {
		p.token.literal = value.Float(f)
		return true
	}
	p.errorf(source.SpanOf(start, p.at), "invalid-number", "%s is not a number: one has at most one point, and fits in 64 bits; put it in quotes to keep it as text", quoted(written))
	return false
}

// unknownCharacter reports and skips a character, and returns false.
func (p *parser) unknownCharacter(start int) bool {
	r, size := utf8.DecodeRuneInString(p.text[start:p.end])
	p.at = start + size
	remedy, replacement := "remove it, or put the text in quotes; to show brackets in a line, write `\\[`", ""
	switch r {
	case '“', '”', '„', '‘', '’', '«', '»':
		remedy, replacement = "it is a curly quote, which word processors put in by themselves; type a straight `\"`, and turn off smart quotes", `"`
	case '\'':
		remedy = "strings take double quotes, `\"`; to show brackets in a line, write `\\[`"
	case '–', '—', '−':
		remedy, replacement = "it is a typographic dash; type a plain `-`", "-"
	case '&':
		remedy, replacement = "write `and` or `&&`", "&&"
	case '|':
		remedy, replacement = "write `or` or `||`", "||"
	case '.':
		remedy = "a key's name follows its dot at once, and a number starts with a digit, as in `0.5`"
	case ']':
		remedy = "it closes the bracket before the end of the line; join two conditions with `and`, put `[timeout]` before a condition, and guard a `[let]`, a `[pause]` or a loop with an `[if]` above it"
	}
	p.errorf(source.SpanOf(start, p.at), "unknown-expression-character", "%q cannot be part of an expression: %s", r, remedy).Replacement = replacement
	return false
}

// Tokens yields the spans of the tokens in a stretch of expressions.
func Tokens(src *source.File, span source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		p := newParser(&source.Report{File: src})
		for p.beginExpr(bounds(span)); p.token.kind != endToken && yield(p.token.Span); {
			p.nextToken()
		}
	}
}
