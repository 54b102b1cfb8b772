package rumor

import (
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

const (
	badExpression diag.Code = "rumor-bad-expression"
	tooDeep       diag.Code = "nesting-too-deep"
)

// operand is an expression with the number of operators on its longest branch.
type operand struct {
	tree.Expr
	height int
}

func startsExpr(t token) bool {
	switch t.kind {
	case word, number, openString, openParen, bang:
		return true
	}
	return t.kind == binary && t.op == value.Subtract
}

// tightness returns the precedence of an operator, or 0 for any other token and for an assignment.
func tightness(t token) int {
	switch {
	case t.kind == xor:
		return 2
	case t.kind != binary:
		return 0
	}
	return [...]int{
		value.Or: 1, value.And: 3, value.Equal: 4, value.NotEqual: 4,
		value.Less: 5, value.LessOrEqual: 5, value.Greater: 5, value.GreaterOrEqual: 5,
		value.Add: 6, value.Subtract: 6, value.Multiply: 7, value.Divide: 7,
	}[t.op]
}

func (p *parser) expected(what string) operand {
	found := p.peekToken()
	p.fail(found.Span, badExpression, "expected %s, found %s", what, p.describe(found))
	return operand{Expr: &tree.Bad{Span: found.Span}}
}

// limit refuses a depth past which readers of the tree could not recurse.
func (p *parser) limit(depth int) {
	if depth > source.MaxNesting {
		p.fail(p.span, tooDeep, "the expression nests or chains more than %d deep; put part of it in a variable", source.MaxNesting)
	}
}

func (p *parser) expr() operand {
	left := p.binary(1)
	sign := p.peekToken()
	if sign.kind != assign && sign.kind != update {
		return left
	}
	p.advance()
	variable, ok := left.Expr.(*tree.Var)
	if !ok || variable.Name == lastChoice {
		p.fail(left.Where(), badExpression, "only a variable can be assigned to; to compare, write `==`")
		return left
	}
	p.excused[variable.Name] = true
	p.nesting++
	right := p.expr()
	p.nesting--
	if sign.kind == update {
		right = loose(sign.op, left, right)
	}
	p.limit(right.height + 1)
	return operand{&tree.Assign{Span: between(left, right), Var: variable, Value: right.Expr}, right.height + 1}
}

func (p *parser) binary(loosest int) operand {
	left := p.unary()
	for tightness(p.peekToken()) >= loosest {
		sign := p.advance()
		switch right := p.binary(tightness(sign) + 1); {
		case sign.kind == xor:
			left = strict(value.NotEqual, truth(left), truth(right))
		case sign.op == value.And || sign.op == value.Or:
			left = strict(sign.op, truth(left), truth(right))
		default:
			left = loose(sign.op, left, right)
		}
		p.limit(left.height)
	}
	return left
}

func between(first, last tree.Element) tree.Span {
	return tree.Span{Start: first.Where().Start, End: last.Where().End}
}

func strict(op value.Operator, left, right operand) operand {
	return operand{&tree.Binary{Span: between(left, right), Op: op, Left: left.Expr, Right: right.Expr}, max(left.height, right.height) + 1}
}

func loose(op value.Operator, left, right operand) operand {
	result := strict(op, left, right)
	result.Expr.(*tree.Binary).Loose = true
	return result
}

// truth makes a bool of e by Rumor's rules, unless it is one already.
func truth(e operand) operand {
	switch inner := e.Expr.(type) {
	case *tree.Binary:
		if inner.Op.Compares() || inner.Op == value.And || inner.Op == value.Or {
			return e
		}
	case *tree.Unary:
		return e // only ever a not
	}
	return operand{&tree.Unary{Span: e.Where(), Op: value.Truth, Of: e.Expr}, e.height + 1}
}

// unary reads an operand with its prefixes. All recursion passes through it, so it counts the nesting.
func (p *parser) unary() (result operand) {
	p.nesting++
	p.limit(p.nesting)
	switch sign := p.peekToken(); {
	case p.accept(bang):
		of := truth(p.unary())
		result = operand{&tree.Unary{Span: between(sign, of), Op: value.Not, Of: of.Expr}, of.height + 1}
	case sign.kind == binary && sign.op == value.Subtract:
		p.advance()
		result = negated(sign, p.unary())
	default:
		result = p.fields(p.primary())
	}
	p.nesting--
	p.limit(result.height)
	return result
}

func negated(sign token, of operand) operand {
	if v, ok := tree.Constant(&tree.Unary{Op: value.Negate, Of: of.Expr}); ok {
		return operand{Expr: &tree.Literal{Span: between(sign, of), Value: v}}
	}
	return loose(value.Subtract, operand{Expr: &tree.Literal{Span: sign.Span, Value: value.Int(0)}}, of)
}

func (p *parser) fields(of operand) operand {
	for of.height <= source.MaxNesting && p.accept(dot) {
		key := p.peekToken()
		if !isName(p.spelling(key)) {
			return p.expected("the name of a key after `.`")
		}
		p.advance()
		if p.peekToken().kind == openParen && p.peekToken().Start == key.End {
			p.fail(key.Span, badExpression, "methods cannot be called; register a function in the game, and write `%s(…)`", p.spelling(key))
		}
		of = operand{&tree.Field{Span: between(of, key), Of: of.Expr, Key: tree.Key{Span: key.Span, Name: p.spelling(key)}, DictOnly: true}, of.height + 1}
	}
	return of
}

func (p *parser) primary() operand {
	switch t := p.peekToken(); {
	case p.accept(number):
		return operand{Expr: &tree.Literal{Span: t.Span, Value: p.number(t)}}
	case p.accept(openString):
		return p.quoted(t)
	case p.accept(openParen):
		inner := p.expr()
		if !p.accept(closeParen) {
			p.expected("`)`")
		}
		return inner
	case p.accept(word):
		name := p.name(t)
		if _, isVariable := name.(*tree.Var); isVariable && p.accept(openParen) {
			return p.call(t)
		}
		return operand{Expr: name}
	}
	return p.expected("a value")
}

func (p *parser) number(t token) value.Value {
	text := p.spelling(t)
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value.Int(n)
	}
	if _, fraction, _ := strings.Cut(text, "."); fraction != "" && strings.Trim(text, "0123456789") == "." {
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return value.Float(f)
		}
	}
	p.fail(t.Span, badExpression, "%s is no number that fits in 64 bits; write one as `12`, `1.5` or `.5`", p.describe(t))
	return value.Value{}
}

