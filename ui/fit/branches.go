package fit

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// branching tries the branches of one text. A line with ten conditions can read in a
// thousand ways, so it takes only the widest of them, and then one that shows each branch.
type branching struct {
	inserts []program.Expr
	// outcomes holds a bool for each condition. Its other entries are not used.
	outcomes []bool
}

// ways returns the outcomes to try. width measures the text for a list of its values.
func (b branching) ways(standIns []value.Value, width func([]value.Value) float32) []branching {
	b.outcomes = make([]bool, len(b.inserts))
	for i, insert := range slices.Backward(b.inserts) { // inner conditions, and later ones of a chain, are settled first
		if insert.Tests {
			b.outcomes[i] = width(b.with(i, true).fill(standIns)) >= width(b.with(i, false).fill(standIns))
		}
	}
	ways := []branching{b}
	for i, insert := range b.inserts {
		if insert.Tests {
			ways = append(ways, b.with(i, true), b.with(i, false))
		}
	}
	return ways
}

// with returns the outcomes that lead to a condition and give it a value. The others stay as they are.
func (b branching) with(condition int, holds bool) branching {
	b.outcomes = slices.Clone(b.outcomes)
	b.outcomes[condition] = holds
	for guard := b.inserts[condition].Guard; guard != 0; guard = b.inserts[condition].Guard {
		condition = int(max(guard, -guard)) - 1
		b.outcomes[condition] = guard > 0
	}
	return b
}

// fill returns the values that play would give the text: the outcomes, and stand-ins in the branches that they take.
func (b branching) fill(standIns []value.Value) []value.Value {
	values := make([]value.Value, len(b.inserts))
	for i, insert := range b.inserts {
		switch {
		case !insert.Guard.Holds(values):
		case insert.Tests:
			values[i] = value.Bool(b.outcomes[i])
		default:
			values[i] = standIns[i]
		}
	}
	return values
}
