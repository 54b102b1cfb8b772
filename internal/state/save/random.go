package save

import (
	"encoding/binary"
	"math/rand/v2"
)

// NewRandom returns the generator of a seed or, for nil, one that differs on each run.
func NewRandom(seed *uint64) (random rand.PCG) {
	if seed == nil {
		random.Seed(rand.Uint64(), rand.Uint64())
	} else {
		// Odd multipliers spread seeds such as 1, 2 and 3 over the whole state.
		random.Seed(*seed*0x9e3779b97f4a7c15+1, ^*seed*0xbf58476d1ce4e5b9)
	}
	return random
}

// RandomOf undoes [RandomState].
func RandomOf(state []byte) rand.PCG {
	return *rand.NewPCG(binary.BigEndian.Uint64(state), binary.BigEndian.Uint64(state[8:]))
}

// RandomState returns a generator as a save holds it.
func RandomState(random *rand.PCG) []byte {
	data, _ := random.MarshalBinary() // it cannot fail
	return data[len(data)-randomSize:]
}