func (p *parser) name(t token) tree.Expr {
	switch text := p.spelling(t); {
	case text == "true" || text == "false":
		return &tree.Literal{Span: t.Span, Value: value.Bool(text == "true")}
	case text == "null":
		return &tree.Literal{Span: t.Span}
	case !isName(text):
		p.fail(t.Span, badExpression, "`%s` is no name: use ASCII letters, digits and `_`, or put text in double quotes", text)
	}
	return &tree.Var{Span: t.Span, Name: p.spelling(t), Optional: true}
}

func hidden(name string, at tree.Span) *tree.Var {
	return &tree.Var{Span: at, Name: name, Optional: true}
}

// call parses what follows a name and its parenthesis.
func (p *parser) call(name token) operand {
	call, height := &tree.Call{Name: p.spelling(name), NameSpan: name.Span}, 0
	for more := p.peekToken().kind != closeParen; more; more = p.accept(comma) {
		arg := p.expr()
		call.Args, height = append(call.Args, arg.Expr), max(height, arg.height)
	}
	call.Span = between(name, p.peekToken())
	if !p.accept(closeParen) {
		p.expected("`,` or `)`")
	}
	switch {
	case call.Name == "_choice" && len(call.Args) == 0:
		return operand{Expr: hidden(lastChoice, call.Span)}
	case call.Name == "_set_default_speaker" && len(call.Args) == 1:
		return operand{&tree.Assign{Span: call.Span, Var: hidden(defaultSpeaker, name.Span), Value: call.Args[0]}, height + 1}
	case call.Name == "_choice":
		p.fail(name.Span, "builtin-arity", "`_choice` takes no argument; write `_choice()`")
	case call.Name == "_set_default_speaker":
		p.fail(name.Span, "builtin-arity", "`_set_default_speaker` takes one argument, the speaker's name")
	}
	return operand{call, height + 1}
}
