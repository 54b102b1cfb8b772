package dialogue

import (
	"iter"

	"github.com/ebreplique/replique/internal/base/value"
)

// Value is an immutable bool, int, float, string, dict or list. The zero Value
// is unset. Compare two with [Value.Equal].
type Value value.Value

// Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	KindUnset  = Kind(value.KindUnset)
	KindBool   = Kind(value.KindBool)
	KindInt    = Kind(value.KindInt)
	KindFloat  = Kind(value.KindFloat)
	KindString = Kind(value.KindString)
	KindDict   = Kind(value.KindDict)
	KindList   = Kind(value.KindList)
)

// String returns the name that messages give the kind, such as "int".
func (k Kind) String() string { return value.Kind(k).String() }

// Bool returns b as a value.
func Bool(b bool) Value { return Value(value.Bool(b)) }

// Int returns n as a value.
func Int(n int64) Value { return Value(value.Int(n)) }

// Float returns f as a value. Scripts refuse an infinity or a NaN.
func Float(f float64) Value { return Value(value.Float(f)) }

// String returns s as a value.
func String(s string) Value { return Value(value.String(s)) }

// DictOf returns a dict with a copy of the entries.
func DictOf(entries map[string]Value) Value {
	list := make([]value.Entry, 0, len(entries))
	for key, v := range entries {
		list = append(list, value.Entry{Key: key, Value: value.Value(v)})
	}
	return Value(value.NewDict(list))
}

// ListOf returns a list with a copy of the items.
func ListOf(items ...Value) Value {
	list := make([]value.Value, len(items))
	for i, item := range items {
		list[i] = value.Value(item)
	}
	return Value(value.NewList(list))
}

// Kind returns the type of v.
func (v Value) Kind() Kind { return Kind(value.Value(v).Kind()) }

// IsSet reports whether v holds anything.
func (v Value) IsSet() bool { return value.Value(v).IsSet() }

// AsBool returns the bool in v, and whether v is one.
func (v Value) AsBool() (b, ok bool) { return value.Value(v).AsBool() }

// AsInt returns the int in v, and whether v is one.
func (v Value) AsInt() (int64, bool) { return value.Value(v).AsInt() }

// AsFloat returns the float in v, and whether v is one. An int is not.
func (v Value) AsFloat() (float64, bool) { return value.Value(v).AsFloat() }

// AsNumber returns an int or a float as a float64, and whether v is either.
func (v Value) AsNumber() (float64, bool) { return value.Value(v).AsNumber() }

// AsString returns the string in v, and whether v is one.
func (v Value) AsString() (string, bool) { return value.Value(v).AsString() }

// AsDict returns the dict in v, and whether v is one.
func (v Value) AsDict() (Dict, bool) {
	dict, ok := value.Value(v).AsDict()
	return Dict(dict), ok
}

// AsList returns a copy of the items in v, and whether v is a list.
func (v Value) AsList() ([]Value, bool) {
	list, ok := value.Value(v).AsList()
	if !ok {
		return nil, false
	}
	items := make([]Value, len(list))
	for i, item := range list {
		items[i] = Value(item)
	}
	return items, true
}

// Equal reports whether v and w have the same kind and content.
func (v Value) Equal(w Value) bool { return value.Value(v).Equal(value.Value(w)) }

// String returns v as a line of dialogue prints it. An unset value is empty.
func (v Value) String() string { return value.Value(v).String() }

// MarshalJSON writes v as plain JSON. A float always has a point, so that it
// stays apart from an int.
func (v Value) MarshalJSON() ([]byte, error) { return value.Value(v).MarshalJSON() }

// Dict is a read-only view of a dict's entries.
type Dict value.Dict

// Len returns the number of keys.
func (d Dict) Len() int { return value.Dict(d).Len() }

// Get returns the value under key, and whether there is one.
func (d Dict) Get(key string) (Value, bool) {
	v, ok := value.Dict(d).Get(key)
	return Value(v), ok
}

// All yields the entries, sorted by key.
func (d Dict) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for key, v := range value.Dict(d).All() {
			if !yield(key, Value(v)) {
				return
			}
		}
	}
}
