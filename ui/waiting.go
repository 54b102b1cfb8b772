package ui

import (
	"slices"

	"github.com/ebreplique/replique/ebreplique"
)

// waitingRoom holds the runners that the box will show after this one.
type waitingRoom struct {
	order    []*waiter
	byRunner map[*ebreplique.Runner]*waiter
}

type waiter struct {
	runner *ebreplique.Runner
	// setAside is what the box showed of the runner when it turned away, or nil if it has shown nothing yet.
	setAside *conversation
	// backlog holds the messages that the box must replay to catch up with the runner.
	backlog []ebreplique.Message
	// needsPlayer is false while the runner only waits for a command.
	needsPlayer bool
}

// join adds a runner at a place in the order.
func (w *waitingRoom) join(runner *ebreplique.Runner, at int) *waiter {
	if w.byRunner == nil {
		w.byRunner = map[*ebreplique.Runner]*waiter{}
	}
	joined := &waiter{runner: runner}
	w.byRunner[runner] = joined
	w.order = slices.Insert(w.order, at, joined)
	return joined
}

// take removes a runner, and returns it. One that was not waiting has nothing to replay.
func (w *waitingRoom) take(runner *ebreplique.Runner) waiter {
	taken := w.byRunner[runner]
	if taken == nil {
		return waiter{runner: runner}
	}
	delete(w.byRunner, runner)
	if at := slices.Index(w.order, taken); at == 0 {
		w.order[0] = nil
		w.order = w.order[1:]
	} else {
		w.order = slices.Delete(w.order, at, at+1)
	}
	return *taken
}

// knows reports whether a waiting runner's stop has been received.
func (w *waitingRoom) knows(token ebreplique.Token) bool {
	held := w.byRunner[token.Runner()]
	switch {
	case held == nil:
		return false
	case len(held.backlog) > 0:
		return held.backlog[len(held.backlog)-1].Token == token
	}
	return held.setAside != nil && held.setAside.token == token
}

// add keeps a message, and drops those that it makes needless.
func (w *waiter) add(m *ebreplique.Message, needsPlayer bool) {
	w.needsPlayer = w.needsPlayer || needsPlayer
	at := slices.IndexFunc(w.backlog, func(held ebreplique.Message) bool { return held.Token == m.Token && held.Kind == m.Kind })
	last, restages := len(w.backlog)-1, m.Kind == ebreplique.RestagedMessage
	switch {
	case at >= 0:
		// A reload or a new language sent this stop again. The player has not seen
		// it yet, so it keeps its first cause and takes only the new words.
		held := &w.backlog[at]
		held.Line, held.Group, held.Lines = m.Line, m.Group, m.Lines
	case restages && last >= 0 && w.backlog[last].Token == m.Token:
		w.backlog = slices.Insert(w.backlog, last, *m)
	case m.Kind == ebreplique.LineMessage && !m.Line.Append, restages && !isRewording(m.Cause), len(w.backlog) > mostOnStage:
		w.backlog = []ebreplique.Message{*m}
	default:
		w.backlog = append(w.backlog, *m)
	}
}
