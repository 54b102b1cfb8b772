package pace

import "time"

const (
	// slice leaves most of a 60 Hz frame to the game.
	slice = 6 * time.Millisecond
	// Reading the clock is a call into JavaScript, so few ticks do.
	ticksPerLook = 256
)

// There is one thread, so these need no lock.
var (
	ticks   uint
	resumed time.Time
)

// turn lets one goroutine sleep at a time. Were two to, each one's sleep would
// end while the other worked, and the page would never run.
var turn = make(chan struct{}, 1)

// Tick marks a small step of work, such as a line, and now and then yields.
func Tick() {
	if ticks++; ticks%ticksPerLook == 0 {
		Yield()
	}
}

// Yield lets the page run if work has gone on for a slice. Only sleeping
// reaches the event loop: runtime.Gosched does not.
func Yield() {
	if time.Since(resumed) >= slice {
		turn <- struct{}{}
		time.Sleep(time.Millisecond)
		resumed = time.Now()
		<-turn
	}
}
