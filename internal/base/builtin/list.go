package builtin

import "github.com/ebreplique/replique/internal/base/value"

func keys(args []value.Value) (value.Value, error) {
	dict, ok := args[0].AsDict()
	if !ok {
		return value.Value{}, Expected("a dict", args[0])
	}
	items := make([]value.Value, 0, dict.Len())
	for key := range dict.All() {
		items = append(items, value.String(key))
	}
	return value.NewList(items), nil
}

func join(args []value.Value) (value.Value, error) {
	items, ok := args[0].AsList()
	if !ok {
		return value.Value{}, Expected("a list", args[0])
	}
	for _, separator := range args[1:] {
		if separator.Kind() != value.KindString {
			return value.Value{}, Expected("a string to put between the items", separator)
		}
	}
	return value.Join(items, args[1].String(), args[len(args)-1].String())
}
