package ui

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
)

// Show turns the box to a runner now, whatever the filter says. The one that it
// showed comes back afterwards, as the player left it.
func (b *Box) Show(runner *ebreplique.Runner) {
	b.feed.pass(b)
	if runner == b.runner || runner == nil || !runner.Running() {
		return
	}
	b.turnTo(runner)
	if message, ok := runner.Current(); ok && message.Token != b.token {
		for _, m := range withStaged(message) {
			b.stageMessage(&m)
		}
	}
}

// follow reads the plugin's new messages. It turns to another runner if this one has ended, or is busy or suspended and the other is not.
func (b *Box) follow() {
	b.feed.pass(b)
	if b.runner != nil && !b.runner.Running() {
		b.runner = nil
	}
	for b.runner == nil && len(b.waiting.order) > 0 {
		if next := b.waiting.order[0].runner; next.Running() {
			b.turnTo(next)
		} else {
			b.waiting.take(next)
		}
	}
	if b.runner == nil || !b.token.Valid() {
		b.waitsFor = forNothing
	}
	b.lay()
	if b.isBusy() || b.isSuspended() {
		if at := slices.IndexFunc(b.waiting.order, func(w *waiter) bool { return w.needsPlayer && !w.runner.Suspended() }); at >= 0 {
			b.turnTo(b.waiting.order[at].runner)
		}
	}
}

// isBusy reports whether the runner waits for a command, and the player has seen all its text.
func (b *Box) isBusy() bool {
	return b.waitsFor == forCommand && b.promptOf(b.runner) == nil && (b.hiddenByCommand() || b.stage.onLastPage() && !b.stage.typing())
}

// turnTo sets the present conversation aside, and shows a runner's.
func (b *Box) turnTo(runner *ebreplique.Runner) {
	next, events := b.waiting.take(runner), b.stage.events
	if b.runner != nil {
		b.lay()
		left := b.conversation
		left.gaveWay = b.isBusy()
		held := b.waiting.join(b.runner, 0)
		held.setAside, held.needsPlayer = &left, !left.gaveWay
	}
	if next.setAside != nil {
		b.conversation = *next.setAside
	} else {
		b.conversation = newConversation(runner)
	}
	b.stage.events = events // Markers that were passed are still to be delivered.
	b.menu.age = 0
	b.skipLocked = false
	b.forgetLayout()
	b.gestures.forget()
	for _, message := range next.backlog {
		b.stageMessage(&message)
	}
	if !b.showsPanel() {
		b.panelFader = fader{} // Fading out would give a glimpse of this runner's old text.
	}
}

func (b *Box) knows(token ebreplique.Token) bool { return token == b.token || b.waiting.knows(token) }

func (b *Box) receive(m ebreplique.Message) {
	held := b.waiting.byRunner[m.Runner]
	needsPlayer := isForPlayer(&m) || m.Kind == ebreplique.CommandMessage && b.promptOf(m.Runner) != nil
	switch {
	case m.Runner == b.runner:
		b.stageMessage(&m)
	case m.Kind == ebreplique.FinishedMessage:
		b.waiting.take(m.Runner)
	case held != nil && changesStage(&m):
		held.add(&m, needsPlayer)
	case held == nil && needsPlayer:
		b.admit(&m)
	}
}

// admit takes in a runner that has begun to speak, if the box is to show it.
// After a load, the runners that the box had come first, in the order that it had them.
func (b *Box) admit(m *ebreplique.Message) {
	at, rank := len(b.waiting.order), slices.Index(b.savedOrder, m.Runner.Key())
	if m.Cause == dialogue.Loaded && rank >= 0 {
		at = 0
		for at < len(b.waiting.order) && slices.Contains(b.savedOrder[:rank], b.waiting.order[at].runner.Key()) {
			at++
		}
	} else if b.options.Filter != nil && !b.options.Filter(m.Runner) {
		return
	}
	b.waiting.join(m.Runner, at).add(m, true)
	if b.runner == nil && len(b.waiting.order) == 1 && m.Cause != dialogue.Loaded {
		b.turnTo(m.Runner)
	}
}

// changesStage reports whether the box would show or wait for something else after a message.
func changesStage(m *ebreplique.Message) bool {
	return isForPlayer(m) || m.Kind == ebreplique.ClearMessage || m.Kind == ebreplique.RestagedMessage ||
		m.Kind == ebreplique.CommandMessage && m.Token.Valid()
}
