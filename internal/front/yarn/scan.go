package yarn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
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

// layout follows indentation, which matters only under an option or an item of a line group:
//
//	-> Stay           an arrow
//	    Ida: Good.    deeper than the arrow, so an indent comes before it
//	-> Go             a dedent
//	                  a blank line straight after an arrow or its block is a gap,
//	-> Wave           so this starts another group
//
// As in Yarn, blank lines and comments have an indentation too.
type layout struct {
	// width is the indentation of this line, and open that of each block.
	width int
	open  []int
	// marks holds the indents, dedents and gaps that come before the line's text.
	marks []token
	// hasArrow says that this line has one, and mayBeGap that it is a gap if it is blank.
	hasArrow, mayBeGap bool
	// cut is the width of a block that only a blank line or a comment has ended, or 0.
	cut int
}

const tabWidth = 8

func (p *parser) atEnd() bool { return p.line > p.File.Lines() }

func (p *parser) nextLine() {
	pace.Tick()
	if p.mayBeGap && p.start == p.end {
		p.marks = append(p.marks, gap)
	}
	p.line++
	p.failed = false
	if p.atEnd() {
		p.start, p.at, p.end = len(p.text), len(p.text), len(p.text)
		return
	}
	span := p.File.LineSpan(p.line)
	p.at = int(span.Start)
	p.end = p.at + len(strings.TrimRight(p.File.Slice(span), "\r"))
	width := 0
	for ; p.at < p.end && isBlank(p.text[p.at]); p.at++ {
		width++
		if p.text[p.at] == '\t' {
			width += tabWidth - 1
		}
	}
	p.start = p.at
	p.indentTo(width)
}

func (p *parser) indentTo(width int) {
	p.mayBeGap = p.hasArrow
	if p.hasArrow && width > p.width {
		p.open = append(p.open, width)
		p.marks = append(p.marks, indent)
	}
	p.hasArrow = false
	p.width = width
	if width == 0 && len(p.open) == 0 && p.cut == 0 {
		return
	}
	isEmpty := p.at == p.end || p.sees("//")
	if !isEmpty {
		if p.cut > 0 && width >= p.cut {
			p.Warnf(p.restOfLine(), "unexpected-indentation",
				"this is outside the option above, since a blank line or a comment that is indented less has ended it; indent that line too, or remove it")
		}
		p.cut = 0
	}
	for len(p.open) > 0 && width < p.open[len(p.open)-1] {
		if isEmpty {
			p.cut = p.open[len(p.open)-1]
		}
		p.open = p.open[:len(p.open)-1]
		p.marks = append(p.marks, dedent)
		p.mayBeGap = p.mayBeGap || len(p.open) == 0
	}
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

// takeWord is take for a whole word.
func (p *parser) takeWord(word string) bool {
	return p.sees(word) && nameLength(p.rest()) == len(word) && p.take(word)
}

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
