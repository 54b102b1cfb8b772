package value

import (
	"encoding/json"
	"strconv"
	"strings"
)

// String returns v as a line of dialogue prints it. An unset value is empty.
func (v Value) String() string {
	if s, ok := v.AsString(); ok {
		return s
	}
	return string(Append(nil, v))
}

// Append appends v as a line of dialogue prints it.
func Append(text []byte, v Value) []byte {
	switch v.Kind() {
	case KindBool:
		return strconv.AppendBool(text, v.bits != 0)
	case KindInt:
		return strconv.AppendInt(text, int64(v.bits), 10)
	case KindFloat:
		f, _ := v.AsFloat()
		return appendFloat(text, f)
	case KindString:
		return append(text, v.box.text...)
	case KindDict:
		return appendDict(text, v.box.entries, Append)
	case KindList:
		for i, item := range v.box.items {
			if i > 0 {
				text = append(text, ", "...)
			}
			text = Append(text, item)
		}
	}
	return text
}

func appendDict(text []byte, entries []Entry, appendValue func([]byte, Value) []byte) []byte {
	text = append(text, '{')
	for i, entry := range entries {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = appendValue(append(append(text, entry.Key...), ": "...), entry.Value)
	}
	return append(text, '}')
}

// MarshalJSON writes v as plain JSON. A float has all its digits, and always
// a point, so that it stays apart from an int.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Kind() {
	case KindUnset:
		return []byte("null"), nil
	case KindString:
		return json.Marshal(v.box.text)
	case KindDict:
		object := make(map[string]Value, len(v.box.entries))
		for _, entry := range v.box.entries {
			object[entry.Key] = entry.Value
		}
		return json.Marshal(object)
	case KindList:
		return json.Marshal(append([]Value{}, v.box.items...)) // an empty list is [], never null
	}
	f, isFloat := v.AsFloat()
	if !isFloat {
		return Append(nil, v), nil
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return []byte(text), nil
}
