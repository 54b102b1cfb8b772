package explore

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/tools/world"
)

// Limits on how deep invented dicts and lists nest, and on how many of them are tried.
const (
	maxDepth      = 6
	maxCandidates = 1000
)

// maxHints bounds the answers tried only because scripts compute with those numbers.
const maxHints = 8

var truthValues = []value.Value{value.Bool(true), value.Bool(false)}

// candidates are the answers to try for a question.
type candidates struct {
	values []value.Value
	// guessed says that they may miss a path.
	guessed bool
	// doubted lists the instructions that take them, if their type is a guess too.
	doubted []int32
}

// invent returns the answers to try for the questions that some instructions ask: enough
// to take every branch. For `[if gold() >= 5]` they are 4, 5 and 6.
func (f *flows) invent(holders []int32, depth int) candidates {
	u := f.follow(holders)
	var found candidates
	kinds := 0
	for _, values := range [...][]value.Value{u.bools(), u.numbers(), u.strings(), u.others(value.KindDict), u.others(value.KindList)} {
		found.values = append(found.values, values...)
		kinds += min(len(values), 1)
	}
	typed := false
	switch {
	case len(u.words) > 0:
		found.values, typed = distinct(u.words), true
	case len(u.items) > 0 && depth < maxDepth:
		f.inventLists(&found, &u, depth)
		typed = len(u.keys) == 0
	case len(u.keys) > 0 && depth < maxDepth:
		f.inventDicts(&found, u.keys, depth)
		typed = kinds == 0 && !u.open
	case kinds > 0:
		typed = kinds == 1
	case u.judged:
		found.values = truthValues
		typed = !u.computed && !u.open
	case !u.weighed && (u.open || u.computed): // try every type: a wrong one only ends its own path
		found.values = []value.Value{value.Int(1), value.Int(0), value.Int(1000), value.Float(0.5), value.String("something"), value.Bool(true)}
	default:
		found.values = []value.Value{value.Int(1)}
	}
	if !typed {
		found.doubted = append(found.doubted, u.users...)
	}
	found.guessed = found.guessed || u.open || !typed
	if slices.ContainsFunc(u.constants, func(v value.Value) bool { return !v.IsSet() }) {
		found.values = append(slices.Clip(found.values), value.Value{}) // Rumor's null
	}
	return found
}

// inventLists adds the empty list, each item alone, and all of them together unless their type is a guess.
func (f *flows) inventLists(found *candidates, u *usage, depth int) {
	held := f.invent(u.items, depth+1)
	items := distinct(slices.Concat(u.sought, held.values))
	found.doubted = append(found.doubted, held.doubted...)
	found.values = append(found.values, value.NewList(nil))
	for _, item := range items {
		found.values = append(found.values, value.NewList([]value.Value{item}))
	}
	if len(held.doubted) > 0 {
		items = distinct(u.sought)
	}
	found.values = distinct(append(found.values, value.NewList(items)))
}

// distinct returns the values of a list that are set, each once.
func distinct(list []value.Value) (kept []value.Value) {
	seen := map[string]bool{}
	for _, v := range list {
		if spelled := world.Spell(v); v.IsSet() && !seen[spelled] {
			seen[spelled] = true
			kept = append(kept, v)
		}
	}
	return kept
}

func (f *flows) inventDicts(found *candidates, keys map[string][]int32, depth int) {
	dicts := [][]value.Entry{nil}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		held := f.invent(keys[key], depth+1)
		if len(dicts)*len(held.values) > maxCandidates {
			held.values = held.values[:1]
			held.guessed = true
		}
		found.guessed = found.guessed || held.guessed
		found.doubted = append(found.doubted, held.doubted...)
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

// numbers returns each constant and a number on either side. They are ints where they can be.
//
// For `x > 0 and x < 1` those are -1, 0, 0.5, 1 and 2. Only an order tells 0.5 from 2, so `x == 0 or x == 1` gets no fraction.
func (u *usage) numbers() (values []value.Value) {
	marks := sortedNumbers(u.constants)
	if len(marks) == 0 {
		return nil
	}
	if u.judged {
		marks = sortedNumbers(append(marks, value.Int(0)))
	}
	for i, mark := range marks {
		values = append(values, beside(mark, -1), mark, beside(mark, 1))
		if i > 0 && u.ranked && !u.counts && compareNumbers(beside(marks[i-1], 1), mark) >= 0 {
			low, _ := marks[i-1].AsNumber()
			high, _ := mark.AsNumber()
			values = append(values, value.Float(low/2+high/2))
		}
	}
	if u.divides || u.open {
		values = append(values, value.Int(0))
	}
	if u.open { // 12 / (x - 2) fails at 2
		hints := sortedNumbers(u.operands)
		values = append(values, hints[:min(len(hints), maxHints)]...)
	}
	return sortedNumbers(values)
}

// beside returns the next whole number above or below one, or itself at the end of the ints.
func beside(number value.Value, step int64) value.Value {
	if n, whole := number.ExactInt(); whole {
		if next, fits := value.AddInts(n, step); fits {
			return value.Int(next)
		}
		return number
	}
	f, _ := number.AsFloat()
	if step < 0 {
		return asIntIfWhole(math.Floor(math.Nextafter(f, -math.MaxFloat64)))
	}
	return asIntIfWhole(math.Ceil(math.Nextafter(f, math.MaxFloat64)))
}

func asIntIfWhole(f float64) value.Value {
	if n, whole := value.Float(f).ExactInt(); whole {
		return value.Int(n)
	}
	return value.Float(f)
}

// sortedNumbers returns the numbers in a list, each once.
func sortedNumbers(list []value.Value) []value.Value {
	numbers := slices.DeleteFunc(slices.Clone(list), func(v value.Value) bool {
		_, isNumber := v.AsNumber()
		return !isNumber
	})
	slices.SortStableFunc(numbers, compareNumbers)
	return slices.CompactFunc(numbers, func(a, b value.Value) bool { return compareNumbers(a, b) == 0 })
}

func compareNumbers(a, b value.Value) int {
	x, _ := a.AsNumber()
	y, _ := b.AsNumber()
	m, _ := a.ExactInt() // two large ints may be one float
	n, _ := b.ExactInt()
	return cmp.Or(cmp.Compare(x, y), cmp.Compare(m, n))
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

// others returns each dict, or each list, that is a constant, and one that is none of them.
func (u *usage) others(kind value.Kind) []value.Value {
	values := slices.DeleteFunc(distinct(u.constants), func(v value.Value) bool { return v.Kind() != kind })
	switch {
	case len(values) == 0:
		return nil
	case kind == value.KindList:
		return append(values, value.NewList([]value.Value{value.String("something else")}))
	}
	return append(values, value.NewDict([]value.Entry{{Key: "something else", Value: value.Bool(true)}}))
}
