package ebreplique

import (
	"math"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/state/save"
)

// What a rewind does about the commands that it crosses. Take
//
//	>> background(harbor)
//	Ida: Come in.
//	>> background(cellar)
//	Ida: Mind your head.
//
// If the handler changes registered state, putting that back is all it takes.
// If not, a rewind from the last line issues background(harbor) again.

// latestCalls holds the latest call of each repeatable handler, the oldest first. It never changes.
type latestCalls []*issued

type issued struct {
	dialogue.Command
	// by is nil for a call from before a load.
	by *Runner
}

func (l *latestCalls) all() []*issued {
	if l == nil {
		return nil
	}
	return *l
}

func (l *latestCalls) record() (saved []save.Command) {
	for _, call := range l.all() {
		command := save.Command{Name: save.TextOf(call.Name)}
		for _, arg := range call.Args {
			command.Args = append(command.Args, save.Value{Value: value.Value(arg)})
		}
		saved = append(saved, command)
	}
	return saved
}

func savedCalls(saved []save.Command) *latestCalls {
	var calls latestCalls
	for _, command := range saved {
		call := &issued{Command: dialogue.Command{Name: command.Name.String()}}
		for _, arg := range command.Args {
			call.Args = append(call.Args, Value(arg.Value))
		}
		calls = append(calls, call)
	}
	return &calls
}

// handlerOf returns the handler that would take a command, or nil.
func (p *Plugin) handlerOf(command *dialogue.Command) *handler {
	if c := p.commands[command.Name]; c != nil {
		h, _ := c.handlerFor(command.Args)
		return h
	}
	return nil
}

// handleRewindably is handle in a game that rewinds.
func (r *Runner) handleRewindably(call Call, command dialogue.Command) (Flow, *Error) {
	p, s := r.plugin, &r.plugin.state
	h := p.handlerOf(&command)
	repeats := h != nil && h.repeats
	othersRewind := len(s.rewinders) > 1 || !s.rewinders[r]
	if !repeats && !othersRewind {
		return p.handle(call, &command)
	}
	s.changed()
	flow, failure := p.handle(call, &command)
	switch {
	case s.changed():
		r.changedState(h)
	case repeats && failure == nil:
		calls := append(make(latestCalls, 0, len(s.latest.all())+1), s.latest.all()...)
		calls = slices.DeleteFunc(calls, func(old *issued) bool { return old.Name == command.Name && p.handlerOf(&old.Command) == h })
		s.latest = new(append(calls, &issued{command, r}))
	}
	return flow, failure
}

// changedState notes that a handler has changed registered state. No other
// runner may be rewound across that, since it would take back what this one gave.
func (r *Runner) changedState(h *handler) {
	if h != nil {
		h.repeats = false
	}
	for other := range r.plugin.state.rewinders {
		if other != r && other.inner != nil {
			other.inner.DropHistory()
		}
	}
}

// repeatCalls has the next update issue again each of the calls of an earlier
// time that the runner has since replaced with one of its own.
func (r *Runner) repeatCalls(then *latestCalls) {
	p := r.plugin
	if p.state.latest == then {
		return
	}
	var kept, again latestCalls
	replaced := map[*handler]bool{}
	for _, call := range p.state.latest.all() {
		if call.by == r && !slices.Contains(then.all(), call) {
			replaced[p.handlerOf(&call.Command)] = true
		} else {
			kept = append(kept, call)
		}
	}
	for _, call := range then.all() {
		if h := p.handlerOf(&call.Command); h != nil && h.repeats && replaced[h] {
			again = append(again, call)
		}
	}
	p.state.latest = new(append(kept, again...))
	load := p.loads.applied
	for _, call := range again {
		p.announce(func() {
			if load == p.loads.applied {
				r.repeat(call.Command)
			}
		})
	}
}

// repeatedStop is the serial in the token of a call that a rewind issues again. Its handler may answer that, to no effect.
const repeatedStop = math.MaxUint64

// repeat issues a command that nothing waits for.
func (r *Runner) repeat(command dialogue.Command) {
	p := r.plugin
	command.Await = false
	envelope := Envelope{Runner: r, Token: Token{r, repeatedStop}, Cause: Rewound}
	*post(&p.queues, CommandMessage, &p.queues.commands) = Command{envelope, command}
	p.stepping = r
	if _, failure := p.handle(Call{Envelope: envelope, Skipping: true}, &command); failure != nil {
		p.report(r, failure, false)
	}
	p.endStep()
}
