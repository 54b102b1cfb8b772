package rep

import (
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (p *parser) list() operand {
	e := &tree.List{Span: p.token.Span}
	var height int32
	e.Items, height = p.items(']')
	if !p.take(']') {
		p.derail(e.Span, "unclosed-bracket", "this list is never closed; add `]`")
	}
	e.End = p.takenEnd
	return p.above(height, operand{Expr: e, span: e.Span, kind: value.KindList})
}

func (p *parser) dict() operand {
	e := &tree.Dict{Span: p.token.Span}
	p.nextToken()
	keys := nameSet{}
	var height int32
	for more := p.token.kind != '}'; more; {
		key, ok := p.entryKey()
		if !ok {
			p.skipToCloser('}')
			break
		}
		if keys.repeats(key.Name) {
			p.report.Warnf(key.Span, "duplicate-key", "the key %s is already in this dict, and the last one wins; remove one", quoted(key.Name))
		}
		faults := p.faults
		item := p.expr()
		e.Entries = append(e.Entries, tree.Entry{Key: key, Value: item.Expr})
		height = max(height, item.height)
		more = p.separator('}', faults)
	}
	if !p.take('}') {
		p.derail(e.Span, "unclosed-dict", "this dict is never closed; add `}`")
	}
	e.End = p.takenEnd
	return p.above(height, operand{Expr: e, span: e.Span, kind: value.KindDict})
}

// entryKey reads a key and its colon.
func (p *parser) entryKey() (tree.Key, bool) {
	key := tree.Key{Span: p.token.Span, Name: p.token.name}
	text, isString := p.token.literal.AsString()
	isQuoted := isString && p.token.kind == literalToken
	if isQuoted {
		key.Name = text
	}
	named := p.take(wordToken) || isQuoted && p.take(literalToken)
	switch {
	case named && p.take(':'):
		return key, true
	case p.token.kind == endToken:
	case named:
		p.derail(p.token.Span, "expected-colon", "a `:` is missing after the key; write `{key: value}`")
	default:
		p.derail(p.token.Span, "expected-key", "a key is missing here: it is a name or a string in quotes, and no comma follows the last entry")
	}
	return key, false
}

// atStep reports whether the token is a `.key`, or a [ that touches the one before.
func (p *parser) atStep() bool {
	return p.token.kind == keyToken || p.token.kind == '[' && p.token.Start == p.takenEnd
}

// step reads a `.key` or an `[index]`, and also returns the height of the latter.
func (p *parser) step() (step tree.Step, height int32) {
	first := p.token
	p.nextToken()
	if first.kind == keyToken {
		step.Key = tree.Key{Span: source.Span{Start: first.Start + 1, End: first.End}, Name: first.name}
		return step, 0
	}
	index := p.expr()
	if p.token.kind != ']' && !p.derailed {
		p.derail(first.Span, "unclosed-bracket", "this `[` is not closed after its index; add `]`, and put a key of several words in quotes")
	}
	p.skipToCloser(']')
	p.take(']')
	step.Span, step.Index = source.Span{Start: first.Start, End: p.takenEnd}, index.Expr
	return step, index.height
}

// hasItems reports whether an index may follow an expression.
func hasItems(e tree.Expr) bool {
	switch e.(type) {
	case *tree.Var, *tree.Call, *tree.Field, *tree.Index, *tree.Bad:
		return true
	}
	return false
}

// inside returns what a step, whose index has this height, reads of an operand.
func (p *parser) inside(of operand, step tree.Step, height int32) operand {
	span := source.Span{Start: of.span.Start, End: step.End}
	if _, failed := of.Expr.(*tree.Bad); failed {
		return of
	}
	if step.Index != nil {
		return p.above(max(of.height, height), operand{Expr: &tree.Index{Span: span, Of: of.Expr, At: step.Index}, span: span})
	}
	if word, ok := of.Expr.(*tree.Literal); !hasItems(of.Expr) && (!ok || !word.Bare) {
		p.errorf(of.span, "attribute-on-non-variable", "%s can follow only a variable, a call or a bare name; put this value in a variable first", quoted("."+step.Name))
		return bad(span)
	}
	return p.above(of.height, operand{Expr: &tree.Field{Span: span, Of: of.Expr, Key: step.Key}, span: span})
}
