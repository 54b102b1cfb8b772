package rep

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// beginBracket starts on the tokens after a keyword, if its bracket ends the line.
func (p *parser) beginBracket(whole, rest source.Span) bool {
	if p.text[whole.End-1] != ']' {
		p.errorf(whole, "unclosed-bracket", "this bracket must close at the very end of the line; put tags before it, and what it governs on the lines below")
		return false
	}
	p.beginExpr(int(rest.Start), int(rest.End)-1)
	return true
}

// endBracket refuses any tokens that are left.
func (p *parser) endBracket(remedy string) {
	if p.token.kind != endToken && !p.derailed {
		p.errorf(p.token.Span, "unexpected-text-in-bracket", "%s is not expected here: %s", quoted(p.slice(p.token.Span)), remedy)
	}
	p.skipTokens()
}

func (p *parser) bareKeyword(remedy string) {
	if p.beginBracket(p.line.Content, p.line.Rest) {
		p.endBracket(remedy)
	}
}

// guard reads the condition in a bracket, as a branch with no body yet.
func (p *parser) guard(kind Kind, whole, rest source.Span) tree.Branch {
	branch := tree.Branch{Span: whole, Once: kind == Once}
	if !p.beginBracket(whole, rest) {
		branch.Cond = &tree.Bad{Span: whole}
		return branch
	}
	branch.PerRunner = branch.Once && p.perRunner()
	if branch.Once && !p.takeWord("if") {
		p.endBracket("write `[once]`, `[once if condition]` or `[once per runner if condition]`")
	} else {
		branch.Cond = p.condition()
	}
	return branch
}

func (p *parser) perRunner() bool {
	per := p.token.Span
	if !p.takeWord("per") {
		return false
	}
	if !p.takeWord("runner") {
		p.derail(per, "unexpected-text-in-bracket", "only a runner can remember apart; write `per runner`")
	}
	return true
}

// each reads `$item in list` after a `[for`. It returns nil after an error there.
func (p *parser) each(whole, rest source.Span) *tree.Each {
	if !p.beginBracket(whole, rest) {
		return nil
	}
	if p.token.kind == variableToken {
		if item := p.variable(); p.takeWord("in") {
			return &tree.Each{Var: item, List: p.expr().Expr}
		}
	}
	p.errorf(whole, "malformed-for", "write `[for $item in list]`, with a `$` before the item's name")
	return nil
}

func (p *parser) pause() tree.Stmt {
	pause := &tree.Pause{Span: p.line.Content}
	if p.beginBracket(p.line.Content, p.line.Rest) && p.token.kind != endToken {
		pause.Seconds = p.seconds()
	}
	return pause
}

// seconds reads the rest of a `[pause` or a `[timeout`. A bare word can never
// be a time: it is prose, as in `[pause briefly]`, or lacks its `$`.
func (p *parser) seconds() tree.Expr {
	seconds := p.lastExpr()
	if word, ok := seconds.Expr.(*tree.Literal); ok && word.Bare && p.faults == p.faultsAtExpr {
		p.errorf(word.Span, "unexpected-text-in-bracket", "%s is no number of seconds; put `$` before a variable's name, or write `\\[` to show the brackets", quoted(p.slice(word.Span)))
	}
	return seconds.Expr
}

func (p *parser) condition() tree.Expr {
	cond := p.lastExpr()
	if !fits(cond.kind, value.KindBool) && p.faults == p.faultsAtExpr {
		p.errorf(cond.span, "condition-not-a-bool", "a condition must be true or false, and this is of type %s; compare it with something, or put `$` before a variable's name", cond.kind)
	}
	return cond.Expr
}

func (p *parser) loopControl() tree.Stmt {
	p.bareKeyword("`[break]` and `[continue]` stand alone; put them under an `[if]`")
	switch {
	case p.loops == 0:
		p.errorf(p.line.Content, "stray-loop-control", "this is in no `[while]` or `[for]` of its node; to leave the node, write `=> RETURN` or `=> END`")
		return nil
	case p.line.Kind == Break:
		return &tree.Break{Span: p.line.Content}
	}
	return &tree.Continue{Span: p.line.Content}
}

