// Package value holds the values that scripts compute with, the rules of
// their operators, and the read-only parts of a message.
package value

import (
	"math"
	"slices"
	"sync/atomic"
)

// Kind is the type of a [Value].
type Kind uint8

// The kinds. The zero Value is unset, which Rumor calls null.
const (
	KindUnset Kind = iota
	KindBool
	KindInt
	KindFloat
	KindString
	KindDict
	KindList
)

func (k Kind) String() string {
	return [...]string{"null", "bool", "int", "float", "string", "dict", "list"}[k]
}

// Value is an immutable bool, int, float, string, dict or list. It is two
// words wide, and making a bool or a number allocates nothing.
type Value struct {
	_    [0]func() // == would compare addresses: use Equal
	box  *box
	bits uint64
}

// box gives a value its kind. All bools share one, as do ints and floats, so
// that testing for them reads no memory.
type box struct {
	kind      Kind
	nonFinite bool
	depth     int32
	text      string
	*contents
}

// contents is what a dict or a list holds. The bits of such a value are its size.
type contents struct {
	entries []Entry
	items   []Value
	// used, if set, is how much of the array behind items any list has taken: see [extended].
	used *atomic.Int64
}

var (
	boolBox  = box{kind: KindBool}
	intBox   = box{kind: KindInt}
	floatBox = box{kind: KindFloat}
)

// Bool returns b as a value.
func Bool(b bool) Value {
	var bits uint64
	if b {
		bits = 1
	}
	return Value{box: &boolBox, bits: bits}
}

// Int returns n as a value.
func Int(n int64) Value { return Value{box: &intBox, bits: uint64(n)} }

// Float returns f as a value. Negative zero becomes zero.
func Float(f float64) Value {
	if f == 0 {
		f = 0
	}
	return Value{box: &floatBox, bits: math.Float64bits(f)}
}

// String returns s as a value.
func String(s string) Value { return Value{box: &box{kind: KindString, text: s}} }

// Kind returns the type of v.
func (v Value) Kind() Kind {
	if v.box == nil {
		return KindUnset
	}
	return v.box.kind
}

// IsSet reports whether v holds anything.
func (v Value) IsSet() bool { return v.box != nil }

// AsBool returns the bool in v, and whether v is one.
func (v Value) AsBool() (b, ok bool) {
	if v.box != &boolBox {
		return false, false
	}
	return v.bits != 0, true
}

// AsInt returns the int in v, and whether v is one.
func (v Value) AsInt() (int64, bool) {
	if v.box != &intBox {
		return 0, false
	}
	return int64(v.bits), true
}

// AsFloat returns the float in v, and whether v is one. An int is not.
func (v Value) AsFloat() (float64, bool) {
	if v.box != &floatBox {
		return 0, false
	}
	return math.Float64frombits(v.bits), true
}

// AsNumber returns an int or a float as a float64, and whether v is either.
func (v Value) AsNumber() (float64, bool) {
	if n, ok := v.AsInt(); ok {
		return float64(n), true
	}
	return v.AsFloat()
}

// AsString returns the string in v, and whether v is one.
func (v Value) AsString() (string, bool) {
	if v.Kind() != KindString {
		return "", false
	}
	return v.box.text, true
}

// AsDict returns the dict in v, and whether v is one.
func (v Value) AsDict() (Dict, bool) {
	if v.Kind() != KindDict {
		return Dict{}, false
	}
	return Dict{v.box.entries}, true
}

// Equal reports whether v and w have the same kind and content.
func (v Value) Equal(w Value) bool {
	switch {
	case v.box == w.box:
		return v.bits == w.bits
	case v.Kind() != w.Kind():
		return false
	case v.Kind() == KindString:
		return v.box.text == w.box.text
	case v.Kind() == KindList:
		return slices.EqualFunc(v.box.items, w.box.items, Value.Equal)
	}
	return equalEntries(v.box.entries, w.box.entries)
}
