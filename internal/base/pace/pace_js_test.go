package pace

import (
	"sync"
	"syscall/js"
	"testing"
	"time"
)

func TestThePageRunsWhileTwoGoroutinesWork(t *testing.T) {
	turns := 0
	count := js.FuncOf(func(js.Value, []js.Value) any { turns++; return nil })
	defer js.Global().Call("clearInterval", js.Global().Call("setInterval", count, 1))
	const rounds = 30
	var workers sync.WaitGroup
	for range 2 {
		workers.Go(func() {
			for range rounds {
				for start := time.Now(); time.Since(start) < slice; {
					continue
				}
				Yield()
			}
		})
	}
	if workers.Wait(); turns < rounds/2 {
		t.Errorf("the page ran %d times in %d slices", turns, 2*rounds)
	}
}
