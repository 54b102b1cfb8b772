package explore

import (
	"maps"
	"math"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
)

// Limits on an invented dict.
const (
	maxDictDepth = 6
	maxDicts     = 1000
)

var truthValues = []value.Value{value.Bool(true), value.Bool(false)}

// candidates are the answers to try for a question.
type candidates struct {
	values []value.Value
	// guessed says that they may miss a path, or be of a type that the game never gives.
	guessed bool
	users   []int32
}

// invent returns the answers to try for the questions that some instructions ask: enough
// to take every branch. For `[if gold() >= 5]` they are 4, 5 and 6.
func (f *flows) invent(holders []int32, depth int) candidates {
	u := f.follow(holders)
	found := candidates{guessed: u.open, users: u.users}
	kinds := 0
	for _, values := range [...][]value.Value{u.bools(), u.numbers(), u.strings(), u.others()} {
		found.values = append(found.values, values...)
		kinds += min(len(values), 1)
	}
	switch {
	case len(u.keys) > 0 && depth < maxDictDepth:
		f.inventDicts(&found, u.keys, depth)
		found.guessed = found.guessed || kinds > 0
	case kinds > 0:
		found.guessed = found.guessed || kinds > 1
	case u.judged:
		found.values = truthValues
		found.guessed = found.guessed || u.computed
	case !u.weighed && (u.open || u.computed): // try every type: a wrong one only ends its own path
		found.guessed = true
		found.values = []value.Value{value.Int(1), value.Int(0), value.Int(1000), value.Float(0.5), value.String("something"), value.Bool(true)}
	default:
		found.values = []value.Value{value.Int(1)}
		found.guessed = true
	}
	if slices.ContainsFunc(u.constants, func(v value.Value) bool { return !v.IsSet() }) {
		found.values = append(slices.Clip(found.values), value.Value{}) // Rumor's null
	}
	return found
}

func (f *flows) inventDicts(found *candidates, keys map[string][]int32, depth int) {
	dicts := [][]value.Entry{nil}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		held := f.invent(keys[key], depth+1)
		if len(dicts)*len(held.values) > maxDicts {
			held.values = held.values[:1]
			held.guessed = true
		}
		found.guessed = found.guessed || held.guessed
		found.users = append(found.users, held.users...)
		var longer [][]value.Entry
		for _, entries := range dicts {
			for _, v := range held.values {
				longer = append(longer, append(slices.Clip(entries), value.Entry{Key: key, Value: v}))
			}
		}
		dicts = longer
	}
	for _, entries := range dicts {
		found.values = append(found.values, value.NewDict(entries))
	}
}

func (u *usage) bools() []value.Value {
	if slices.ContainsFunc(u.constants, func(v value.Value) bool { return v.Kind() == value.KindBool }) {
		return truthValues
	}
	return nil
}

// numbers returns each constant and a number on either side: ints, unless scripts treat it as a float.
func (u *usage) numbers() (values []value.Value) {
	var ints []int64
	var floats []float64
	for _, constant := range u.constants {
		if f, ok := constant.AsNumber(); ok {
			floats = append(floats, f)
		}
		if n, ok := constant.AsInt(); ok {
			ints = append(ints, n)
		}
	}
	if len(floats) > 0 && (u.judged || u.open) {
		ints, floats = append(ints, 0), append(floats, 0)
	}
	if len(ints) == len(floats) && !u.rounded {
		for _, n := range ints {
			ints = append(ints, max(n, math.MinInt64+1)-1, min(n, math.MaxInt64-1)+1)
		}
		slices.Sort(ints)
		for _, n := range slices.Compact(ints) {
			values = append(values, value.Int(n))
		}
		return values
	}
	slices.Sort(floats)
	floats = slices.Compact(floats)
	for i, f := range floats {
		above := f + max(1, math.Abs(f)/1024)
		if i == 0 {
			values = append(values, value.Float(f-(above-f)))
		}
		if i+1 < len(floats) {
			above = f/2 + floats[i+1]/2
		}
		values = append(values, value.Float(f), value.Float(above))
	}
	return values
}

// strings returns each constant, and one that is none of them.
func (u *usage) strings() (values []value.Value) {
	texts := map[string]bool{}
	for _, constant := range u.constants {
		if text, ok := constant.AsString(); ok {
			texts[text] = true
		}
	}
	if len(texts) == 0 {
		return nil
	}
	other := "something else"
	for texts[other] {
		other += " again"
	}
	if u.judged {
		texts[""] = true
	}
	for _, text := range append(slices.Sorted(maps.Keys(texts)), other) {
		values = append(values, value.String(text))
	}
	return values
}

// others returns each dict that is a constant, and one that is none of them.
func (u *usage) others() (values []value.Value) {
	for _, constant := range u.constants {
		if constant.Kind() == value.KindDict {
			values = append(values, constant)
		}
	}
	if len(values) > 0 {
		values = append(values, value.NewDict([]value.Entry{{Key: "something else", Value: value.Bool(true)}}))
	}
	return values
}
