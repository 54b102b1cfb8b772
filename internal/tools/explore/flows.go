package explore

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
)

// flows tells what becomes of the value that an instruction computes. It is
// worked out when first asked, and takes no account of order: whatever is ever
// put in a variable reaches all that ever reads it.
type flows struct {
	*code
	// uses is indexed by holder, which is where a value is kept: an instruction's pc
	// for its result, and after those the variables by slot, and then the locals.
	uses  [][]use
	sites map[topic][]*site
	// effort counts the work of following values, which comes out of the search's budget.
	effort int
}

// site gathers the instructions that ask the game the same thing, such as every
// price("lamp", $n). An argument that is computed, as $n is, is unset in args.
type site struct {
	pcs  []int32
	args []value.Value
}

type useKind uint8

const (
	copied   useKind = iota // into another holder, as it is
	derived                 // something computed from it, and from the constant if that is set, goes into another holder
	divides                 // it is a divisor, so 0 matters
	counts                  // it must be a whole number, and some fail
	indexed                 // its entry under the constant goes into another holder
	iterated                // each of its items goes into another holder
	searched                // for an item, a key or a feature that is the constant
	among                   // it must be one of the words that the constant lists
	compared                // with the constant, by == or !=
	ranked                  // with the constant, by < or the like
	judged                  // taken as true or false, whatever its type
	weighed                 // as the weight of an option
	decisive                // it steers play, but not by comparison with a constant
	shown                   // in a line or to a command
)

// use is one thing that the instruction pc does with a value.
type use struct {
	kind     useKind
	pc, into int32
	constant value.Value
}

// askers returns the sites that may ask about a topic with these arguments.
func (f *flows) askers(asked topic, args []value.Value) (found []*site) {
	f.scan()
	f.effort += len(f.sites[asked])
	for _, at := range f.sites[asked] {
		if slices.EqualFunc(at.args, args, func(spelled, given value.Value) bool { return !spelled.IsSet() || spelled.Equal(given) }) {
			found = append(found, at)
		}
	}
	return found
}
