package ebreplique

import (
	"fmt"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// What one update may do before the rest waits for the next, so that no script
// and no callback holds up a frame for ever.
const (
	// maxTurns bounds a runner's stops that go on by themselves, and maxSteps its steps.
	maxTurns = 1000
	maxSteps = 100_000
	// maxRounds bounds requests that callbacks make in answer to one another.
	maxRounds = 1000
)

// schedule is the work that waits for an update. Nothing in it grows with the
// runners that wait for the player.
//
// A step is one move of a runner to its next stop, or one call of a command's
// handler. The game's callbacks run inside steps. A runner's turn is the steps
// that it takes with no answer from the game.
type schedule struct {
	// chores run when the current step ends, even in a paused update.
	chores fifo[func()]
	// notices post the messages of what happened outside an update, or in a paused one.
	notices fifo[func()]
	starts  fifo[start]
	answers fifo[answer]
	// refreshes holds the token of each group to evaluate afresh.
	refreshes fifo[Token]
	// turns holds the runners at a command, or at a stop that goes on by itself.
	turns  fifo[*Runner]
	timers timers
	// clock runs only while there are timers.
	clock flicks

	// updates counts them all, and tick those that were not paused.
	updates, tick    int64
	paused, updating bool
	// stepping is the runner whose script or command has called the game, and
	// stepped the one whose step the running chores follow.
	stepping, stepped *Runner
}

// Update moves the dialogues on. Call it once a tick, after the game's logic.
//
// It empties the queues, then serves in turn: the ends of stopped dialogues,
// starts, answers, refreshes, timers that are up, and commands. What callbacks ask for
// meanwhile is served in that order again, in the same update.
//
// If a callback panics and the game recovers, the plugin stays usable: a
// command is skipped, and a function or a feature ends its dialogue.
func (p *Plugin) Update() {
	if p.updating {
		panic("ebreplique: Update was called from a callback")
	}
	p.updating = true
	defer p.endUpdate()
	if p.marks != nil {
		p.markPassed()
	}
	p.queues.reset()
	p.updates++
	if !p.paused {
		p.tick++
		if len(p.timers) > 0 {
			p.clock += p.tickLength()
		}
	}
	if p.putOff.project != nil {
		p.retryReload()
	}
	p.poll()
	for range maxRounds {
		p.endStep()
		if p.paused || !p.serveRound() {
			return
		}
	}
}

// Updates counts the calls of [Plugin.Update], so that a reader of the queues
// can tell whether it has read them already, or has missed some.
func (p *Plugin) Updates() int64 { return p.updates }

// serveRound serves what was asked for before it began, and reports whether
// another round may find more to do.
func (p *Plugin) serveRound() bool {
	served := false
	notices, starts, answers := p.notices.len(), p.starts.len(), p.answers.len()
	if p.result == nil {
		starts, answers = 0, 0 // they wait for the project
	} else if p.story != nil && p.LanguagePending() {
		starts = 0
	}
	for ; notices > 0 && !p.paused; notices-- {
		p.notices.pop()()
		served = true
	}
	for ; starts > 0 && !p.paused; starts-- {
		served = p.serveStart(p.starts.pop()) || served
	}
	for ; answers > 0 && !p.paused; answers-- {
		served = p.serveAnswer(p.answers.pop()) || served
	}
	for refreshes := p.refreshes.len(); refreshes > 0 && !p.paused; refreshes-- {
		served = p.serveRefresh(p.refreshes.pop()) || served
	}
	for len(p.timers) > 0 && p.timers[0].due <= p.clock && !p.paused {
		p.timers[0].timeUp()
		served = true
	}
	for turns := p.turns.len(); turns > 0 && !p.paused; turns-- {
		served = p.turns.pop().takeTurn() || served
	}
	return p.chores.len() > 0 || served && p.notices.len()+p.starts.len()+p.answers.len()+p.refreshes.len()+p.turns.len() > 0
}

// endUpdate is deferred, so it also runs when a callback panics. Then the command
// of that callback is skipped or, if a script was in mid-move, its dialogue fails.
func (p *Plugin) endUpdate() {
	if p.stepped != nil {
		p.stepped.queueTurn()
	}
	r := p.stepping
	p.updating, p.stepping, p.stepped = false, nil, nil
	if r == nil {
		return
	}
	failure := &Error{Code: dialogue.CodeCallbackPanicked, Message: "a callback of the game panicked", File: r.file}
	switch {
	case r.phase == inHandler:
		command := r.core.Command()
		failure.Message = fmt.Sprintf("`%s` was skipped: its handler panicked", command.Name)
		failure.File, _, failure.Line = command.Position()
		p.announce(func() { p.report(r, failure, false) })
		r.goOn()
		r.queueTurn()
	case r.core.State() == runner.Stepping:
		p.announce(func() { p.report(r, failure, true) })
		r.interrupt(Failed, Played)
	}
}

// SetPaused pauses or resumes every dialogue, as for a menu. A paused update
// leaves the queues empty and the timers still. Starts and answers are kept
// until the pause ends. From a callback, the pause begins when the step ends.
func (p *Plugin) SetPaused(paused bool) { p.paused = paused }

// Paused reports whether the plugin is paused.
func (p *Plugin) Paused() bool { return p.paused }

// afterStep does work at once or, from a callback, when the current step ends
// and no script is in the middle of a statement.
func (p *Plugin) afterStep(work func()) {
	if p.stepping == nil {
		work()
		return
	}
	p.chores.push(work)
}

// announce has the next update, or the next round of this one, post a message.
func (p *Plugin) announce(notice func()) { p.notices.push(notice) }

// endStep does the chores that are waiting. Those that they add wait for the next step or round.
func (p *Plugin) endStep() {
	if p.chores.count > 0 {
		p.doChores()
	}
	p.stepping = nil
}

func (p *Plugin) doChores() {
	p.stepping, p.stepped = nil, p.stepping
	for n := p.chores.len(); n > 0; n-- {
		p.chores.pop()()
	}
	p.stepped = nil
}
