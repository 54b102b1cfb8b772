package builtin

import (
	"fmt"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/value"
)

func length(args []value.Value) (value.Value, error) {
	if s, ok := args[0].AsString(); ok {
		return value.Int(int64(utf8.RuneCountInString(s))), nil
	}
	if dict, ok := args[0].AsDict(); ok {
		return value.Int(int64(dict.Len())), nil
	}
	if items, ok := args[0].AsList(); ok {
		return value.Int(int64(len(items))), nil
	}
	return value.Value{}, Expected("a string, a list or a dict", args[0])
}

func hasKey(args []value.Value) (value.Value, error) {
	if items, ok := args[0].AsList(); ok {
		return value.Bool(value.IndexOf(items, args[1]) >= 0), nil
	}
	dict, ok := args[0].AsDict()
	if !ok {
		return value.Value{}, Expected("a dict or a list", args[0])
	}
	key, ok := args[1].AsString()
	if !ok {
		return value.Value{}, Expected("a string", args[1])
	}
	_, found := dict.Get(key)
	return value.Bool(found), nil
}

func selectEntry(args []value.Value) (value.Value, error) {
	if args[0].Kind() == value.KindDict || args[0].Kind() == value.KindList {
		return value.Value{}, Expected("a key", args[0])
	}
	return entryOrOther(args[1], args[0].String())
}

func entryOrOther(entries value.Value, key string) (value.Value, error) {
	dict, ok := entries.AsDict()
	if !ok {
		return value.Value{}, Expected("a dict", entries)
	}
	for _, key := range [...]string{key, "other"} {
		if entry, ok := dict.Get(key); ok {
			return entry, nil
		}
	}
	return value.Value{}, fmt.Errorf("the dict has no entry for `%s`; add it, or an `other`", key)
}
