package yarn

import (
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// typed is an expression, and its type as far as that is known.
type typed struct {
	tree.Expr
	typ *typ
}

// operator is one that stands between two operands. All bind to the left, and a higher level tighter.
type operator struct {
	op    value.Operator
	level int
	// operands is nil where they need only be alike, and result where it has their type.
	operands, result *typ
	// function, if set, is the builtin that stands in for op.
	function string
}

const logicLevel = 1

var operators = func() map[string]*operator {
	bySpelling := map[string]*operator{}
	for spellings, o := range map[string]*operator{
		"and &&":   {value.And, logicLevel, boolType, boolType, ""},
		"or ||":    {value.Or, logicLevel, boolType, boolType, ""},
		"xor ^":    {value.NotEqual, logicLevel, boolType, boolType, ""},
		"== is eq": {value.Equal, 2, nil, boolType, ""},
		"!= neq":   {value.NotEqual, 2, nil, boolType, ""},
		"< lt":     {value.Less, 3, nil, boolType, ""},
		"<= lte":   {value.LessOrEqual, 3, nil, boolType, ""},
		"> gt":     {value.Greater, 3, nil, boolType, ""},
		">= gte":   {value.GreaterOrEqual, 3, nil, boolType, ""},
		"+":        {value.Add, 4, nil, nil, ""},
		"-":        {value.Subtract, 4, numberType, numberType, ""},
		"*":        {value.Multiply, 5, numberType, numberType, ""},
		"/":        {value.Divide, 5, numberType, numberType, ""},
		"%":        {value.Divide, 5, numberType, numberType, builtin.YarnRemainder},
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			bySpelling[spelling] = o
		}
	}
	return bySpelling
}()

// nextOperator returns the operator that the parser has reached, or nil, and its length.
func (p *parser) nextOperator() (*operator, int) {
	if p.sees(">>") || p.sees("}") || p.sees(")") || p.sees("//") {
		return nil, 0
	}
	rest := p.rest()
	size := nameLength(rest)
	if size == 0 {
		size = min(len("=="), len(rest))
		if size > 1 && operators[rest[:size]] == nil {
			size = 1
		}
	}
	return operators[rest[:size]], size
}

func (p *parser) expression() typed { return p.operation(logicLevel) }

func (p *parser) condition() tree.Expr {
	cond := p.expression()
	p.need(isCondition, cond, boolType)
	return cond.Expr
}

// insert reads an expression in braces.
func (p *parser) insert() typed {
	brace := p.next()
	p.take("{")
	inner := p.expression()
	switch {
	case p.take("}"):
	case strings.Contains(p.rest(), "}"):
		p.fail(p.next(), "unexpected-text-in-bracket", "expected `}` here; add the missing operator, or write `\\{` to show a brace")
	default:
		p.fail(brace, "unclosed-bracket", "this `{` is not closed on its line; add `}`, or write `\\{` to show a brace")
	}
	return inner
}

// operation reads operands, and the operators of a level or tighter between them.
func (p *parser) operation(level int) typed {
	outer := p.depth
	left := p.operand()
	for {
		o, size := p.nextOperator()
		if o == nil || o.level < level || !p.enter(left.Where()) { // a chain makes a tree as deep as it is long
			p.depth = outer
			return left
		}
		p.at += size
		left = p.combine(o, left, p.operation(o.level+1))
	}
}

func (p *parser) combine(o *operator, left, right typed) typed {
	if o.level == logicLevel {
		p.joins++
	}
	if o.operands != nil {
		p.need(equals, left, o.operands)
		p.need(equals, right, o.operands)
	} else {
		p.need(matches, right, left.typ)
	}
	at, result := source.Span{Start: left.Where().Start, End: right.Where().End}, o.result
	switch {
	case o.function != "":
		return typed{libraryCall(at, o.function, left.Expr, right.Expr), result}
	case o.op == value.Add:
		result = left.typ
		p.need(adds, left, numberType)
	case o.op.Compares() && o.op != value.Equal && o.op != value.NotEqual:
		p.need(hasOrder, left, numberType)
	}
	return typed{keep(&p.made.binaries, tree.Binary{Span: at, Op: o.op, Left: left.Expr, Right: right.Expr}), result}
}

