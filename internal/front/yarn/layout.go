package yarn

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/pace"
)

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