func (p *parser) let() tree.Stmt {
	if !p.beginBracket(p.line.Content, p.line.Rest) {
		return nil
	}
	if p.token.kind != variableToken {
		return p.noAssignment()
	}
	let := p.made.lets.New()
	let.Span, let.Local = p.line.Content, p.line.Kind == Local
	let.Var = p.variable()
	for p.atStep() {
		step, _ := p.step()
		let.Keys = append(let.Keys, step)
	}
	op, compound := p.token.op, p.token.kind == operatorToken && p.token.op <= value.Subtract && p.hasPrefix(p.at, p.end, "=")
	if compound {
		p.nextToken()
	}
	if !p.take('=') || let.Local && (compound || len(let.Keys) > 0) {
		return p.noAssignment()
	}
	if len(let.Keys) >= source.MaxNesting {
		p.tooDeep(let.Var.Span, "this chain of keys")
		return nil
	}
	if !compound {
		p.mayAwaitAt = p.token.Start
	}
	result := p.lastExpr()
	if compound {
		current := operand{Expr: new(*let.Var), span: let.Var.Span}
		for _, step := range let.Keys {
			current = p.inside(current, step, 0)
		}
		result = p.binary(op, current, result)
	}
	let.Value = result.Expr
	return let
}

func (p *parser) noAssignment() tree.Stmt {
	form := "write `[let $name = value]`, with a `$` before the name and one `=` (or `+=`, `-=`)"
	if p.line.Kind == Local {
		form = "write `[local $name = value]`, with a `$` before the name and one `=`; to change it later, use `[let]`"
	}
	p.errorf(p.line.Content, "expected-assignment", "%s", form)
	p.skipTokens()
	return nil
}

func (p *parser) command() (tree.Stmt, *tree.Branch) {
	start, end := bounds(p.line.Rest)
	await := false
	if after := start + len("await"); p.hasPrefix(start, end, "await") && p.skipBlanks(after, end) > after {
		await = true
		start = p.skipBlanks(after, end)
	}
	open := end
	if i := strings.IndexByte(p.text[start:end], '('); i >= 0 {
		open = start + i
	}
	nameSpan := p.trimmed(start, open)
	name, valid := p.name(nameSpan)
	switch {
	case name == "":
		p.errorf(p.line.Content, "empty-command", "this command has no name; write `>> name(arguments)`")
	case !valid:
		p.errorf(nameSpan, "invalid-command-name", "%s cannot name a command: %s; write `>> name(arguments)`", quoted(name), nameRule)
	case name == "await":
		p.errorf(nameSpan, "reserved-command-name", "`await` goes before a command, and cannot name one; write `>> await name(arguments)`")
	case open == end || open > int(nameSpan.End):
		p.errorf(nameSpan, "expected-command", "%s needs parentheses that touch it, even with no arguments; write `>> name(arguments)`", quoted(name))
	default:
		p.beginExpr(open, end)
		args, _ := p.arguments(nameSpan)
		p.endCommand(nameSpan)
		sound := p.faults == p.faultsAtExpr
		if ending := p.endingAfterCall(); sound {
			return p.made.commands.Keep(tree.Command{Span: p.line.Content, Name: name, NameSpan: nameSpan, Args: args, Await: await}), ending
		}
	}
	return nil, nil
}

// endCommand passes over what follows a command's ), up to any ending.
func (p *parser) endCommand(name source.Span) {
	switch {
	case p.token.kind == endToken || p.token.kind == '[' || p.derailed:
	case p.token.kind == keyToken || p.token.precedence > 0:
		p.errorf(name, "expected-command", "a command is one call, and gives no value to compute with; remove what follows its `)`")
	default:
		p.report.Warnf(source.SpanOf(int(p.token.Start), p.end), "trailing-after-command", "what follows the command's `)` is ignored; remove it, or put `//` before it")
	}
	for p.token.kind != endToken && p.token.kind != '[' {
		p.nextToken()
	}
}
