package dialogue

import "github.com/ebreplique/replique/internal/base/value"

// Value is an immutable bool, int, float, string or dict. The zero Value is
// unset. Kind tells which it is; AsBool, AsInt, AsFloat, AsNumber, AsString and
// AsDict read it; String prints it as a line would; Equal compares.
type Value = value.Value

// Dict is a read-only view of a dict, with Get, Len and All.
type Dict = value.Dict

// Kind is the type of a [Value].
type Kind = value.Kind

// The kinds of value.
const (
	KindUnset  = value.KindUnset
	KindBool   = value.KindBool
	KindInt    = value.KindInt
	KindFloat  = value.KindFloat
	KindString = value.KindString
	KindDict   = value.KindDict
)

// Bool returns b as a value.
func Bool(b bool) Value { return value.Bool(b) }

// Int returns n as a value.
func Int(n int64) Value { return value.Int(n) }

// Float returns f as a value. Scripts refuse an infinity or a NaN.
func Float(f float64) Value { return value.Float(f) }

// String returns s as a value.
func String(s string) Value { return value.String(s) }

// DictOf returns a dict with a copy of the entries.
func DictOf(entries map[string]Value) Value {
	list := make([]value.Entry, 0, len(entries))
	for key, v := range entries {
		list = append(list, value.Entry{Key: key, Value: v})
	}
	return value.NewDict(list)
}
