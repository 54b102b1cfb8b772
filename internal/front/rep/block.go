package rep

import (
	"github.com/ebreplique/replique/internal/base/diag"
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

// accept moves past a statement's line, and notes whether the node now has something to play.
func (p *parser) accept() {
	if p.depth == 0 && p.faults == p.faultsAtLine {
		p.survived = true
	}
	p.advance()
}

func (p *parser) block(level int) []tree.Stmt {
	first := len(p.pending)
	for p.inBlock(level) {
		if stmt := p.statement(); stmt != nil {
			p.pending = append(p.pending, stmt)
		}
	}
	body := append([]tree.Stmt(nil), p.pending[first:]...)
	p.pending = p.pending[:first]
	return body
}

// body moves past a statement's line, and reads the block under it.
func (p *parser) body() []tree.Stmt {
	level := p.line.Level()
	p.accept()
	p.depth++
	body := p.block(level + 1)
	p.depth--
	return body
}

// statement reads a statement with all its arms and blocks. It may return nil.
func (p *parser) statement() (stmt tree.Stmt) {
	switch p.line.Kind {
	case Choice:
		return p.group()
	case If, Once:
		return p.chain()
	case While:
		return p.loop()
	case Pick:
		return p.pick()
	case Elif, Else:
		p.errorf(p.line.Content, "stray-branch", "no `[if]` or `[once]` is open at this level; put this straight after the block of one, indented alike")
		return p.stray()
	case Option:
		p.errorf(p.line.Content, "stray-option", "`[option]` belongs directly under a `[pick]`, one level deeper")
		return p.stray()
	case Malformed:
		p.advance()
		return nil
	case Spoken:
		stmt = p.spoken()
	case Command:
		stmt = p.command()
	case Jump, Detour:
		stmt = p.jump()
	case Let:
		stmt = p.let()
	default:
		stmt = p.loopControl()
	}
	p.accept()
	return stmt
}

// stray reads an `[else]`, an `[elif]` or an `[option]` that is out of place as an
// if with a bad condition, so that the editor still finds the names in its block.
func (p *parser) stray() *tree.If {
	span := p.line.Content
	return &tree.If{Span: span, Branches: []*tree.Branch{{Span: span, Cond: &tree.Bad{Span: span}, Body: p.body()}}}
}

func (p *parser) chain() *tree.If {
	chain, level := &tree.If{Span: p.line.Content}, p.line.Level()
	for first := true; first || p.nextIs(Elif, level); first = false {
		branch := &tree.Branch{Span: p.line.Content, Once: p.line.Kind == Once}
		branch.Cond = p.guard(p.line.Kind, p.line.Content, p.line.Rest)
		branch.Body = p.body()
		chain.Branches = append(chain.Branches, branch)
	}
	if branch := p.fallback(level); branch != nil {
		chain.Branches = append(chain.Branches, branch)
	}
	return chain
}

// fallback reads the [else] of a chain, a group or a pick, if it has one.
func (p *parser) fallback(level int) *tree.Branch {
	if !p.nextIs(Else, level) {
		return nil
	}
	branch := &tree.Branch{Span: p.line.Content}
	p.bareKeyword("`[else]` takes no condition; for one, write `[elif …]`")
	branch.Body = p.body()
	for p.nextIs(Else, level) || p.nextIs(Elif, level) {
		p.errorf(p.line.Content, "branch-after-else", "`[else]` must be the last branch; move this above it, or start a new `[if]`")
		branch.Body = append(branch.Body, p.stray())
	}
	return branch
}

func (p *parser) loop() *tree.While {
	loop := &tree.While{Span: p.line.Content, Cond: p.guard(While, p.line.Content, p.line.Rest)}
	p.loops++
	loop.Body = p.body()
	p.loops--
	return loop
}

func (p *parser) group() *tree.Group {
	group, level := &tree.Group{Span: p.line.Content}, p.line.Level()
	for p.nextIs(Choice, level) {
		choice := p.choice()
		choice.Body = p.body()
		group.Choices = append(group.Choices, choice)
	}
	if len(group.Choices) == 1 {
		p.report.Warnf(group.Span, "single-choice", "the player is offered only this choice; add another `->` at the same level, with no other statement between them")
	}
	group.Else = p.fallback(level)
	return group
}

func (p *parser) pick() *tree.Pick {
	pick, level := &tree.Pick{Span: p.line.Content, Mode: p.pickMode()}, p.line.Level()
	p.accept()
	p.depth++
	for p.inBlock(level + 1) {
		if option := p.option(); option != nil {
			pick.Options = append(pick.Options, option)
		}
	}
	p.depth--
	pick.Else = p.fallback(level)
	return pick
}

// PickModes returns the words that may follow `[pick`, in the order of their values.
func PickModes() (modes []string) {
	for mode := value.PickRandom; mode <= value.PickBest; mode++ {
		modes = append(modes, mode.String())
	}
	return modes
}

func (p *parser) pickMode() value.PickMode {
	if !p.beginBracket(p.line.Content, p.line.Rest) || p.token.kind == endToken {
		return value.PickRandom
	}
	written := p.token.Span
	p.nextToken()
	for mode := value.PickRandom; mode <= value.PickBest; mode++ {
		if mode.String() == p.slice(written) {
			p.endBracket("`[pick]` takes only a mode; conditions and weights go on an `[option]`")
			return mode
		}
	}
	closest := diag.Closest(p.slice(written), PickModes())
	p.errorf(written, "unknown-pick-mode", "%s is none of the modes `random`, `shuffle`, `cycle`, `sequence` and `best`%s",
		quoted(p.slice(written)), diag.Suggest(closest)).Replacement = closest
	return value.PickRandom
}

func (p *parser) option() *tree.Option {
	option := &tree.Option{Span: p.line.Content}
	var stmt tree.Stmt
	switch p.line.Kind {
	case Option:
		p.optionParts(option)
		option.Body = p.body()
		return option
	case Spoken, Command, Jump, Detour, Malformed:
		stmt = p.statement()
	case Elif, Else:
		p.errorf(option.Span, "pick-needs-option", "this is not an option; the `[else]` of a `[pick]` goes at the level of the `[pick]`")
		stmt = p.stray()
	default:
		p.errorf(option.Span, "pick-needs-option", "only a line, a command or a jump can stand directly under `[pick]`; put this in the block of an `[option]`")
		stmt = p.statement()
	}
	if stmt == nil {
		return nil
	}
	option.Body = []tree.Stmt{stmt}
	return option
}

func (p *parser) optionParts(option *tree.Option) {
	if !p.beginBracket(p.line.Content, p.line.Rest) {
		return
	}
	option.Once = p.takeWord("once")
	if p.takeWord("weight") {
		if p.token.isWord("if") {
			option.Weight = p.missingOperand().Expr
			return
		}
		option.Weight = p.expr().Expr
	}
	if p.takeWord("if") {
		option.Cond = p.condition()
		return
	}
	p.endBracket("write `[option once weight w if c]`, with any of these parts, in this order")
}
