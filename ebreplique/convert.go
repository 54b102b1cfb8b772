package ebreplique

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
)

// codec converts between a script's values and one Go type.
type codec struct {
	decode func(v Value, into reflect.Value) error
	// encode is told how many pointers, dicts and lists are around the value, so that it can refuse a cycle.
	encode func(from reflect.Value, depth int) (Value, error)
}

var errTooDeep = errors.New("the value nests too deep; does it hold itself?")

// Enum lets scripts give a T as a word. Of each value's words the first is the
// one that results use, and the rest are aliases. Enum may come before or after
// the commands that use it, and panics if a value has no word or a word has two values.
func Enum[T ~string | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64](p *Plugin, words map[T][]string) {
	t := reflect.TypeFor[T]()
	if t.PkgPath() == "" {
		panic(fmt.Sprintf("ebreplique: enum %v: an enum needs a type of its own, such as `type Side int`", t))
	}
	byWord, byValue := map[string]T{}, map[T]Value{}
	for member, list := range words {
		if len(list) == 0 {
			panic(fmt.Sprintf("ebreplique: enum %v: %v has no word", t, member))
		}
		byValue[member] = Value(value.String(norm.NFC.String(list[0])))
		for _, word := range list {
			word = norm.NFC.String(word)
			if other, taken := byWord[word]; taken && other != member {
				panic(fmt.Sprintf("ebreplique: enum %v: %q stands for two values", t, word))
			}
			byWord[word] = member
		}
	}
	// The codec is changed in place, since earlier registrations point at it.
	c, _ := p.codecFor(t)
	c.decode = func(v Value, into reflect.Value) error {
		member, err := chooseWord(v, byWord, t.Name())
		set(into, member)
		return err
	}
	c.encode = func(from reflect.Value, _ int) (Value, error) {
		member, _ := reflect.TypeAssert[T](from)
		if word, ok := byValue[member]; ok {
			return word, nil
		}
		return Value{}, fmt.Errorf("%v is not a `%s`", member, t.Name())
	}
}

// chooseWord returns what a word stands for among those of a kind.
func chooseWord[T any](v Value, words map[string]T, kind string) (chosen T, err error) {
	word, ok := v.AsString()
	if !ok {
		return chosen, expected("string", v)
	}
	chosen, ok = byName(words, word)
	if !ok {
		err = fmt.Errorf("`%s` is not a `%s`%s", word, kind, diag.DidYouMean(word, slices.Collect(maps.Keys(words))))
	}
	return chosen, err
}

// Decode converts a value into what a pointer points at, as for an argument.
func (p *Plugin) Decode(v Value, into any) error {
	pointer := reflect.ValueOf(into)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return fmt.Errorf("ebreplique: Decode needs a pointer that is not nil, got %T", into)
	}
	c, err := p.codecFor(pointer.Type().Elem())
	if err != nil {
		return err
	}
	return c.decode(v, pointer.Elem())
}

// encode converts any value of the game's, as for a result.
func (p *Plugin) encode(from any) (Value, error) {
	if from == nil {
		return Value{}, nil
	}
	c, err := p.codecFor(reflect.TypeOf(from))
	if err != nil {
		return Value{}, err
	}
	return c.encode(reflect.ValueOf(from), 0)
}

// admit is encode, but also refuses what no script may hold.
func (p *Plugin) admit(from any) (Value, error) {
	v, err := p.encode(from)
	if err != nil {
		return v, err
	}
	return v, value.Admit(value.Value(v))
}

// codecFor returns the one codec of a type, or why scripts cannot hold it.
func (p *Plugin) codecFor(t reflect.Type) (*codec, error) {
	if c := p.codecs[t]; c != nil {
		return c, nil
	}
	// A type may hold itself, so its codec is listed before it is made.
	c := &codec{}
	p.codecs[t] = c
	var err error
	*c, err = p.newCodec(t)
	if err != nil {
		*c = codec{
			func(Value, reflect.Value) error { return err },
			func(reflect.Value, int) (Value, error) { return Value{}, err },
		}
		delete(p.codecs, t)
	}
	return c, err
}

