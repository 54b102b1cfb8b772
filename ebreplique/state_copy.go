package ebreplique

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"time"
)

// inspect says why a type would not come back whole from JSON, or else whether
// it is flat: made only of bools, numbers and strings, in structs and arrays.
func inspect(t reflect.Type, seen map[reflect.Type]bool) (flat bool, err error) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !seen[t] && !encodesItself(t) {
			seen[t] = true
			_, err = inspect(t.Elem(), seen)
		}
		return false, err
	case reflect.Array:
		flat, err = inspect(t.Elem(), seen)
	case reflect.Struct:
		flat, err = inspectFields(t, seen)
	case reflect.Interface, reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		err = fmt.Errorf("a save cannot hold a %v; use plain data", t)
	default:
		return true, nil
	}
	if err != nil && encodesItself(t) {
		return false, nil
	}
	return flat, err
}

func inspectFields(t reflect.Type, seen map[reflect.Type]bool) (flat bool, err error) {
	flat = true
	for field := range t.Fields() {
		promotes := field.Anonymous && field.Type.Kind() == reflect.Struct
		if !field.IsExported() && !promotes || field.Tag.Get("json") == "-" {
			return false, fmt.Errorf("a save would lose the field %s of %v; export it, or keep it outside the state", field.Name, t)
		}
		fieldIsFlat, err := inspect(field.Type, seen)
		if err != nil {
			return false, err
		}
		flat = flat && fieldIsFlat
	}
	return flat, nil
}

func encodesItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// deepCopy sets a zero value to a copy of another, with which it shares nothing that can change.
func deepCopy(to, from reflect.Value) {
	t := from.Type()
	switch {
	case from.IsZero():
	case t == reflect.TypeFor[time.Time]() && to.CanSet(): // it never changes, and its encoding drops the monotonic clock
		to.Set(from)
	case to.CanSet() && encodesItself(t): // only its own methods can reach its fields
		data, err := encoded(from)
		if err != nil || json.Unmarshal(data, to.Addr().Interface()) != nil {
			to.Set(from)
		}
	case t.Kind() == reflect.Pointer:
		to.Set(reflect.New(t.Elem()))
		deepCopy(to.Elem(), from.Elem())
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			deepCopy(to.Field(i), from.Field(i))
		}
	case t.Kind() == reflect.Map:
		to.Set(reflect.MakeMapWithSize(t, from.Len()))
		for key, entry := range from.Seq2() {
			copied := reflect.New(t.Elem()).Elem()
			deepCopy(copied, entry)
			to.SetMapIndex(key, copied)
		}
	case t.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(t, from.Len(), from.Len()))
		fallthrough
	case t.Kind() == reflect.Array:
		for i := range from.Len() {
			deepCopy(to.Index(i), from.Index(i))
		}
	default:
		to.Set(from)
	}
}

func encoded(v reflect.Value) ([]byte, error) {
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	return json.Marshal(addressable.Interface())
}

// same reports whether two values are equal. It runs at every stop, and is several times
// quicker than [reflect.DeepEqual], since data that can be saved has no cycle to look for.
func same(a, b reflect.Value) bool {
	if sameParts(a, b) {
		return true
	}
	if !a.CanInterface() || !encodesItself(a.Type()) {
		return false
	}
	// A copy of such a type has only what its encoding holds.
	one, err := encoded(a)
	other, _ := encoded(b)
	return err == nil && bytes.Equal(one, other)
}

func sameParts(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		equal := a.Len() == b.Len()
		for i := 0; equal && i < a.Len(); i++ {
			equal = same(a.Index(i), b.Index(i))
		}
		return equal
	case reflect.Map:
		return a.IsNil() == b.IsNil() && a.Len() == b.Len() && sameEntries(a, b)
	case reflect.Pointer:
		// Behind an unexported field is a type that encodes itself, and may hold anything.
		return a.Pointer() == b.Pointer() || !a.IsNil() && !b.IsNil() && a.CanInterface() && same(a.Elem(), b.Elem())
	case reflect.String:
		return a.String() == b.String()
	case reflect.Interface, reflect.Func:
		return a.IsNil() && b.IsNil()
	}
	return a.Equal(b)
}

// sameEntries spares the commonest maps reflection, which allocates for each entry.
func sameEntries(a, b reflect.Value) bool {
	if !a.CanInterface() {
		return a.Len() == 0
	}
	switch entries := a.Interface().(type) {
	case map[string]int:
		return maps.Equal(entries, b.Interface().(map[string]int))
	case map[string]bool:
		return maps.Equal(entries, b.Interface().(map[string]bool))
	case map[string]string:
		return maps.Equal(entries, b.Interface().(map[string]string))
	}
	for entry := a.MapRange(); entry.Next(); {
		if other := b.MapIndex(entry.Key()); !other.IsValid() || !same(entry.Value(), other) {
			return false
		}
	}
	return true
}

// keepNewFields gives the fields that a save lacks their first values. The save has been decoded twice: into
// loaded, which was zero, and over a copy of the first value, where a map would keep what the player has since lost.
//
//	first {Coins: 5, MaxHP: 10}   save {"Coins": 0}   loaded {0, 0}   over {0, 10}
func keepNewFields(loaded, over reflect.Value) {
	switch t := loaded.Type(); {
	case encodesItself(t): // its method may add to what it is given
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if !strings.Contains(t.Field(i).Tag.Get("json"), ",omit") { // a save lacks that when it is zero
				keepNewFields(loaded.Field(i), over.Field(i))
			}
		}
	case t.Kind() == reflect.Pointer && !loaded.IsNil() && !over.IsNil():
		keepNewFields(loaded.Elem(), over.Elem())
	case loaded.IsZero() && loaded.CanSet():
		loaded.Set(over)
	}
}
