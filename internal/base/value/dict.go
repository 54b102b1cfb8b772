package value

import (
	"iter"
	"slices"
	"strings"
)

// Entry is one key of a dict, with its value.
type Entry struct {
	Key   string
	Value Value
}

// Dict is a read-only view of a dict's entries, sorted by key.
type Dict struct{ entries []Entry }

// NewDict returns a dict that takes ownership of entries. Of two entries with
// one key, the later wins.
func NewDict(entries []Entry) Value {
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	unique := entries[:0]
	for i, entry := range entries {
		if i+1 == len(entries) || entries[i+1].Key != entry.Key {
			unique = append(unique, entry)
		}
	}
	return sortedDict(unique)
}

// sortedDict measures the dict once, so that [Admit] never has to walk it.
func sortedDict(entries []Entry) Value {
	dict := Value{box: &box{kind: KindDict, depth: 1, contents: &contents{entries: entries}}, bits: 1}
	for _, entry := range entries {
		dict.count(len(entry.Key), entry.Value)
	}
	return dict
}

// count adds a value, and the bytes of its key, to the measures of a dict or a list that is being made.
func (v *Value) count(key int, held Value) {
	v.bits = min(v.bits+uint64(key)+held.size(), MaxSize+1)
	v.box.nonFinite = v.box.nonFinite || !held.finite()
	if held.IsSet() {
		v.box.depth = max(v.box.depth, held.box.depth+1)
	}
}

// Len returns the number of keys.
func (d Dict) Len() int { return len(d.entries) }

// Get returns the value under key, and whether there is one.
func (d Dict) Get(key string) (Value, bool) {
	if i, ok := d.find(key); ok {
		return d.entries[i].Value, true
	}
	return Value{}, false
}

// All yields the entries, sorted by key.
func (d Dict) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, entry := range d.entries {
			if !yield(entry.Key, entry.Value) {
				return
			}
		}
	}
}

func (d Dict) find(key string) (int, bool) {
	return slices.BinarySearchFunc(d.entries, key, func(e Entry, key string) int { return strings.Compare(e.Key, key) })
}

func equalEntries(a, b []Entry) bool {
	return slices.EqualFunc(a, b, func(x, y Entry) bool { return x.Key == y.Key && x.Value.Equal(y.Value) })
}

// Field returns what the dict v holds under key.
func Field(v Value, key string) (Value, error) {
	dict, i, err := locate(v, key)
	if err != nil {
		return Value{}, err
	}
	return dict.entries[i].Value, nil
}

// WithField returns a copy of the dict v in which an existing key holds field.
func WithField(v Value, key string, field Value) (Value, error) {
	dict, _, err := locate(v, key)
	switch {
	case err == nil:
		return withKey(dict, key, field)
	case v.Kind() == KindDict:
		return Value{}, Faultf("unknown-key", "%v; a dot adds no key, but brackets do: `[let $name[%s] = …]`", err, key)
	}
	return Value{}, err
}

func withKey(dict Dict, key string, v Value) (Value, error) {
	i, found := dict.find(key)
	after := dict.entries[i:]
	if found {
		after = after[1:]
	}
	changed := sortedDict(slices.Concat(dict.entries[:i], []Entry{{key, v}}, after))
	return changed, Admit(changed)
}

func locate(v Value, key string) (Dict, int, error) {
	dict, ok := v.AsDict()
	if !ok {
		return dict, 0, Faultf("not-a-dict", "`.%s` needs a dict, got %s", key, v.Kind())
	}
	i, ok := dict.find(key)
	if !ok {
		return dict, 0, unknownKey(dict, key)
	}
	return dict, i, nil
}
