package tree

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
)

// Constant returns the value of an expression that writes one out, such as 3,
// -1.5, [1, 2] or {a: "x"}, and whether it does. One that would fail, as -"x" would, is
// no constant. The strings of a dict or a list are copies, so that it does not keep the source in memory.
func Constant(e Expr) (value.Value, bool) {
	switch e := e.(type) {
	case *Literal:
		return e.Value, true
	case *Unary:
		if operand, ok := Constant(e.Of); ok {
			result, err := value.Unary(e.Op, operand)
			return result, err == nil
		}
	case *List:
		items := make([]value.Value, len(e.Items))
		for i, item := range e.Items {
			v, ok := heldConstant(item)
			if !ok {
				return value.Value{}, false
			}
			items[i] = v
		}
		list := value.NewList(items)
		return list, value.Admit(list) == nil
	case *Dict:
		entries := make([]value.Entry, len(e.Entries))
		for i, entry := range e.Entries {
			v, ok := heldConstant(entry.Value)
			if !ok {
				return value.Value{}, false
			}
			entries[i] = value.Entry{Key: strings.Clone(entry.Key.Name), Value: v}
		}
		dict := value.NewDict(entries)
		return dict, value.Admit(dict) == nil
	}
	return value.Value{}, false
}

// IsWrittenOut is [Constant] without making the value, which may thus be past the limits on one.
func IsWrittenOut(e Expr) bool {
	switch e := e.(type) {
	case *List:
		return !slices.ContainsFunc(e.Items, func(item Expr) bool { return !IsWrittenOut(item) })
	case *Dict:
		return !slices.ContainsFunc(e.Entries, func(entry Entry) bool { return !IsWrittenOut(entry.Value) })
	}
	_, isConstant := Constant(e)
	return isConstant
}

func heldConstant(e Expr) (value.Value, bool) {
	v, ok := Constant(e)
	if s, isString := v.AsString(); isString {
		v = value.String(strings.Clone(s))
	}
	return v, ok
}
