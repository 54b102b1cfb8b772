package rep

import (
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// operand is an expression with what the parser knows about it.
type operand struct {
	tree.Expr
	span source.Span
	// height counts the levels of the tree below the expression.
	height int32
	kind   value.Kind
}

func bad(span source.Span) operand { return operand{Expr: &tree.Bad{Span: span}, span: span} }

// lastExpr reads an expression that must take all the remaining tokens.
func (p *parser) lastExpr() operand {
	result := p.expr()
	p.endExpr()
	return result
}

func (p *parser) endExpr() {
	switch p.token.kind {
	case endToken:
	case '=':
		p.endBracket("compare with `==`, and assign with `[let $name = value]`")
	case '[':
		p.endBracket("an index must touch a variable, a call or a key, and a statement takes one condition")
	default:
		p.endBracket("the expression is complete before it; join the two with an operator, or write `\\[` to show brackets in a line")
	}
}

func (p *parser) expr() operand { return p.operation(1) }

// operation reads operands joined by operators of at least this precedence.
func (p *parser) operation(loosest uint8) operand {
	left := p.prefixed()
	for p.token.precedence >= loosest {
		op, precedence := p.token.op, p.token.precedence
		p.nextToken()
		left = p.binary(op, left, p.operation(precedence+1))
	}
	return left
}

func (p *parser) binary(op value.Operator, left, right operand) operand {
	e := p.made.binaries.New()
	e.Span, e.Op = source.Span{Start: left.span.Start, End: right.span.End}, op
	e.Left, e.Right = left.Expr, right.Expr
	kind, needs := binaryKind(op, left.kind, right.kind)
	if needs != "" {
		p.errorf(e.Span, "invalid-binary-operands", "`%s` needs %s, and is given %s and %s", op, needs, describe(left.kind), describe(right.kind))
	}
	return p.above(max(left.height, right.height), operand{Expr: e, span: e.Span, kind: kind})
}

// above gives result a height of one more than that of its tallest operand, and enforces the limit on nesting.
func (p *parser) above(height int32, result operand) operand {
	result.height = height + 1
	if result.height > source.MaxNesting {
		return p.abandon(result.span)
	}
	return result
}

// abandon skips the rest of an expression that nests too deep.
func (p *parser) abandon(at source.Span) operand {
	if !p.abandoned {
		p.tooDeep(at, "this expression")
	}
	p.at, p.abandoned, p.derailed = p.end, true, true
	p.nextToken()
	return bad(at)
}

// derail reports a broken grammar, after which the leftover tokens draw no more errors.
func (p *parser) derail(at source.Span, code diag.Code, message string) {
	p.derailed = true
	if !p.abandoned {
		p.errorf(at, code, "%s", message)
	}
}

// prefixed reads an operand with its prefixes, keys and indexes.
func (p *parser) prefixed() (result operand) {
	if p.nesting > source.MaxNesting {
		return p.abandon(p.token.Span)
	}
	p.nesting++
	switch t := &p.token; {
	case t.kind == operatorToken && t.op == value.Subtract:
		result = p.unary(value.Negate)
	case t.kind == operatorToken && t.op == value.Not, t.isWord("not"):
		result = p.unary(value.Not)
	default:
		result = p.primary()
		for p.atStep() && (p.token.kind == keyToken || hasItems(result.Expr)) {
			step, height := p.step()
			result = p.inside(result, step, height)
		}
	}
	p.nesting--
	return result
}

func (p *parser) unary(op value.Operator) operand {
	sign := p.token.Span
	p.nextToken()
	of := p.prefixed()
	e := &tree.Unary{Span: source.Span{Start: sign.Start, End: of.span.End}, Op: op, Of: of.Expr}
	kind, needs := unaryKind(op, of.kind)
	if needs != "" {
		p.errorf(sign, "invalid-unary-operand", "`%s` needs %s, and is given %s", p.slice(sign), needs, describe(of.kind))
	}
	return p.above(of.height, operand{Expr: e, span: e.Span, kind: kind})
}

func (p *parser) primary() operand {
	switch span := p.token.Span; p.token.kind {
	case variableToken:
		return operand{Expr: p.variable(), span: span}
	case literalToken:
		return p.literal(p.token.literal, false)
	case wordToken:
		return p.word()
	case '{':
		return p.dict()
	case '[':
		return p.list()
	case '(':
		p.nextToken()
		inner := p.expr()
		if p.token.kind != ')' && (!p.derailed || p.token.kind == endToken) {
			p.derail(span, "unclosed-parenthesis", "this `(` is not closed after its expression; add `)`")
		}
		p.skipToCloser(')')
		p.take(')')
		return inner
	}
	return p.missingOperand()
}

func (p *parser) missingOperand() operand {
	span := p.token.Span
	p.derail(span, "expected-expression", "a value is missing here; write a number, a string, a `$variable` or a call")
	if kind := p.token.kind; kind != ')' && kind != '}' && kind != ']' && kind != ',' {
		p.nextToken()
	}
	return bad(span)
}

func (p *parser) variable() *tree.Var {
	e := p.made.variables.New()
	e.Span, e.Name = p.token.Span, p.token.name
	p.nextToken()
	return e
}

func (p *parser) literal(v value.Value, bare bool) operand {
	e := p.made.literals.New()
	e.Span, e.Value, e.Bare = p.token.Span, v, bare
	p.nextToken()
	return operand{Expr: e, span: e.Span, kind: v.Kind()}
}

func (p *parser) word() operand {
	switch name := p.token.name; {
	case name == "and" || name == "or":
		return p.missingOperand()
	case name == "await" && p.nameFollows():
		return p.await()
	case p.hasPrefix(p.at, p.end, "("):
		return p.call()
	case name == "true" || name == "false":
		return p.literal(value.Bool(name == "true"), false)
	default:
		return p.literal(value.String(name), true)
	}
}

func (p *parser) call() operand {
	e := p.made.calls.New()
	e.Name, e.NameSpan = p.token.name, p.token.Span
	faults := p.faults
	p.nextToken()
	var height int32
	e.Args, height = p.arguments(e.NameSpan)
	e.Span = source.Span{Start: e.NameSpan.Start, End: p.takenEnd}
	if known := builtin.Lookup(e.Name); known != nil && !known.Replaceable && (!p.derailed || p.faults == faults) {
		if err := known.CheckCount(len(e.Args)); err != nil {
			p.errorf(e.NameSpan, "builtin-arity", "%s", err)
		}
	}
	return p.above(height, operand{Expr: e, span: e.Span})
}

// nameFollows reports whether the token after this one is a name, and no word that may follow a value.
func (p *parser) nameFollows() bool {
	name, _ := p.nameAt(p.skipBlanks(p.at, p.end), p.end)
	return name != "" && name != "and" && name != "or" && name != "has" && name != "if"
}

func (p *parser) await() operand {
	keyword := p.token.Span
	p.nextToken()
	command := &tree.Command{Name: p.token.name, NameSpan: p.token.Span, Await: true}
	if !p.hasPrefix(p.at, p.end, "(") {
		p.derail(command.NameSpan, "expected-command", "a command needs parentheses that touch it, even with no arguments; write `await name(arguments)`")
		return bad(keyword)
	}
	p.nextToken()
	command.Args, _ = p.arguments(command.NameSpan)
	command.Span = source.Span{Start: keyword.Start, End: p.takenEnd}
	if keyword.Start != p.mayAwaitAt || p.token.kind != endToken {
		p.errorf(keyword, "stray-await", "a command's answer can only be the whole value of a `[let]` or a `[local]`; write `[local $answer = await %s(…)]` above, and use `$answer` here", command.Name)
		return bad(command.Span)
	}
	return operand{Expr: &tree.Await{Span: command.Span, Command: command}, span: command.Span}
}

// arguments reads from a call's ( to its ), and also returns the greatest height among them.
func (p *parser) arguments(name source.Span) (args []tree.Expr, height int32) {
	args, height = p.items(')')
	if !p.take(')') {
		p.derail(name, "unclosed-call", "this call is never closed; add `)`")
	}
	return args, height
}

// items reads from the opener of a call or a list up to its closer.
func (p *parser) items(closer tokenKind) (items []tree.Expr, height int32) {
	p.nextToken()
	first := len(p.pendingItems)
	for more := p.token.kind != closer && p.token.kind != endToken; more; {
		faults := p.faults
		item := p.expr()
		p.pendingItems = append(p.pendingItems, item.Expr)
		height = max(height, item.height)
		more = p.separator(closer, faults)
	}
	return p.made.itemLists.TakeFrom(&p.pendingItems, first), height
}

// separator takes the comma after an item, or else moves to the list's closer.
// faults is the count from before the item.
func (p *parser) separator(closer tokenKind, faults int) bool {
	if p.take(',') {
		return true
	}
	if p.token.kind != closer && p.token.kind != endToken && (!p.derailed || p.faults == faults) {
		p.derail(p.token.Span, "expected-arg-separator", "`,` or `"+string(closer)+"` is missing before this; text of several words needs quotes")
	}
	p.skipToCloser(closer)
	return false
}

// skipToCloser moves to the closer of the list that the token is in, or to the end.
func (p *parser) skipToCloser(closer tokenKind) {
	for open := 0; p.token.kind != endToken && (open > 0 || p.token.kind != closer); p.nextToken() {
		switch p.token.kind {
		case '(', '{', '[':
			open++
		case ')', '}', ']':
			open--
		}
	}
}
