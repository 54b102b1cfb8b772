package machine

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// option is one that passed its condition.
type option struct {
	body, cell int32
	weight     float64
	unweighted bool
}

func (r *Runner) addOption(in *program.Instr, body int32) error {
	o := option{body: body, cell: in.B, weight: 1, unweighted: in.Alt()}
	if !o.unweighted {
		var err error
		o.weight, err = weightOf(r.frame[in.A])
		if err != nil {
			return err
		}
	}
	r.options = append(r.options, o)
	return nil
}

func weightOf(v value.Value) (float64, error) {
	weight, isNumber := v.AsNumber()
	switch {
	case !isNumber:
		return 0, value.Faultf("invalid-weight", "a weight must be a number, got %s", v.Kind())
	case weight < 0 || value.Admit(v) != nil:
		return 0, value.Faultf("invalid-weight", "a weight must be finite and not negative, got %s", v)
	}
	return weight, nil
}

// pick returns the body of the option that plays, or next if none takes part.
func (r *Runner) pick(in *program.Instr, next int32) (int32, error) {
	options, mode := r.options, value.PickMode(in.A)
	r.options = options[:0]
	r.Spend(int(in.C) / entriesPerStep)
	if mode == value.PickPercent && len(options) > 0 {
		if err := r.shareOut(options, in.Alt()); err != nil {
			return next, err
		}
	}
	options = slices.DeleteFunc(options, func(o option) bool { return o.weight == 0 })
	if len(options) == 0 {
		return next, nil
	}
	if mode == value.PickRandom || mode == value.PickPercent {
		return r.drawOption(options).body, nil
	}

	record := record{r, program.Range{Start: in.B, End: in.B + in.C}, 0, in.Own()}
	chosen := record.choose(mode, options)
	if mode.Counts() {
		record.count(chosen.cell)
	} else {
		record.markLatest(chosen.cell, mode)
	}
	return chosen.body, nil
}

// shareOut gives the unweighted options what the others leave of 100.
func (r *Runner) shareOut(options []option, warn bool) error {
	var total, sharers float64
	for _, o := range options {
		if o.unweighted {
			sharers++
		} else {
			total += o.weight
		}
	}
	for i := range options {
		if options[i].unweighted {
			options[i].weight = max(100-total, 0) / sharers
		}
	}
	if sharers > 0 {
		total = max(total, 100)
	}
	if total == 0 {
		return value.Faultf("zero-weight-total", "the weights of this random choice total 0; give one option more")
	}
	if warn && math.Abs(total-100) > 0.5 {
		file, _, line := program.OriginAt(r.Story.Program, r.PC).Position()
		r.Story.Logger().Warn("the weights of a random choice do not total 100", "total", total, "file", file, "line", line)
	}
	return nil
}

func (r *Runner) drawOption(options []option) option {
	return options[r.Draw(uint64(len(options)-1), func(i uint64) float64 { return options[i].weight })]
}

// Draw is the one place where chance enters a story. It returns an outcome
// from 0 to last, both included: evenly, or by weights that are all above 0.
//
// It uses only the generator's raw output and exact steps, so that every
// platform and every Go release draws the same.
func (r *Runner) Draw(last uint64, weight func(outcome uint64) float64) uint64 {
	r.logUndo(0)
	if r.Driver != nil {
		return r.Driver.Draw(last)
	}
	raw := r.generator().Uint64()
	if weight == nil {
		if last == math.MaxUint64 {
			return raw
		}
		outcome, _ := bits.Mul64(raw, last+1)
		return outcome
	}
	var heaviest, total float64
	for outcome := range last + 1 {
		heaviest = max(heaviest, weight(outcome))
	}
	for outcome := range last + 1 {
		total += weight(outcome) / heaviest // scaled, so that the total is finite
	}
	left := float64(float64(raw>>11) / (1 << 53) * total) // the conversion keeps arm64 from fusing
	for outcome := range last {
		left -= weight(outcome) / heaviest
		if left < 0 {
			return outcome
		}
	}
	return last
}
