package ebreplique

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/ebreplique/replique/internal/base/value"
)

// listCodec converts between lists and a slice or an array. A nil slice is an empty list.
func (p *Plugin) listCodec(t reflect.Type) (codec, error) {
	element, err := p.codecFor(t.Elem())
	return codec{
		func(v Value, into reflect.Value) error { return decodeList(element, v, into) },
		func(from reflect.Value, depth int) (Value, error) { return encodeList(element, from, depth) },
	}, err
}

func decodeList(element *codec, v Value, into reflect.Value) error {
	items, ok := value.Value(v).AsList()
	switch {
	case !ok:
		return expected("list", v)
	case into.Kind() == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	case into.Len() != len(items):
		return fmt.Errorf("expected %d item(s), got %d", into.Len(), len(items))
	}
	for i, item := range items {
		if err := element.decode(Value(item), into.Index(i)); err != nil {
			return atItem(i, err)
		}
	}
	return nil
}

func encodeList(element *codec, from reflect.Value, depth int) (Value, error) {
	switch {
	case depth > maxNesting:
		return Value{}, errTooDeep
	case from.Len() > value.MaxSize:
		return Value{}, fmt.Errorf("a list of %d items is over the limit of %d bytes", from.Len(), value.MaxSize)
	}
	items := make([]value.Value, from.Len())
	for i := range items {
		item, err := element.encode(from.Index(i), depth+1)
		switch {
		case errors.Is(err, errTooDeep):
			return Value{}, err
		case err != nil:
			return Value{}, atItem(i, err)
		case !item.IsSet(): // leaving it out would move those after it
			return Value{}, atItem(i, errors.New("a list cannot hold nil"))
		}
		items[i] = value.Value(item)
	}
	return Value(value.NewList(items)), nil
}

func atItem(i int, err error) error { return fmt.Errorf("item %d: %w", i, err) }
