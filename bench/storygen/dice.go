package storygen

import (
	"math/bits"
	"math/rand/v2"
)

// DrawSeed is the seed that a runner needs to give a story's transcript.
const DrawSeed = 0

// Dice draws for the transcript and for Lua what a runner with [DrawSeed] draws.
// It can, because a seed gives the same draws in every release.
type Dice struct{ source rand.PCG }

// Reset goes back to the first draw. The two numbers are the state that a runner makes of its seed.
func (d *Dice) Reset() { d.source.Seed(1, 0x40a7b892e31b1a47) }

// Between returns an int from low to high, both included.
func (d *Dice) Between(low, high int) int {
	outcome, _ := bits.Mul64(d.source.Uint64(), uint64(high-low+1))
	return low + int(outcome)
}
