package value

import (
	"slices"
	"strings"
	"sync/atomic"
)

// NewList returns a list that takes ownership of items.
func NewList(items []Value) Value {
	return Value{box: &box{kind: KindList, depth: 1}, bits: 1}.grown(&contents{items: items}, items)
}

// grown returns a list of these contents, which are those of v and some added
// items. It measures only those, so that [Admit] never has to walk a list.
func (v Value) grown(held *contents, added []Value) Value {
	list := Value{box: &box{kind: KindList, nonFinite: v.box.nonFinite, depth: v.box.depth, contents: held}, bits: v.bits}
	for _, item := range added {
		list.count(1, item)
	}
	return list
}

// AsList returns the items of v, which must not be changed, and whether v is a list.
func (v Value) AsList() ([]Value, bool) {
	if v.Kind() != KindList {
		return nil, false
	}
	return slices.Clip(v.box.items), true
}

// Shift returns the first item of a list and a list of the rest, without copying them.
// It returns false for an empty list, and for any other value.
func Shift(v Value) (first, rest Value, ok bool) {
	items, _ := v.AsList()
	if len(items) == 0 {
		return first, rest, false
	}
	v.bits -= 1 + items[0].size()
	return items[0], v.grown(&contents{items: items[1:]}, nil), true
}

// extended returns a list with more items at its end.
//
// A loop that adds one item at a time would copy the list each time. So lists
// share an array that has room to spare, each seeing only its own length. The
// first to claim the room after its end writes there, and any other copies.
func extended(list Value, added []Value) (Value, error) {
	items, used := list.box.items, list.box.used
	length := len(items) + len(added)
	if used == nil || length > cap(items) || !used.CompareAndSwap(int64(len(items)), int64(length)) {
		items = slices.Clip(items)
		used = new(atomic.Int64)
		used.Store(int64(length))
	}
	longer := list.grown(&contents{items: append(items, added...), used: used}, added)
	return longer, Admit(longer)
}

// without returns a list that lacks the first item equal to each of the unwanted.
func without(items, unwanted []Value) Value {
	// Equal values print alike, so two long lists need not be compared pair by pair.
	byText := make(map[string][]Value, len(unwanted))
	for _, v := range unwanted {
		byText[v.String()] = append(byText[v.String()], v)
	}
	kept := make([]Value, 0, len(items))
	for _, item := range items {
		text := item.String()
		alike := byText[text]
		if i := IndexOf(alike, item); i >= 0 {
			alike[i] = alike[0]
			byText[text] = alike[1:]
		} else {
			kept = append(kept, item)
		}
	}
	return NewList(kept)
}

// listArithmetic applies + or - to a list and either an item or a list of them.
func listArithmetic(op Operator, list, other Value) (Value, error) {
	items, isList := other.AsList()
	if !isList {
		items = []Value{other}
	}
	if op == Add {
		return extended(list, items)
	}
	return without(list.box.items, items), nil
}

// IndexOf returns the place of the first item that equals v, or -1. As under ==, 1 equals 1.0.
func IndexOf(items []Value, v Value) int {
	return slices.IndexFunc(items, func(item Value) bool { return same(item, v) })
}

// same is == for values of any two kinds.
func same(a, b Value) bool {
	if a.Kind() == KindList && b.Kind() == KindList {
		return slices.EqualFunc(a.box.items, b.box.items, same)
	}
	x, aIsNumber := a.AsNumber()
	y, bIsNumber := b.AsNumber()
	if aIsNumber && bIsNumber && a.Kind() != b.Kind() {
		return x == y
	}
	return a.Equal(b)
}

// At returns what holder[index] gives: an item of a list, or an entry of a dict.
func At(holder, index Value) (Value, error) {
	if key, ok := index.AsString(); ok && holder.Kind() == KindDict {
		return Field(holder, key)
	}
	i, err := placeIn(holder, index)
	if err != nil {
		return Value{}, err
	}
	return holder.box.items[i], nil
}

// WithAt returns a copy of a list with one item replaced, or of a dict with one key set or added.
func WithAt(holder, index, v Value) (Value, error) {
	if key, ok := index.AsString(); ok && holder.Kind() == KindDict {
		return withKey(Dict{holder.box.entries}, key, v)
	}
	i, err := placeIn(holder, index)
	if err != nil {
		return Value{}, err
	}
	items := slices.Clone(holder.box.items)
	items[i] = v
	changed := NewList(items)
	return changed, Admit(changed)
}

// placeIn returns the place in a list that an index means. A negative one counts from the end.
func placeIn(list, index Value) (int, error) {
	items, isList := list.AsList()
	n, isNumber := index.AsNumber()
	switch {
	case list.Kind() == KindDict:
		return 0, Faultf("type-mismatch", "a dict's key must be a string, got %s", index.Kind())
	case !isList:
		return 0, Faultf("type-mismatch", "an index in brackets needs a list or a dict before it, got %s", list.Kind())
	case !isNumber:
		return 0, Faultf("type-mismatch", "a list's index must be an int, got %s", index.Kind())
	case n >= float64(len(items)) || n < -float64(len(items)):
		return 0, Faultf("index-out-of-range", "the list has %d item(s), counted from 0, and none at %s; test its `len` first", len(items), index)
	case n != float64(int(n)):
		return 0, Faultf("type-mismatch", "a list's index must be a whole number, got %s; round it", index)
	}
	return (int(n) + len(items)) % len(items), nil
}

// Join returns items as text, with a separator between them, and last before the last one.
func Join(items []Value, separator, last string) (Value, error) {
	var text strings.Builder
	for i := 0; i < len(items) && text.Len() <= MaxSize; i++ {
		switch i {
		case 0:
		case len(items) - 1:
			text.WriteString(last)
		default:
			text.WriteString(separator)
		}
		text.WriteString(items[i].String())
	}
	joined := String(text.String())
	return joined, Admit(joined)
}
