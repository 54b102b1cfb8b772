package main

import (
	"time"

	"golang.org/x/sys/unix"
)

// cpuTime returns what a running process has used so far.
func cpuTime(pid int) time.Duration {
	var used unix.Timespec
	check(unix.ClockGettime(int32(^pid<<3|2), &used)) // the id that clock_getcpuclockid gives
	return time.Duration(used.Nano())
}
