package ebreplique

import (
	"container/heap"
	"math"

	"github.com/ebreplique/replique/runner"
)

// timer is a runner's timed pause or time limit.
type timer struct {
	// due is the tick at which the time is up, or 0 for no timer.
	due  int64
	slot int
	// seconds is the whole of its time.
	seconds float64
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

func (r *Runner) startTimer(seconds float64) {
	p := r.plugin
	ticks := math.Round(seconds * float64(p.options.TicksPerSecond))
	r.due, r.seconds = p.tick+int64(min(max(ticks, 1), 1<<53)), seconds
	heap.Push(&p.timers, r)
}

func (r *Runner) stopTimer() {
	if r.due != 0 {
		heap.Remove(&r.plugin.timers, r.slot)
		r.due = 0
	}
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
	if r.due != 0 && r.core.State() == runner.AtChoices {
		r.stopTimer()
		r.startTimer(r.seconds)
	}
}

// SecondsLeft returns the game time that remains of a timed pause or of a time
// limit on choices, and whether the runner waits at one.
func (r *Runner) SecondsLeft() (float64, bool) {
	if r.due == 0 {
		return 0, false
	}
	p := r.plugin
	return float64(max(r.due-p.tick, 0)) / float64(p.options.TicksPerSecond), true
}
