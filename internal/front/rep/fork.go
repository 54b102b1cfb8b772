package rep

import (
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// openIf is an `[if` inside a text, whose `[/if]` is still to come.
type openIf struct {
	// outerMarkup counts the markups that were open before it.
	outerMarkup int
	hasElse     bool
}

// fork reads a bracket that starts or ends a branch of a text, and reports
// whether it is one. closed is the text's [scanner.closedIfs].
func (p *parser) fork(bracket source.Span, closed map[int]int) bool {
	if closed == nil {
		return false
	}
	open, end := bounds(bracket)
	kind, rest := p.keywordAt(open, end)
	last := len(p.openIfs) - 1
	switch {
	case closed[open] > 0:
		if len(p.openIfs) == source.MaxNesting {
			p.tooDeep(bracket, "this nest of conditions")
		}
		p.openIfs = append(p.openIfs, openIf{outerMarkup: len(p.openMarkup)})
		p.parts = append(p.parts, tree.Part{Fork: tree.ForkIf, Expr: p.guard(If, bracket, source.SpanOf(rest, end)).Cond})
	case p.slice(bracket) == endIf && last < 0:
		p.errorf(bracket, "stray-branch", "no `[if]` is open in this text; `[/if]` closes one on its own line, and a block ends where its indentation does")
	case p.slice(bracket) == endIf:
		p.endMarkup()
		p.openIfs = p.openIfs[:last]
		p.parts = append(p.parts, tree.Part{Fork: tree.ForkEnd})
	case last >= 0 && (kind == Elif || kind == Else):
		p.nextBranch(&p.openIfs[last], kind, bracket, source.SpanOf(rest, end))
	default:
		return false
	}
	return true
}

func (p *parser) nextBranch(of *openIf, kind Kind, bracket, rest source.Span) {
	if of.hasElse {
		p.errorf(bracket, "branch-after-else", "`[else]` must be the last branch before `[/if]`; move this in front of it")
	}
	p.endMarkup()
	if kind == Elif {
		p.parts = append(p.parts, tree.Part{Fork: tree.ForkElif, Expr: p.guard(Elif, bracket, rest).Cond})
		return
	}
	of.hasElse = true
	p.beginBracket(bracket, rest)
	p.endBracket("`[else]` takes no condition; for one, write `[elif …]`")
	p.parts = append(p.parts, tree.Part{Fork: tree.ForkElse})
}

// outerMarkup counts the open markups that are not those of the branch being read.
func (p *parser) outerMarkup() int {
	if len(p.openIfs) == 0 {
		return 0
	}
	return p.openIfs[len(p.openIfs)-1].outerMarkup
}
