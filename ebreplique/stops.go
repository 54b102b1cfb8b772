package ebreplique

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// phase says what the plugin has still to do about a runner's stop.
type phase uint8

const (
	// atNothing is no stop: the runner is idle, stepping, or waits to be shown again.
	atNothing phase = iota
	// atAnswer waits for the token.
	atAnswer
	// atHandler is a command whose handler has not run, and inHandler one whose handler is running.
	atHandler
	inHandler
	// atExit is a stop that is over. The runner goes on at its next turn.
	atExit
)

// stop is what the plugin keeps about where a runner stands.
type stop struct {
	// serial numbers the stop, for its token. cancelled is the number of the
	// last stop that the game cut short, by a Stop, a load or a rewind.
	serial, cancelled uint64
	phase             phase
	cause             Cause
	// refreshing is the serial of the stop whose refresh waits.
	refreshing uint64
	// answered says that a command was advanced from inside its own handler.
	answered bool
	// result is the answer to a command that wants one, until the script takes it.
	result Value
	// queued says that the runner is in plugin.turns.
	queued           bool
	onCancel, onSkip []func()
}

// budget is what a runner has done in the update of one tick.
type budget struct {
	tick         int64
	turns, steps int
}

// spent reports whether the runner has done as much as one update allows.
func (r *Runner) spent() bool {
	return r.tick == r.plugin.tick && (r.turns >= maxTurns || r.steps >= maxSteps)
}

// Token returns the token that the runner waits for, or the zero Token.
func (r *Runner) Token() Token {
	if r.phase == atAnswer || r.phase == inHandler {
		return Token{r, r.serial}
	}
	return Token{}
}

// Current returns the line, choices, pause or command that the runner waits
// at, and whether there is one, so that a box that opens late misses nothing.
// It builds the message anew: to notice a change, compare [Runner.Token].
func (r *Runner) Current() (Message, bool) {
	m := Message{Envelope: Envelope{r, r.Token(), r.cause}}
	if m.Token.runner == nil {
		return Message{}, false
	}
	switch r.core.State() {
	case runner.AtLine:
		m.Kind, m.Line = LineMessage, r.core.Line()
	case runner.AtChoices:
		m.Kind, m.Group = ChoicesMessage, r.core.Choices()
	case runner.AtPause:
		m.Kind, m.Pause = PauseMessage, r.core.Pause()
	default:
		m.Kind, m.Command = CommandMessage, r.core.Command()
	}
	return m, true
}

// Staged returns the lines from before the current stop that are still on the
// stage, the oldest first: the question above choices, or the earlier parts of
// a line that appends. They are in today's wording and language.
func (r *Runner) Staged() []dialogue.Line {
	if r.core == nil {
		return nil
	}
	return r.core.Staged()
}

// restage posts what is on the stage, unless the stop replaces it.
func (r *Runner) restage(cause Cause) {
	if r.core.Running() && (r.core.State() != runner.AtLine || r.core.Line().Append) {
		q := &r.plugin.queues
		*post(q, RestagedMessage, &q.restaged) = Restaged{Envelope{r, Token{r, r.serial}, cause}, r.core.Staged()}
	}
}

func (r *Runner) envelope() Envelope { return Envelope{r, Token{r, r.serial}, r.cause} }

// moved posts the stop, or the error, that a start or an answer has led to, and ends the step.
func (r *Runner) moved(err error) {
	if r.tick != r.plugin.tick {
		r.budget = budget{tick: r.plugin.tick}
	}
	switch {
	case !r.playing: // a callback has stopped it
	case err != nil:
		r.fail(err)
	default:
		r.leave()
		r.arrive(Played)
	}
	if err == nil || coded(err).Line > 0 { // a refused start takes no step
		r.steps += r.core.Steps() + 1
	}
	r.plugin.endStep()
}

// leave makes the stop's token invalid, and cancels its timer.
func (r *Runner) leave() {
	r.serial++
	r.phase = atNothing
	if r.timeLeft() > 0 {
		r.stopTimer()
	}
	if r.onCancel != nil || r.onSkip != nil {
		r.onCancel, r.onSkip = nil, nil
	}
}

// goOn marks the stop as over.
func (r *Runner) goOn() {
	r.leave()
	r.phase = atExit
}

// arrive posts the stop that the core stands at, and decides what it waits for.
func (r *Runner) arrive(cause Cause) {
	r.cause = cause
	if r.plugin.stopObservers != nil {
		r.tellObservers()
	}
	switch state := r.core.State(); {
	case state == runner.AtCommand:
		r.phase = atHandler
		r.turns++
	case state < runner.Stepping:
		r.finish(Completed)
	case r.skipping && (state == runner.AtLine || state == runner.AtPause):
		r.phase, r.dropped = atExit, r.dropped || state == runner.AtLine
	default:
		if r.skipping && state == runner.AtChoices {
			r.clearDropped(cause)
		}
		seconds, waits := r.show()
		if !waits {
			r.goOn()
			r.turns++
			return
		}
		r.phase, r.skipping = atAnswer, false
		if seconds > 0 {
			r.startTimer(seconds)
		}
	}
}

