package rep

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

var pickModes = []value.PickMode{value.PickRandom, value.PickShuffle, value.PickCycle, value.PickSequence, value.PickBest, value.PickFresh}

// PickModes returns the words that may follow `[pick`.
func PickModes() (words []string) {
	for _, mode := range pickModes {
		words = append(words, mode.String())
	}
	return words
}

func (p *parser) pick() *tree.Pick {
	pick, level := &tree.Pick{Span: p.line.Content}, p.line.Level()
	if p.beginBracket(p.line.Content, p.line.Rest) {
		p.pickParts(pick)
	}
	p.advance()
	p.depth++
	if pick.Pool != "" && p.line.Kind.isStatement() && p.line.Level() > level {
		p.errorf(p.line.Content, "stray-option", "a `[pick]` from a pool has no block; put this in a node that starts with %s, or under an `[else]`", quoted("[storylet "+pick.Pool+"]"))
	}
	for p.inBlock(level + 1) {
		if option := p.option(); option != nil {
			pick.Options = append(pick.Options, option)
		}
	}
	p.depth--
	pick.Else = p.fallback(level)
	return pick
}

func (p *parser) pickParts(pick *tree.Pick) {
	if p.token.kind != endToken && !p.token.isWord("from") && !p.token.isWord("per") {
		written, modes := p.slice(p.token.Span), PickModes()
		at := slices.Index(modes, written)
		if at < 0 {
			closest := diag.Closest(written, modes)
			p.errorf(p.token.Span, "unknown-pick-mode", "%s is none of the modes `%s`, and a pool's name follows `from`%s",
				quoted(written), strings.Join(modes, "`, `"), diag.Suggest(closest)).Replacement = closest
			return
		}
		pick.Mode = pickModes[at]
		p.nextToken()
	}
	if p.takeWord("from") {
		pick.Pool, pick.PoolSpan = p.poolName("write `[pick best from tavern]`")
	}
	pick.PerRunner = p.perRunner()
	p.endBracket("write `[pick mode from pool per runner]`, with any of these parts, in this order; conditions and weights go on its options")
}

func (p *parser) option() *tree.Option {
	option := &tree.Option{Span: p.line.Content}
	var stmt tree.Stmt
	switch p.line.Kind {
	case Option:
		if p.beginBracket(p.line.Content, p.line.Rest) {
			p.optionParts(option, "option")
		}
		option.Body = p.body()
		return option
	case Spoken, Append, Command, Jump, Detour, Malformed:
		var ending *tree.Branch
		stmt, ending = p.simple()
		if ending != nil {
			option.Once, option.PerRunner, option.Cond = ending.Once, ending.PerRunner, ending.Cond
		}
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
	option.Body = p.made.blocks.Clone([]tree.Stmt{stmt})
	return option
}

// optionParts reads the rest of an `[option]` or a `[storylet]`, which starts with opening.
func (p *parser) optionParts(option *tree.Option, opening string) {
	option.Once = p.takeWord("once")
	option.PerRunner = option.Once && p.perRunner()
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
	p.endBracket("write `[" + opening + " once weight w if c]`, with any of these parts, in this order")
}
