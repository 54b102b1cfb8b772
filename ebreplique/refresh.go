package ebreplique

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// Refresh asks the next update to evaluate the runner's group of choices afresh,
// as when the player's gold has changed. Its random draws stay as they were. If
// it then reads differently, it comes again with a fresh token and the cause
// [Refreshed]. If no choice is left, play goes on to its `[else]`, or fails.
//
// At any other stop it does nothing. A pick in the same tick comes first.
func (r *Runner) Refresh() {
	if r.phase == atAnswer && r.core.State() == runner.AtChoices && r.refreshing != r.serial {
		r.refreshing = r.serial
		r.plugin.refreshes.push(r.Token())
	}
}

// serveRefresh reports whether the request is done with.
func (p *Plugin) serveRefresh(token Token) bool {
	r := token.runner
	switch {
	case !token.Valid():
		return true
	case r.suspended:
		p.refreshes.push(token)
		return false
	}
	before := r.core.Choices()
	r.refreshing = 0
	r.phase, p.stepping = atNothing, r
	err := r.core.Refresh()
	if r.core.Refreshed() && sameGroup(before, r.core.Choices()) {
		r.phase = atAnswer
		p.endStep()
	} else if !r.showIfRefreshed() {
		r.moved(err)
		r.queueTurn()
	}
	return true
}

// showIfRefreshed posts the group and ends the step, if that has only evaluated
// the group afresh. The player gains no time by it.
func (r *Runner) showIfRefreshed() bool {
	if !r.core.Refreshed() {
		return false
	}
	left := r.timeLeft()
	r.abandon()
	r.restage(Refreshed)
	r.arrive(Refreshed)
	if left > 0 && r.timeLeft() > left {
		r.setTimer(left)
	}
	r.plugin.endStep()
	return true
}

func sameGroup(a, b dialogue.Group) bool {
	return a.Shuffle == b.Shuffle && a.Seconds == b.Seconds && slices.EqualFunc(a.Choices, b.Choices, sameChoice)
}
