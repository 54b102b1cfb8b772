package pace

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each does a large step of work for each index below count, on all processors, and waits for them.
func Each(count int, work func(index int)) {
	var taken atomic.Int64
	takeTurns := func() {
		for i := taken.Add(1) - 1; i < int64(count); i = taken.Add(1) - 1 {
			Yield()
			work(int(i))
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		workers.Go(takeTurns)
	}
	takeTurns()
	workers.Wait()
}
