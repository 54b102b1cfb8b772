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
