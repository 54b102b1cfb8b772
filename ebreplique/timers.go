package ebreplique

import (
	"container/heap"
	"math"

	"github.com/ebreplique/replique/internal/base/tickrate"
	"github.com/ebreplique/replique/runner"
)

// flicks measures game time. A tick at any usual rate is a whole number of them.
type flicks int64

const second flicks = 705_600_000

// timer is a runner's timed pause or time limit.
type timer struct {
	// due is the time on the plugin's clock at which it is up, or 0 unless it runs.
	due  flicks
	slot int
	// length is the whole of its time, and held what is left of that while the runner is suspended.
	length, held flicks
}

// timers is a heap of the runners that have a timer, soonest first.
type timers []*Runner

func (t timers) Len() int           { return len(t) }
func (t timers) Less(i, j int) bool { return t[i].due < t[j].due }

func (t timers) Swap(i, j int) {
	t[i], t[j] = t[j], t[i]
	t[i].slot, t[j].slot = i, j
}

func (t *timers) Push(item any) {
	r := item.(*Runner)
	r.slot = len(*t)
	*t = append(*t, r)
}

func (t *timers) Pop() any {
	last := len(*t) - 1
	r := (*t)[last]
	(*t)[last], *t = nil, (*t)[:last]
	return r
}

// tickLength returns the game time that an update stands for.
func (p *Plugin) tickLength() flicks {
	switch {
	case p.options.TicksPerSecond > 0:
		return max(second/flicks(p.options.TicksPerSecond), 1)
	case tickrate.Seconds != nil:
		return max(flicks(math.Round(tickrate.Seconds()*float64(second))), 1)
	}
	return second / 60
}

// startTimer rounds the time to whole ticks, of which it takes at least one.
func (r *Runner) startTimer(seconds float64) {
	const forever = 1 << 60
	step := float64(r.plugin.tickLength())
	ticks := max(math.Round(seconds*float64(second)/step), 1)
	r.length = flicks(min(ticks*step, forever))
	r.setTimer(r.length)
}

// setTimer leaves the runner this much time, which runs unless it is suspended. With 0 it has no timer.
func (r *Runner) setTimer(left flicks) {
	r.stopTimer()
	if r.suspended {
		r.held = left
	} else if left > 0 {
		r.due = r.plugin.clock + left
		heap.Push(&r.plugin.timers, r)
	}
}

func (r *Runner) stopTimer() {
	r.held = 0
	if r.due != 0 {
		heap.Remove(&r.plugin.timers, r.slot)
		r.due = 0
	}
}

// timeLeft is 0 only if the runner has no timer.
func (r *Runner) timeLeft() flicks {
	if r.due == 0 {
		return r.held
	}
	return max(r.due-r.plugin.clock, 1)
}

func (r *Runner) timeUp() {
	r.stopTimer()
	if r.core.State() == runner.AtChoices {
		r.answer(answer{kind: selecting, index: r.core.Choices().Default})
	} else {
		r.answer(answer{kind: advancing})
	}
}

// RestartTimer gives choices the whole of their time limit again. A box calls
// it each tick until it shows them. At any other stop it does nothing.
func (r *Runner) RestartTimer() {
	if r.timeLeft() > 0 && r.core.State() == runner.AtChoices {
		r.setTimer(r.length)
	}
}

// SecondsLeft returns the game time that remains of a timed pause or of a time
// limit on choices, and whether the runner waits at one.
func (r *Runner) SecondsLeft() (float64, bool) {
	left := r.timeLeft()
	return float64(left) / float64(second), left > 0
}

// SetSuspended holds one dialogue where it is, as for a fight, or lets it go on.
// Other runners play meanwhile. Its timer stands still, and its start and
// answers are kept until it goes on. From a callback, it is held when the step ends.
//
// A suspension ends with its dialogue and with a load, and is not saved. Call it after
// [Plugin.Load], even one that is pending, to hold the loaded dialogue. An idle runner ignores it.
func (r *Runner) SetSuspended(suspended bool) {
	left := r.timeLeft()
	r.suspended, r.suspendAfter = suspended && r.Running(), 0
	if suspended && r.plugin.LoadPending() {
		r.suspendAfter = r.plugin.loads.asked
	}
	r.setTimer(left)
}

// Suspended reports whether the runner is suspended.
func (r *Runner) Suspended() bool { return r.suspended }