func (p *parser) operand() typed {
	defer func() { p.depth-- }()
	p.skipBlanks()
	start := p.at
	switch {
	case !p.enter(source.SpanOf(start, start)):
	case p.sees("$"):
		read, _ := p.variable()
		return read
	case p.at < p.end && isDigit(p.text[p.at]):
		return p.number()
	case p.sees(`"`):
		return p.quoted()
	case p.take("-"):
		return p.prefixed(start, value.Negate, numberType)
	case p.take("!"), p.takeWord("not"):
		return p.prefixed(start, value.Not, boolType)
	case p.take("("):
		inner := p.expression()
		if !p.take(")") {
			p.fail(source.SpanOf(start, start+1), "unclosed-parenthesis", "this `(` is never closed; add `)`")
		}
		return inner
	default:
		return p.named()
	}
	return p.bad()
}

func (p *parser) bad() typed { return typed{&tree.Bad{Span: p.since(p.at)}, faultyType} }

func (p *parser) prefixed(start int, op value.Operator, t *typ) typed {
	of := p.operand()
	p.need(equals, of, t)
	return typed{&tree.Unary{Span: p.since(start), Op: op, Of: of.Expr}, t}
}

// named reads a bool, a call or an enum's case.
func (p *parser) named() typed {
	name, at := p.name()
	switch {
	case name == "true" || name == "false":
		return typed{&tree.Literal{Span: at, Value: value.Bool(name == "true")}, boolType}
	case p.sees(".") && (p.at+1 == p.end || !isDigit(p.text[p.at+1])):
		return p.enumCase(name, int(at.Start))
	case name != "" && p.sees("("):
		return p.call(name, at)
	case name == "null":
		p.fail(at, "expected-expression", "Yarn has no `null` any more; use a number, a string or a bool")
	case name != "":
		p.fail(at, "expected-expression", "`%s` is no value; write `$%[1]s` for a variable, or `\"%[1]s\"` for text", name)
	case p.sees("."):
		p.fail(p.next(), "invalid-number", "a number starts with a digit; put a 0 before the point")
	case p.sees("“") || p.sees("'") || p.sees("‘"):
		p.fail(p.next(), "unknown-expression-character", "a string stands between straight double quotes; type `\"`")
	default:
		p.fail(p.next(), "expected-expression", "expected a value here, such as `$name`, `3` or `\"text\"`")
	}
	return p.bad()
}

func (p *parser) number() typed {
	start := p.at
	skipDigits := func() {
		for p.at < p.end && isDigit(p.text[p.at]) {
			p.at++
		}
	}
	skipDigits()
	if n, err := strconv.ParseInt(p.text[start:p.at], 10, 64); err == nil && !strings.HasPrefix(p.rest(), ".") {
		return typed{keep(&p.made.literals, tree.Literal{Span: p.since(start), Value: value.Int(n)}), numberType}
	}
	if rest := p.rest(); len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) {
		p.at++
		skipDigits()
	}
	n, err := strconv.ParseFloat(p.text[start:p.at], 64)
	if err != nil {
		p.fail(p.since(start), "invalid-number", "this number is too large for 64 bits; shorten it, or quote it as text")
		return p.bad()
	}
	return typed{&tree.Literal{Span: p.since(start), Value: value.Number(n)}, numberType}
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

func (p *parser) quoted() typed {
	start := p.at
	for p.at++; p.at < p.end; p.at++ {
		switch {
		case p.text[p.at] == '"':
			text := strings.Clone(unescaper.Replace(p.text[start+1 : p.at])) // a default must not keep the script in memory
			p.at++
			return typed{&tree.Literal{Span: p.since(start), Value: value.String(text)}, stringType}
		case strings.HasPrefix(p.rest(), `\\`), strings.HasPrefix(p.rest(), `\"`):
			p.at++
		case p.text[p.at] == '\\':
			p.fail(source.SpanOf(p.at, p.at+1), "invalid-escape", "in a string, a backslash stands only before `\"` or `\\`; write `\\\\` for one")
			return p.bad()
		}
	}
	p.fail(source.SpanOf(start, start+1), "unterminated-string", "this string is never closed; add `\"`")
	return p.bad()
}
