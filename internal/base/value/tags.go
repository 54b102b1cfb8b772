package value

import "iter"

// Tag is a name with an optional value: a tag of a line, or an attribute of
// a markup.
type Tag struct{ Name, Value string }

// Tags is a read-only list of tags in written order, duplicates included.
type Tags struct{ list slim[Tag] }

// NewTags returns a view that takes ownership of tags.
func NewTags(tags []Tag) Tags { return Tags{slimOf(tags)} }

// Len returns the number of tags.
func (t Tags) Len() int { return len(t.list.slice()) }

// Get returns the value of the first tag with this name, and whether there is one.
func (t Tags) Get(name string) (string, bool) {
	for _, tag := range t.list.slice() {
		if tag.Name == name {
			return tag.Value, true
		}
	}
	return "", false
}

// Has reports whether a tag has this name.
func (t Tags) Has(name string) bool {
	_, ok := t.Get(name)
	return ok
}

// All yields each tag's name and value.
func (t Tags) All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, tag := range t.list.slice() {
			if !yield(tag.Name, tag.Value) {
				return
			}
		}
	}
}
