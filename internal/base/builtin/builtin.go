// Package builtin lists the functions that every script has, and computes
// those that need nothing but their arguments.
package builtin

import (
	"fmt"
	"math"

	"github.com/ebreplique/replique/internal/base/value"
)

// Builtin describes one function.
type Builtin struct {
	Name string
	// Usage and Doc are shown to writers.
	Usage, Doc string
	// Min and Max bound the number of arguments.
	Min, Max int
	// Replaceable ones yield to a game's function of the same name, so their
	// arguments are counted only at run time.
	Replaceable bool
	// Pure computes the result. It is nil where that takes a runner, or a language: see [Worded].
	Pure func(args []value.Value) (value.Value, error)
}

// All lists the standard builtins.
var All = []Builtin{
	{"upper", "upper(s)", "The string in upper case.", 1, 1, false, nil},
	{"lower", "lower(s)", "The string in lower case.", 1, 1, false, nil},
	{"capitalize", "capitalize(s)", "The string with the first character of each word in upper case.", 1, 1, false, nil},
	{"len", "len(x)", "The number of characters in a string, of items in a list, or of keys in a dict.", 1, 1, false, length},
	{"has", "has(dict, key)", "Whether the dict has that key, or the list that item.", 2, 2, false, hasKey},
	{"abs", "abs(n)", "The number without its sign.", 1, 1, false, abs},
	{"min", "min(a, b, …)", "The smallest of several numbers: an int if all are ints.", 2, math.MaxInt, false, extreme(value.Less)},
	{"max", "max(a, b, …)", "The largest of several numbers: an int if all are ints.", 2, math.MaxInt, false, extreme(value.Greater)},
	{"round", "round(n, digits)", "The number rounded half away from zero. Digits are optional: 1 gives tenths, and -2 hundreds.", 1, 2, false, round},
	{"floor", "floor(n)", "The number rounded down.", 1, 1, false, toWhole(math.Floor)},
	{"ceil", "ceil(n)", "The number rounded up.", 1, 1, false, toWhole(math.Ceil)},
	{"int", "int(x)", "The number as an int, its fraction cut off.", 1, 1, true, toInt},
	{"float", "float(x)", "The number as a float.", 1, 1, true, toFloat},
	{"select", "select(key, {…, other: …})", "The entry under that key, else `other`.", 2, 2, true, selectEntry},
	{"keys", "keys(dict)", "The dict's keys, as a sorted list.", 1, 1, true, keys},
	{"join", "join(list, \", \", \" and \")", "The items as text. The word before the last one is optional.", 2, 3, true, nil},
	{"amount", "amount(n, digits)", "The number with its digits grouped as the text's language does. The digits after the point are optional.", 1, 2, true, nil},
	{"term", "term(x, form)", "The translation of a term, or one of its forms, such as plural or gender. The form is optional.", 1, 2, true, nil},
	{"plural", "plural(n, {one: …, other: …})", "The entry for that count, by the rules of the text's language.", 2, 2, true, nil},
	{"ordinal", "ordinal(n, {one: …, other: …})", "The entry for that rank, by the rules of the text's language.", 2, 2, true, nil},
	{"random", "random(lo, hi)", "An int from lo to hi, both included.", 2, 2, true, nil},
	{"visits", "visits(node)", "How often that node, or with no argument this one, has been entered.", 0, 1, true, nil},
	{"storylets", "storylets(pool)", "How many of the pool's storylets would take part in a pick now.", 1, 1, true, nil},
	{"phrase", "phrase(key, {actor: …})", "A phrase from the project's .phrases files. The nouns are optional.", 1, 2, true, nil},
}

// Library is a set of builtins. A call sees one, and any other name is the game's.
type Library uint8

// The libraries.
const (
	Standard Library = iota
	Yarn
)

// All lists the library's builtins.
func (l Library) All() []Builtin {
	if l == Yarn {
		return yarnLibrary
	}
	return All
}

// Lookup returns the library's builtin with this name, or nil.
func (l Library) Lookup(name string) *Builtin {
	all := l.All()
	for i := range all {
		if all[i].Name == name {
			return &all[i]
		}
	}
	return nil
}

// Lookup returns the standard builtin with this name, or nil.
func Lookup(name string) *Builtin { return Standard.Lookup(name) }

// CheckCount returns an error unless the builtin takes n arguments.
func (b *Builtin) CheckCount(n int) error {
	if n < b.Min || n > b.Max {
		return fmt.Errorf("`%s` cannot take %d argument(s); write `%s`", b.Name, n, b.Usage)
	}
	return nil
}

// Expected returns the error for an argument of the wrong kind.
func Expected(what string, got value.Value) error {
	return fmt.Errorf("expected %s, got %s", what, got.Kind())
}

// IsFixed reports whether no script could call a game's function of this name.
func IsFixed(name string) bool {
	standard, yarn := Standard.Lookup(name), Yarn.Lookup(name)
	return standard != nil && !standard.Replaceable && yarn != nil && !yarn.Replaceable
}