// clearDropped empties the stage where a fast-forward ends, if it has dropped a
// line. What is still there is not the question that the player is to answer.
func (r *Runner) clearDropped(cause Cause) {
	if q := &r.plugin.queues; r.dropped {
		*post(q, ClearMessage, &q.clears) = Clear{Envelope{Runner: r, Cause: cause}, dialogue.StageDialog}
	}
}

// advance moves the core on, with the answer to its command if it has been given one.
func (r *Runner) advance() error {
	if !r.result.IsSet() {
		return r.core.Advance()
	}
	result := r.result
	r.result = Value{}
	return r.core.Answer(result)
}

// show posts the core's line, choices, pause or clear. It returns any time
// limit, and whether the stop waits for an answer.
func (r *Runner) show() (seconds float64, waits bool) {
	q := &r.plugin.queues
	switch r.core.State() {
	case runner.AtLine:
		m := post(q, LineMessage, &q.lines)
		m.Envelope, m.Line = r.envelope(), r.core.Line()
		return 0, !m.NoWait
	case runner.AtChoices:
		m := post(q, ChoicesMessage, &q.choices)
		m.Envelope, m.Group = r.envelope(), r.core.Choices()
		return m.Seconds, true
	case runner.AtPause:
		m := post(q, PauseMessage, &q.pauses)
		m.Envelope, m.Pause = r.envelope(), r.core.Pause()
		return m.Seconds, true
	case runner.AtClear:
		*post(q, ClearMessage, &q.clears) = Clear{r.envelope(), r.core.Cleared()}
	}
	return 0, false
}

// queueTurn lists a runner that needs no answer to go on.
func (r *Runner) queueTurn() {
	if !r.queued && (r.phase == atHandler || r.phase == atExit) {
		r.queued = true
		r.plugin.turns.push(r)
	}
}

// takeTurn runs commands and goes on until the runner waits or must yield. It
// reports whether it did anything.
func (r *Runner) takeTurn() (progressed bool) {
	p := r.plugin
	r.queued = false
	for ; !p.paused && !r.suspended; progressed = true {
		if r.phase == atHandler {
			r.runCommand()
			continue
		}
		if r.phase != atExit || r.spent() {
			break
		}
		r.phase, p.stepping = atNothing, r
		r.moved(r.advance())
	}
	r.queueTurn()
	return progressed
}

func (r *Runner) fail(err error) {
	r.leave()
	r.plugin.report(r, err, true)
	r.cause = Played
	r.finish(Failed)
}

func (r *Runner) finish(ending Ending) {
	r.playing, r.skipping, r.suspended = false, false, false
	r.postEnd(ending, r.cause)
}

func (r *Runner) postEnd(ending Ending, cause Cause) {
	q := &r.plugin.queues
	*post(q, FinishedMessage, &q.finished) = Finished{Envelope{Runner: r, Cause: cause}, ending}
}

// abandon leaves the stop with no answer, and tells a command that was waited for.
func (r *Runner) abandon() {
	r.tell(r.onCancel)
	r.cancelled, r.skipping = r.serial, false
	r.result = Value{}
	r.leave()
}

// tell queues a command's OnCancel or OnSkip callbacks, which run when the step ends.
func (r *Runner) tell(callbacks []func()) {
	for _, callback := range callbacks {
		r.plugin.chores.push(callback)
	}
}

// interrupt ends the dialogue from outside it.
func (r *Runner) interrupt(ending Ending, cause Cause) {
	if r.core != nil {
		r.core.Stop()
	}
	r.abandon()
	r.playing, r.suspended = false, false
	r.plugin.announce(func() { r.postEnd(ending, cause) })
}

// showAgain makes the plugin follow a core that something other than play has
// changed: a load, a reload, a rewind or a new language. Call it between steps
// (see [Plugin.afterStep]); the message comes with the next update that is not paused.
//
// With keepToken the stop is the same one, so its token, its timer and a
// command's wait all stay, and only a line or a group is posted again. Without
// it, whatever was waited for is cancelled and the core's stop is taken as new:
// a command there is issued, and a dialogue that is over is told to have stopped.
func (r *Runner) showAgain(cause Cause, keepToken bool) {
	switch {
	case r.core == nil:
	case !r.core.Running():
		if r.playing {
			r.interrupt(Stopped, cause)
		}
	case keepToken && r.playing:
		token, state := r.Token(), r.core.State()
		r.plugin.announce(func() {
			r.restage(cause)
			if token.Valid() && (state == runner.AtLine || state == runner.AtChoices) {
				r.cause = cause
				r.show()
			}
		})
	default:
		r.abandon()
		r.playing = true
		serial := r.serial
		r.plugin.announce(func() {
			if r.serial == serial {
				r.unseen = false
				r.restage(cause)
				r.arrive(cause)
				r.queueTurn()
			}
		})
	}
}
