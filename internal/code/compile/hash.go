package compile

import (
	"math"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// hash is a running FNV-1a of what a script says, blind to layout and to
// parentheses. Saves hold these hashes: what is fed in, and in which order,
// must never change.
type hash uint32

const newHash hash = 2166136261

func (h hash) byte(b byte) hash { return (h ^ hash(b)) * 16777619 }

func (h hash) text(s string) hash {
	for i := range len(s) {
		h = h.byte(s[i])
	}
	return h.byte(0)
}

func (h hash) number(n uint64) hash {
	for ; n > 0; n >>= 8 {
		h = h.byte(byte(n))
	}
	return h.byte(0)
}

func (h hash) flag(set bool) hash {
	if set {
		return h.byte('1')
	}
	return h.byte('0')
}

func (h hash) literal(v value.Value) hash {
	if n, ok := v.AsInt(); ok {
		return h.byte('i').number(uint64(n))
	}
	if f, ok := v.AsFloat(); ok {
		return h.byte('f').number(math.Float64bits(f))
	}
	if b, ok := v.AsBool(); ok {
		return h.byte('b').flag(b)
	}
	return h.byte('"').text(v.String())
}

// words covers the arguments that are written-out strings: the gold of give(gold, 100). In Markdown
// an amount is a string too, so digits alone count only in the first, where they name something.
func (h hash) words(args []tree.Expr) hash {
	for i, arg := range args {
		literal, ok := arg.(*tree.Literal)
		if ok && literal.Value.Kind() == value.KindString && (i == 0 || strings.Trim(literal.Value.String(), "0123456789.+-") != "") {
			h = h.literal(literal.Value)
		}
	}
	return h
}

func (h hash) exprs(list ...tree.Expr) hash {
	for _, e := range list {
		h = h.expr(e)
	}
	return h.byte(')')
}

func (h hash) each(each *tree.Each) hash { return h.text("for").text(each.Var.Name).expr(each.List) }

func (h hash) choice(choice *tree.Choice) hash {
	h = h.flag(choice.Once).expr(choice.Cond)
	if choice.Each != nil {
		h = h.each(choice.Each)
	}
	if choice.Timeout != nil {
		h = h.text("timeout").expr(choice.Timeout)
	}
	return h
}

func (h hash) expr(e tree.Expr) hash {
	switch e := e.(type) {
	case *tree.Literal:
		return h.literal(e.Value)
	case *tree.Var:
		return h.byte('$').text(e.Name)
	case *tree.Field:
		return h.byte('.').text(e.Key.Name).expr(e.Of)
	case *tree.Index:
		return h.byte('[').expr(e.Of).expr(e.At)
	case *tree.List:
		return h.byte('l').exprs(e.Items...)
	case *tree.Await:
		return h.byte('a').text(e.Command.Name).exprs(e.Command.Args...)
	case *tree.Dict:
		h = h.byte('{')
		for _, entry := range e.Entries {
			h = h.text(entry.Key.Name).expr(entry.Value)
		}
		return h.byte('}')
	case *tree.Call:
		return h.byte('(').text(e.Name).exprs(e.Args...)
	case *tree.Unary:
		return h.byte('u').text(e.Op.String()).expr(e.Of)
	case *tree.Binary:
		return h.byte('o').text(e.Op.String()).expr(e.Left).expr(e.Right)
	case *tree.Assign:
		return h.byte('=').text(e.Var.Name).expr(e.Value)
	case *tree.Query:
		return h.byte('?').text(e.Key)
	}
	return h.byte('_')
}
