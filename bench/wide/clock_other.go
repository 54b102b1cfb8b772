//go:build !linux

package main

import "time"

var began = time.Now()

// cpuTime is the wall clock's here, so it needs a quiet machine.
func cpuTime(int) time.Duration { return time.Since(began) }
