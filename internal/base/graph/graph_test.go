package graph

import (
	"math/rand/v2"
	"testing"
)

func TestComponentsAgreeWithReachability(t *testing.T) {
	const count = 9
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var edges [count][]int32
		var reaches [count][count]bool
		for range random.IntN(2 * count) {
			from, to := random.IntN(count), random.Int32N(count)
			edges[from] = append(edges[from], to)
			reaches[from][to] = true
		}
		for via := range count {
			reaches[via][via] = true
			for from := range count {
				for to := range count {
					reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
				}
			}
		}
		got := Components(count, func(from int32, list []int32) []int32 { return append(list, edges[from]...) })
		for a := range count {
			for b := range count {
				if (got[a] == got[b]) != (reaches[a][b] && reaches[b][a]) || reaches[a][b] && got[b] > got[a] {
					t.Fatalf("%v gives %v, which is wrong for %d and %d", edges, got, a, b)
				}
			}
		}
	}
}
