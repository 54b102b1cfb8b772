package rep

import (
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// inBlock reports whether the next line belongs to a block of this level, and
// warns if it is deeper.
func (p *parser) inBlock(level int) bool {
	if !p.line.Kind.isStatement() || p.line.Level() < level {
		return false
	}
	if p.depth > source.MaxNesting {
		p.tooDeep(p.line.Content, "this nest of blocks")
		for p.line.Kind.isStatement() && p.line.Level() >= level {
			p.advance()
		}
		return false
	}
	if p.line.Level() > level {
		p.report.Warnf(p.line.Content, "unexpected-indentation", "this line is deeper than its block, which changes nothing; line it up, or run `replique fmt`")
	}
	return true
}

// nextIs reports whether the next line is of this kind and level.
func (p *parser) nextIs(kind Kind, level int) bool {
	return p.line.Kind == kind && p.line.Level() == level
}

func (p *parser) block(level int) []tree.Stmt {
	first := len(p.pending)
	for p.inBlock(level) {
		if stmt := p.statement(); stmt != nil {
			p.pending = append(p.pending, stmt)
		}
	}
	return p.made.blocks.TakeFrom(&p.pending, first)
}

// body moves past a statement's line, and reads the block under it.
func (p *parser) body() []tree.Stmt {
	level := p.line.Level()
	p.advance()
	p.depth++
	body := p.block(level + 1)
	p.depth--
	return body
}

// statement reads a statement with all its arms and blocks. It may return nil.
func (p *parser) statement() tree.Stmt {
	switch p.line.Kind {
	case Choice:
		return p.group()
	case If, Once:
		return p.chain()
	case While, For:
		return p.loop()
	case Pick:
		return p.pick()
	case Elif, Else:
		p.errorf(p.line.Content, "stray-branch", "no `[if]` or `[once]` is open at this level; put this straight after the block of one, indented alike; a condition at the end of a line takes no `[else]`")
		return p.stray()
	case Option:
		p.errorf(p.line.Content, "stray-option", "`[option]` belongs directly under a `[pick]`, one level deeper")
		return p.stray()
	}
	stmt, ending := p.simple()
	if ending == nil || stmt == nil {
		return stmt
	}
	ending.Span, ending.Body = stmt.Where(), []tree.Stmt{stmt}
	return &tree.If{Span: ending.Span, Branches: []*tree.Branch{ending}}
}

// simple reads a statement that has no block, and the condition that ends it. Either may be nil.
func (p *parser) simple() (stmt tree.Stmt, ending *tree.Branch) {
	switch p.line.Kind {
	case Spoken, Append:
		stmt, ending = p.spoken()
	case Command:
		stmt, ending = p.command()
	case Jump, Detour:
		stmt, ending = p.jump()
	case Let, Local:
		stmt = p.let()
	case Break, Continue:
		stmt = p.loopControl()
	case Pause:
		stmt = p.pause()
	case Clear:
		p.bareKeyword("`[clear]` stands alone, and empties the whole stage")
		stmt = &tree.Clear{Span: p.line.Content, What: value.StageAll}
	case Storylet:
		p.errorf(p.line.Content, "stray-storylet", "`[storylet]` puts a whole node in one pool; move it straight under the node's `:=`, and keep only one")
	}
	p.advance()
	return stmt, ending
}

// stray reads an `[else]`, an `[elif]` or an `[option]` that is out of place as an
// if with a bad condition, so that the editor still finds the names in its block.
func (p *parser) stray() *tree.If {
	span := p.line.Content
	return &tree.If{Span: span, Branches: []*tree.Branch{{Span: span, Cond: &tree.Bad{Span: span}, Body: p.body()}}}
}

func (p *parser) chain() *tree.If {
	chain := p.made.ifs.New()
	chain.Span = p.line.Content
	level, first := p.line.Level(), len(p.pendingBranches)
	for len(p.pendingBranches) == first || p.nextIs(Elif, level) {
		branch := p.made.branches.New()
		*branch = p.guard(p.line.Kind, p.line.Content, p.line.Rest)
		branch.Body = p.body()
		p.pendingBranches = append(p.pendingBranches, branch)
	}
	if branch := p.fallback(level); branch != nil {
		p.pendingBranches = append(p.pendingBranches, branch)
	}
	chain.Branches = p.made.branchLists.TakeFrom(&p.pendingBranches, first)
	return chain
}

// fallback reads the [else] of a chain, a group or a pick, if it has one.
func (p *parser) fallback(level int) *tree.Branch {
	if !p.nextIs(Else, level) {
		return nil
	}
	branch := p.made.branches.New()
	branch.Span = p.line.Content
	p.bareKeyword("`[else]` takes no condition; for one, write `[elif …]`")
	branch.Body = p.body()
	for p.nextIs(Else, level) || p.nextIs(Elif, level) {
		p.errorf(p.line.Content, "branch-after-else", "`[else]` must be the last branch; move this above it, or start a new `[if]`")
		branch.Body = append(branch.Body, p.stray())
	}
	return branch
}

func (p *parser) loop() tree.Stmt {
	whole := p.line.Content
	if p.line.Kind == While {
		cond := p.guard(While, whole, p.line.Rest).Cond
		return &tree.While{Span: whole, Cond: cond, Body: p.loopBody()}
	}
	each := p.each(whole, p.line.Rest)
	if each == nil {
		return &tree.While{Span: whole, Cond: &tree.Bad{Span: whole}, Body: p.loopBody()}
	}
	p.endBracket("write `[for $item in list]`; to pass over some items, put an `[if]` in its block")
	return &tree.For{Span: whole, Each: *each, Body: p.loopBody()}
}

func (p *parser) loopBody() []tree.Stmt {
	p.loops++
	body := p.body()
	p.loops--
	return body
}

func (p *parser) group() *tree.Group {
	group, level := &tree.Group{Span: p.line.Content}, p.line.Level()
	first, timed := len(p.pendingChoices), false
	for p.nextIs(Choice, level) {
		choice := p.choice()
		if choice.Timeout != nil && timed {
			p.errorf(choice.Timeout.Where(), "duplicate-timeout", "an earlier choice of this group has a `[timeout]`, and only one can be the default; remove one")
		}
		timed = timed || choice.Timeout != nil
		choice.Body = p.body()
		p.pendingChoices = append(p.pendingChoices, choice)
	}
	group.Choices = p.made.choiceLists.TakeFrom(&p.pendingChoices, first)
	if len(group.Choices) == 1 && group.Choices[0].Each == nil {
		p.report.Warnf(group.Span, "single-choice", "the player is offered only this choice; add another `->` at the same level, with no other statement between them")
	}
	group.Else = p.fallback(level)
	return group
}
