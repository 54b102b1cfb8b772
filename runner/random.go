package runner

import (
	"math"
	"math/bits"
)

// draw is the one place where chance enters a story. It returns an outcome
// from 0 to last, both included: evenly, or by weights that are all above 0.
//
// It uses only the generator's raw output and exact steps, so that every
// platform and every Go release draws the same.
func (r *Runner) draw(last uint64, weight func(outcome uint64) float64) uint64 {
	r.leaveTrail(0)
	if driver := r.records.driver; driver != nil {
		return driver.Draw(last)
	}
	raw := r.random.Uint64()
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
		if left -= weight(outcome) / heaviest; left < 0 {
			return outcome
		}
	}
	return last
}