func (p *Plugin) newCodec(t reflect.Type) (codec, error) {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Value]():
		return codec{decoder("", func(v Value) (Value, bool) { return v, true }, set[Value]), encodeValue}, nil
	case t == reflect.TypeFor[dialogue.Dict]():
		return codec{decoder("dict", Value.AsDict, set[dialogue.Dict]), encodeDict}, nil
	case kind == reflect.Bool:
		return codec{decoder("bool", Value.AsBool, reflect.Value.SetBool), encodeScalar}, nil
	case kind == reflect.String:
		return codec{decoder("string", Value.AsString, reflect.Value.SetString), encodeScalar}, nil
	case reflect.Int <= kind && kind <= reflect.Uint64:
		return codec{decodeInt, encodeScalar}, nil
	case kind == reflect.Float32 || kind == reflect.Float64:
		return codec{decodeFloat, encodeScalar}, nil
	case kind == reflect.Pointer:
		return p.pointerCodec(t)
	case kind == reflect.Struct:
		return p.structCodec(t)
	case kind == reflect.Slice || kind == reflect.Array:
		return p.listCodec(t)
	case kind == reflect.Map && t.Key().Kind() == reflect.String:
		return p.mapCodec(t)
	}
	return codec{}, fmt.Errorf("scripts have no value like %v; use a bool, a number, a string, a slice, a struct, a map with string keys, or a Value", t)
}

func outOfRange(number any) error { return fmt.Errorf("%v is out of range", number) }

// decoder returns a decode that reads one kind of value and stores it.
func decoder[T any](kind string, read func(Value) (T, bool), store func(reflect.Value, T)) func(Value, reflect.Value) error {
	return func(v Value, into reflect.Value) error {
		content, ok := read(v)
		if !ok {
			return expected(kind, v)
		}
		store(into, content)
		return nil
	}
}

func decodeInt(v Value, into reflect.Value) error {
	n, err := builtin.Int(value.Value(v))
	switch {
	case err != nil:
		return err
	case into.CanInt() && !into.OverflowInt(n):
		into.SetInt(n)
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return outOfRange(n)
	}
	return nil
}

// decodeFloat lets a float32 round a float, since few decimals are exact in one, but not an int.
func decodeFloat(v Value, into reflect.Value) error {
	f, err := builtin.Float(value.Value(v))
	switch {
	case err != nil:
		return err
	case into.OverflowFloat(f):
		return outOfRange(f)
	case into.Kind() == reflect.Float32 && v.Kind() == dialogue.KindInt && float64(float32(f)) != f:
		return outOfRange(v)
	}
	into.SetFloat(f)
	return nil
}

// set is [reflect.Value.Set] with no allocation.
func set[T any](into reflect.Value, content T) { *into.Addr().Interface().(*T) = content }

func encodeValue(from reflect.Value, _ int) (Value, error) {
	v, _ := reflect.TypeAssert[Value](from)
	return v, nil
}

func encodeScalar(from reflect.Value, _ int) (Value, error) {
	switch kind := from.Kind(); {
	case kind == reflect.Bool:
		return dialogue.Bool(from.Bool()), nil
	case kind == reflect.String:
		return dialogue.String(from.String()), nil
	case kind == reflect.Float32:
		return dialogue.Float(widen(float32(from.Float()))), nil
	case kind == reflect.Float64:
		return dialogue.Float(from.Float()), nil
	case from.CanInt():
		return dialogue.Int(from.Int()), nil
	case from.Uint() > math.MaxInt64:
		return Value{}, outOfRange(from.Uint())
	}
	return dialogue.Int(int64(from.Uint())), nil
}

// widen keeps the digits of a float32, so that players read 0.1 and not 0.10000000149011612.
func widen(f float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'g', -1, 32), 64)
	return wide
}

// pointerCodec reads nil as unset.
func (p *Plugin) pointerCodec(t reflect.Type) (codec, error) {
	target, err := p.codecFor(t.Elem())
	return codec{
		func(v Value, into reflect.Value) error {
			into.SetZero()
			if !v.IsSet() {
				return nil
			}
			into.Set(reflect.New(t.Elem()))
			return target.decode(v, into.Elem())
		},
		func(from reflect.Value, depth int) (Value, error) {
			switch {
			case from.IsNil():
				return Value{}, nil
			case depth > maxNesting:
				return Value{}, errTooDeep
			}
			return target.encode(from.Elem(), depth+1)
		},
	}, err
}

func expected(what string, got Value) error { return builtin.Expected(what, value.Value(got)) }
