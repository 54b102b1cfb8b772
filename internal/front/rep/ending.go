package rep

import (
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// An ending is a bracket after a statement, which says when or how it plays:
//
//	Ida: Look out #loud [nowait] [if $near]
//	-> Say nothing [timeout 5] [once]
//	-> Sell the [$item] [for $item in $bag]
//	>> ring() [once if $late]

// ending reads an `[if c]` or a `[once]` that must run to the end of the line.
func (p *parser) ending(open, end int) tree.Branch {
	whole := source.SpanOf(open, end)
	if p.hasPrefix(open, end, "[") {
		if kind, rest := p.keywordAt(open, end); kind == If || kind == Once {
			return p.guard(kind, whole, source.SpanOf(rest, end))
		}
	}
	p.errorf(whole, "expected-ending", "only one `[if condition]`, `[once]` or `[once if condition]` can stand here; remove this, or put `//` before it")
	return tree.Branch{Span: whole, Cond: &tree.Bad{Span: whole}}
}

// endingAfterCall reads the tokens that are left of a command or a jump. It returns nil if there are none.
func (p *parser) endingAfterCall() *tree.Branch {
	if p.token.kind == endToken || p.derailed {
		return nil
	}
	return new(p.ending(int(p.token.Start), p.end))
}

// finalBracket returns the [ of the bracket that ends a text, its kind, and the
// end of its keyword. The kind is Spoken for a value, or if there is no such bracket.
func (s *scanner) finalBracket(start, end int) (open int, kind Kind, rest int) {
	if end > start && s.text[end-1] == ']' {
		for open, closer := range s.brackets(start, end) {
			if closer == end-1 {
				kind, rest = s.keywordAt(open, end)
				return open, kind, rest
			}
		}
	}
	return end, Spoken, end
}

// lineEndings reads those of a line, and returns where its text ends. The condition may be nil.
func (p *parser) lineEndings(line *tree.Line, start, end int) (textEnd int, condition *tree.Branch) {
	open, kind, rest := p.finalBracket(start, end)
	if kind == Once || kind == If && p.blankAt(rest, end) && p.standsApart(rest, end) {
		condition = new(p.ending(open, end))
		end = p.trimBlanks(start, open)
		open, kind, rest = p.finalBracket(start, end)
	}
	if kind == noWait {
		p.beginExpr(rest, end-1)
		p.endBracket("`[nowait]` takes nothing; to wait for a time, put `[pause 1]` on the next line")
		line.NoWait = true
		end = p.trimBlanks(start, open)
	}
	return end, condition
}

// choiceEndings reads those of a choice, and returns where its text ends. They
// start at the first bracket that can be one and has no `[/if]`.
func (p *parser) choiceEndings(choice *tree.Choice, start, end int) (textEnd int) {
	closed := p.closedIfs(start, end)
	for open, closer := range p.brackets(start, end) {
		kind, rest := p.keywordAt(open, end)
		switch {
		case kind == timeout:
			p.timeout(choice, source.SpanOf(open, min(closer+1, end)), rest, end)
		case kind == For:
			p.choiceForEach(choice, source.SpanOf(open, end), rest)
		case kind == Once || kind == If && closed[open] == 0:
			p.choiceCondition(choice, open, end)
		default:
			continue
		}
		return p.trimBlanks(start, open)
	}
	return end
}

func (p *parser) choiceCondition(choice *tree.Choice, open, end int) {
	ending := p.ending(open, end)
	choice.Once, choice.PerRunner, choice.Cond = ending.Once, ending.PerRunner, ending.Cond
}

// timeout reads that bracket, and any condition between it and end.
func (p *parser) timeout(choice *tree.Choice, bracket source.Span, rest, end int) {
	if p.beginBracket(bracket, source.Span{Start: int32(rest), End: bracket.End}) {
		choice.Timeout = p.seconds()
	}
	if next := p.skipBlanks(int(bracket.End), end); next < end {
		p.choiceCondition(choice, next, end)
	}
}

func (p *parser) choiceForEach(choice *tree.Choice, bracket source.Span, rest int) {
	choice.Each = p.each(bracket, source.Span{Start: int32(rest), End: bracket.End})
	switch {
	case choice.Each == nil:
	case p.takeWord("if"):
		choice.Cond = p.condition()
	default:
		p.endBracket("write `[for $item in list if condition]`, which takes no `once` and no `[timeout]`")
	}
}
