package explore

import "github.com/ebreplique/replique/internal/base/value"

// usage sums up what becomes of a value.
type usage struct {
	// constants are those that it is compared with, and operands those that it is computed with.
	constants, operands []value.Value
	// keys gives the holders of each key that is read from it.
	keys map[string][]int32
	// items gives the holders of its items, and sought what scripts look for in it.
	items  []int32
	sought []value.Value
	// words, if there are any, are all that it may be.
	words []value.Value
	// Each of these says that it has a use of that kind.
	ranked, divides, counts, judged, weighed bool
	// computed says that another value is computed from it, and shown that a line or a command gets it.
	computed, shown bool
	// open says that the course of play depends on it in a way that the constants do not cover.
	open bool
	// users are the instructions that take it, or something computed from it.
	users []int32
}

// follow traces the values of some holders through every copy and computation.
func (f *flows) follow(holders []int32) (u usage) {
	f.scan()
	type trace struct {
		holder  int32
		changed bool
	}
	var pending []trace
	for _, holder := range holders {
		pending = append(pending, trace{holder, false})
	}
	for seen := map[trace]bool{}; len(pending) > 0; {
		from := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[from] {
			continue
		}
		seen[from] = true
		f.effort += 10 * (1 + len(f.uses[from.holder]))
		for _, next := range f.uses[from.holder] {
			u.users = append(u.users, next.pc)
			switch {
			case next.kind == copied:
				pending = append(pending, trace{next.into, from.changed})
			case next.kind == derived || (next.kind == indexed || next.kind == iterated) && from.changed:
				u.computed = true
				u.operands = append(u.operands, next.constant)
				pending = append(pending, trace{next.into, true})
			case next.kind == shown:
				u.shown = true
			case from.changed:
				u.open = true
				u.counts = u.counts || next.kind == counts
			default:
				u.add(next)
			}
		}
	}
	return u
}

func (u *usage) add(direct use) {
	switch direct.kind {
	case indexed:
		if u.keys == nil {
			u.keys = map[string][]int32{}
		}
		u.keys[direct.constant.String()] = append(u.keys[direct.constant.String()], direct.into)
	case compared, ranked:
		u.constants = append(u.constants, direct.constant)
		u.ranked = u.ranked || direct.kind == ranked
	case iterated:
		u.items = append(u.items, direct.into)
		u.open = true // no few lists stand for all
	case searched:
		u.sought = append(u.sought, direct.constant)
		u.open = true
	case among:
		words, _ := direct.constant.AsList()
		u.words = append(u.words, words...)
	case divides:
		u.divides = true
	case counts:
		u.counts, u.open = true, true
	case judged:
		u.judged = true
	case weighed:
		u.weighed, u.open = true, true
	default:
		u.open = true
	}
}
