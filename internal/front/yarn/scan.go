package yarn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// parser reads one file. Nothing in Yarn runs over the end of a line.
type parser struct {
	*script
	text string
	// line counts from 1. Its text runs from start, after the indentation, to end, and has been read up to at.
	line, start, at, end int
	// failed says that the line has an error. What else is wrong with it is not reported.
	failed bool
	// note holds the /// comments directly above.
	note string
	// depth counts the blocks and expressions that are open.
	depth int
	// gaveUp says that blocks nested too deep, and the rest of the file was not read.
	gaveUp bool
	layout

	variablesByName map[string]*variable
	functionsByName map[string]*function
	// joins counts the operators and, or and xor that have been read.
	joins int
	// pending holds the statements of the blocks that are open.
	pending []tree.Stmt
	made    made
	scratch template
}

// made is where the commonest parts of a tree are cut from.
type made struct {
	lines     block.Short[tree.Line]
	lets      block.Short[tree.Let]
	choices   block.Short[tree.Choice]
	branches  block.Short[tree.Branch]
	variables block.Short[tree.Var]
	literals  block.Short[tree.Literal]
	binaries  block.Short[tree.Binary]
	blocks    block.Short[tree.Stmt]
}

// keep returns a copy of a value, as new does.
func keep[T any](memory *block.Short[T], v T) *T {
	kept := memory.New()
	*kept = v
	return kept
}

func isBlank(b byte) bool { return b == ' ' || b == '\t' }
func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func (p *parser) rest() string            { return p.text[p.at:p.end] }
func (p *parser) restOfLine() source.Span { return source.SpanOf(p.at, p.end) }
func (p *parser) since(start int) source.Span {
	return source.SpanOf(start, p.at)
}

func (p *parser) skipBlanks() {
	for p.at < p.end && isBlank(p.text[p.at]) {
		p.at++
	}
}

// sees skips blanks, and reports whether the line goes on with a text.
func (p *parser) sees(text string) bool {
	p.skipBlanks()
	return strings.HasPrefix(p.rest(), text)
}

// take is sees, and moves past the text.
func (p *parser) take(text string) bool {
	seen := p.sees(text)
	if seen {
		p.at += len(text)
	}
	return seen
}

// seesWord is sees for a whole word, and takeWord is take for one.
func (p *parser) seesWord(word string) bool { return p.sees(word) && nameLength(p.rest()) == len(word) }
func (p *parser) takeWord(word string) bool { return p.seesWord(word) && p.take(word) }

// lineIsOver reports whether at most a comment is left.
func (p *parser) lineIsOver() bool { return p.sees("//") || p.at == p.end }

// name reads a name where the parser stands, or returns "".
func (p *parser) name() (string, source.Span) {
	start := p.at
	p.at += nameLength(p.rest())
	return norm.NFC.String(p.text[start:p.at]), p.since(start)
}

// nameLength returns the bytes of the name that a text starts with. Yarn's names may hold emoji, and most signs outside ASCII.
func nameLength(text string) int {
	for at, r := range text {
		switch {
		case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', r == '_', at > 0 && '0' <= r && r <= '9':
		case r < utf8.RuneSelf:
			return at
		case at > 0 && unicode.In(r, unicode.Digit, unicode.Mark):
		case !unicode.IsLetter(r) && (r < 0x3040 || unicode.IsSpace(r)) && !unicode.In(r, unicode.Number, unicode.Cf):
			return at
		}
	}
	return len(text)
}

// next returns the span of what the parser has reached, for a message.
func (p *parser) next() source.Span {
	p.skipBlanks()
	_, size := utf8.DecodeRuneInString(p.rest())
	return source.SpanOf(p.at, p.at+max(size, nameLength(p.rest())))
}

// fail reports the line's first error, and gives up the rest of the line.
func (p *parser) fail(at source.Span, code diag.Code, format string, args ...any) {
	if !p.failed {
		p.Errorf(at, code, format, args...)
	}
	p.failed = true
	p.at = p.end
}

// enter counts one more level of nesting. Past the limit it fails.
func (p *parser) enter(at source.Span) bool {
	p.depth++
	if p.depth <= source.MaxNesting {
		return true
	}
	p.fail(at, "nesting-too-deep", "this is over the limit of %d levels; split it up", source.MaxNesting)
	return false
}
