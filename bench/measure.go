package main

import (
	"cmp"
	"runtime"
	"slices"
	"time"
)

const (
	rounds    = 15
	roundTime = 120 * time.Millisecond
)

// A job does some work, and returns how many units of it that was.
type job func() int

// race times two jobs in turn, and returns their nanoseconds per unit in the
// round of median ratio, so that a machine that changes speed slows both.
// Each is set up afresh for a round, so that neither pays for collecting the other's heap.
func race(ours, peer func() job) (float64, float64) {
	var times [rounds][2]float64
	for round := range times {
		for side, setUp := range [...]func() job{ours, peer} {
			run := setUp()
			runtime.GC()
			units, start := 0, time.Now()
			for time.Since(start) < roundTime {
				units += run()
			}
			times[round][side] = float64(time.Since(start)) / float64(units)
		}
	}
	return medianRound(times)
}

// medianRound returns the two sides' times in the round of median ratio.
func medianRound(times [rounds][2]float64) (ours, peer float64) {
	slices.SortFunc(times[:], func(a, b [2]float64) int { return cmp.Compare(a[1]/a[0], b[1]/b[0]) })
	return times[rounds/2][0], times[rounds/2][1]
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// heapKept returns the bytes that stay allocated for what load returns.
func heapKept[T any](load func() T) float64 {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only moves pooled buffers aside
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	var kept []float64
	for range 3 {
		before := live()
		loaded := load()
		kept = append(kept, live()-before)
		runtime.KeepAlive(loaded)
	}
	return median(kept)
}
