package ebreplique

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
)

// maxNesting leaves room for a pointer at each level of the deepest dict.
const maxNesting = 2 * value.MaxDepth

// field is a struct's field under its key.
type field struct {
	key   string
	index []int
	codec *codec
	// wraps says that the struct stands for this field alone.
	wraps bool
}

func (p *Plugin) structCodec(t reflect.Type) (codec, error) {
	fields, err := p.fieldsOf(t)
	switch {
	case err != nil:
		return codec{}, err
	case len(fields) == 0 && t.NumField() > 0:
		return codec{}, fmt.Errorf("%v has no exported field for a script to give", t)
	case !slices.ContainsFunc(fields, func(f field) bool { return f.wraps }):
		return fieldsCodec(fields), nil
	case len(fields) > 1:
		return codec{}, fmt.Errorf("%v is a wrapper, so it may have one field only", t)
	}
	only := fields[0]
	return codec{
		func(v Value, into reflect.Value) error { return only.codec.decode(v, into.FieldByIndex(only.index)) },
		func(from reflect.Value, depth int) (Value, error) {
			return only.codec.encode(from.FieldByIndex(only.index), depth)
		},
	}, nil
}

// fieldsOf lists the exported fields. Those of an embedded struct with no tag count as the outer one's.
func (p *Plugin) fieldsOf(t reflect.Type) (fields []field, err error) {
	for f := range t.Fields() {
		tag := f.Tag.Get("replique")
		key, option, _ := strings.Cut(tag, ",")
		var found []field
		switch {
		case option != "" && option != "wrap":
			err = fmt.Errorf("the tag has the option %q; the only one is \"wrap\"", option)
		case f.Anonymous && f.Type.Kind() == reflect.Struct && tag == "":
			found, err = p.fieldsOf(f.Type)
		case f.IsExported() && key != "-":
			found = []field{{key: norm.NFC.String(cmp.Or(key, snakeCase(f.Name))), wraps: option == "wrap"}}
			found[0].codec, err = p.codecFor(f.Type)
		}
		if err != nil {
			return nil, fmt.Errorf("field %s of %v (the tag `replique:\"-\"` leaves it out): %w", f.Name, t, err)
		}
		for _, inner := range found {
			if slices.ContainsFunc(fields, func(other field) bool { return other.key == inner.key }) {
				return nil, fmt.Errorf("%v has two fields under the key `%s`", t, inner.key)
			}
			inner.index = slices.Concat(f.Index, inner.index)
			fields = append(fields, inner)
		}
	}
	return fields, nil
}

// snakeCase turns MaxHP into max_hp, and HPLeft into hp_left.
func snakeCase(name string) string {
	var key strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' &&
			(!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			key.WriteByte('_')
		}
		key.WriteRune(unicode.ToLower(r))
	}
	return key.String()
}

func fieldsCodec(fields []field) codec {
	return codec{
		func(v Value, into reflect.Value) error {
			dict, ok := v.AsDict()
			if !ok {
				return expected("dict", v)
			}
			for _, f := range fields {
				entry, ok := dict.Get(f.key)
				if !ok {
					return atKey(f.key, errMissing)
				}
				if err := f.codec.decode(entry, into.FieldByIndex(f.index)); err != nil {
					return atKey(f.key, err)
				}
			}
			return nil
		},
		func(from reflect.Value, depth int) (Value, error) {
			entries := make([]value.Entry, 0, len(fields))
			for _, f := range fields {
				if err := addEntry(&entries, f.key, f.codec, from.FieldByIndex(f.index), depth); err != nil {
					return Value{}, err
				}
			}
			return Value(value.NewDict(entries)), nil
		},
	}
}

func (p *Plugin) mapCodec(t reflect.Type) (codec, error) {
	element, err := p.codecFor(t.Elem())
	return codec{
		func(v Value, into reflect.Value) error {
			dict, ok := v.AsDict()
			if !ok {
				return expected("dict", v)
			}
			into.Set(reflect.MakeMapWithSize(t, dict.Len()))
			for key, entry := range dict.All() {
				decoded := reflect.New(t.Elem()).Elem()
				if err := element.decode(entry, decoded); err != nil {
					return atKey(key, err)
				}
				into.SetMapIndex(reflect.ValueOf(key).Convert(t.Key()), decoded)
			}
			return nil
		},
		func(from reflect.Value, depth int) (Value, error) {
			entries := make([]value.Entry, 0, from.Len())
			for key, entry := range from.Seq2() {
				if err := addEntry(&entries, norm.NFC.String(key.String()), element, entry, depth); err != nil {
					return Value{}, err
				}
			}
			return Value(value.NewDict(entries)), nil
		},
	}, err
}

// addEntry leaves out a value that is unset, such as a nil pointer.
func addEntry(entries *[]value.Entry, key string, c *codec, from reflect.Value, depth int) error {
	if depth > maxNesting {
		return errTooDeep
	}
	v, err := c.encode(from, depth+1)
	switch {
	case errors.Is(err, errTooDeep):
		return err
	case err != nil:
		return atKey(key, err)
	case v.IsSet():
		*entries = append(*entries, value.Entry{Key: key, Value: value.Value(v)})
	}
	return nil
}

func encodeDict(from reflect.Value, _ int) (Value, error) {
	dict, _ := reflect.TypeAssert[dialogue.Dict](from)
	return dialogue.DictOf(maps.Collect(dict.All())), nil
}

func atKey(key string, err error) error { return fmt.Errorf("key `%s`: %w", key, err) }
