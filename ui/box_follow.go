package ui

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
)

// waitingRoom holds the runners that spoke while the box showed another. For each
// it keeps the messages that the box must replay to show that runner's text.
type waitingRoom struct {
	order    []*ebreplique.Runner
	backlogs map[*ebreplique.Runner][]ebreplique.Message
}

func (w *waitingRoom) add(m *ebreplique.Message) {
	backlog, known := w.backlogs[m.Runner]
	if !known {
		w.order = append(w.order, m.Runner)
	}
	at := slices.IndexFunc(backlog, func(held ebreplique.Message) bool { return held.Token == m.Token && held.Kind == m.Kind })
	last, restages := len(backlog)-1, m.Kind == ebreplique.RestagedMessage
	switch {
	case at >= 0:
		// A reload or a new language sent this stop again. The player has not seen
		// it yet, so it keeps its first cause and takes only the new words.
		backlog[at].Line, backlog[at].Group, backlog[at].Lines = m.Line, m.Group, m.Lines
	case restages && last >= 0 && backlog[last].Token == m.Token:
		backlog = slices.Insert(backlog, last, *m)
	case m.Kind == ebreplique.LineMessage && !m.Line.Append, restages && !isRewording(m.Cause), len(backlog) > mostOnStage:
		backlog = []ebreplique.Message{*m}
	default:
		backlog = append(backlog, *m)
	}
	if w.backlogs == nil {
		w.backlogs = map[*ebreplique.Runner][]ebreplique.Message{}
	}
	w.backlogs[m.Runner] = backlog
}

// take removes a runner, and returns its messages.
func (w *waitingRoom) take(runner *ebreplique.Runner) []ebreplique.Message {
	backlog, known := w.backlogs[runner]
	if !known {
		return nil
	}
	delete(w.backlogs, runner)
	if at := slices.Index(w.order, runner); at == 0 {
		w.order[0], w.order = nil, w.order[1:]
	} else {
		w.order = slices.Delete(w.order, at, at+1)
	}
	return backlog
}

// Show turns the box to a runner now, whatever the filter says. The one that it showed waits its turn.
func (b *Box) Show(runner *ebreplique.Runner) {
	b.feed.pass(b)
	if runner == b.runner || runner == nil || !runner.Running() {
		return
	}
	if b.runner != nil {
		if message, ok := b.runner.Current(); ok && !b.answered {
			if staged := stagedOf(&message); staged != nil {
				b.waiting.add(staged)
			}
			message.Cause = dialogue.Reloaded // so that it repeats no marker
			b.waiting.add(&message)
		}
	}
	b.adopt(runner)
	if message, ok := runner.Current(); ok && message.Token != b.token {
		if staged := stagedOf(&message); staged != nil {
			b.stageMessage(staged)
		}
		b.stageMessage(&message)
	}
}

// follow reads the plugin's new messages, and turns to the next runner if this one has ended.
func (b *Box) follow() {
	b.feed.pass(b)
	if b.runner != nil && !b.runner.Running() {
		b.runner = nil
	}
	for b.runner == nil && len(b.waiting.order) > 0 {
		if next := b.waiting.order[0]; next.Running() {
			b.adopt(next)
		} else {
			b.waiting.take(next)
		}
	}
	if b.runner == nil || !b.token.Valid() {
		b.waitsFor = forNothing
	}
}

func (b *Box) adopt(runner *ebreplique.Runner) {
	b.runner, b.token, b.waitsFor, b.skippable = runner, ebreplique.Token{}, forNothing, true
	b.stage.clear()
	b.history.staged = 0
	for _, message := range b.waiting.take(runner) {
		b.stageMessage(&message)
	}
}

func (b *Box) knows(token ebreplique.Token) bool {
	backlog := b.waiting.backlogs[token.Runner()]
	return token == b.token || len(backlog) > 0 && backlog[len(backlog)-1].Token == token
}

func (b *Box) receive(m ebreplique.Message) {
	if m.Cause == dialogue.Loaded && b.loadedAt != b.feed.read {
		b.loadedAt = b.feed.read
		b.history.keep(0) // The entries belong to the playthrough that the load replaced.
	}
	if m.Runner == b.runner {
		b.stageMessage(&m)
	} else {
		b.receiveOther(&m)
	}
}

func (b *Box) stageMessage(m *ebreplique.Message) {
	switch m.Kind {
	case ebreplique.RestagedMessage:
		b.restage(m)
	case ebreplique.LineMessage:
		b.showLine(m)
	case ebreplique.ChoicesMessage:
		b.showChoices(m)
	case ebreplique.PauseMessage:
		b.pause, b.stage.rested = m.Pause, 0
		b.await(m, forPause)
	case ebreplique.ClearMessage:
		if m.Stage&dialogue.StageDialog != 0 {
			b.stage.passMarkers()
			b.stage.clear()
			b.history.staged = 0
		}
	case ebreplique.FinishedMessage:
		if m.Ending == ebreplique.Completed {
			b.stage.passMarkers()
		}
		b.runner = nil
	case ebreplique.ErrorMessage:
		b.answered = b.answered && m.Token != b.token // A refused answer leaves the stop waiting.
	}
}

func (b *Box) receiveOther(m *ebreplique.Message) {
	_, waiting := b.waiting.backlogs[m.Runner]
	switch {
	case m.Kind == ebreplique.FinishedMessage:
		b.waiting.take(m.Runner)
	case waiting && (isForPlayer(m) || m.Kind == ebreplique.ClearMessage || m.Kind == ebreplique.RestagedMessage):
		b.waiting.add(m)
	case isForPlayer(m) && (b.options.Filter == nil || b.options.Filter(m.Runner)):
		b.waiting.add(m)
		if b.runner == nil && len(b.waiting.order) == 1 {
			b.adopt(m.Runner)
		}
	}
}

func (b *Box) await(m *ebreplique.Message, what need) {
	b.answered = b.answered && m.Token == b.token
	b.token, b.waitsFor = m.Token, what
	b.gestures.forget()
}

// restage shows again the lines that came before the runner's stop, such as the question above
// choices after a load. They have been played, so no marker, announcement or history entry repeats.
func (b *Box) restage(m *ebreplique.Message) {
	lines := b.stage.follow(m, b.waitsFor == forLine && m.Token == b.token, b.look)
	b.history.restage(lines, m.Cause, b.look)
	if !b.stage.isEmpty() {
		b.rightToLeft = b.stage.text.RightToLeft()
	}
}

// judgeRead looks the line up in the read marks. Line ids are worked out in the
// background, and asking for one early would stall the frame, so this may take a few calls.
func (b *Box) judgeRead() {
	if b.unjudged != (dialogue.Origin{}) && b.unjudged.IDReady() {
		b.readBefore = b.feed.talk.ReadMarks().Has(dialogue.Speech{Origin: b.unjudged})
		b.unjudged = dialogue.Origin{}
	}
}

func (b *Box) showLine(m *ebreplique.Message) {
	inPlace := isRewording(m.Cause) && b.waitsFor == forLine
	b.stage.show(m.Line, m.Cause, inPlace, b.look)
	b.history.addLine(&m.Line, b.stage.name, b.stage.part, m.Cause, inPlace)
	b.rightToLeft = b.stage.text.RightToLeft()
	if !inPlace {
		b.readBefore, b.unjudged = false, m.Line.Origin
		b.judgeRead()
		b.skippable = b.options.CanSkip == nil || b.options.CanSkip(ebreplique.Line{Envelope: m.Envelope, Line: m.Line})
	}
	b.await(m, forLine)
	if b.options.OnAnnounce != nil && b.stage.part.Plain != "" {
		b.options.OnAnnounce(announceLine(&b.stage))
	}
}

func (b *Box) showChoices(m *ebreplique.Message) {
	inPlace := isRewording(m.Cause) && b.waitsFor == forChoice
	b.menu.open(m.Group, inPlace, b.options.Rand)
	if !inPlace {
		b.menuFader = fader{}
	}
	if len(m.Group.Choices) > 0 && (inPlace || b.stage.isEmpty()) {
		b.rightToLeft = b.look.metrics.Text(m.Group.Choices[0].Speech).RightToLeft()
	}
	if m.Cause == dialogue.Rewound {
		var places []place
		for _, choice := range m.Group.Choices {
			places = append(places, placeOf(choice.Origin))
		}
		b.history.rewind(places...)
	}
	b.announced = -1
	b.await(m, forChoice)
	// A line that waited for a press has been read. One that ran straight into the choices is
	// still to be typed, except under a time limit: then it shows whole, if it is on its last page.
	b.lay()
	if !b.stage.line.NoWait || m.Group.Seconds > 0 && b.stage.onLastPage() {
		b.stage.passMarkers()
		b.stage.showEnd()
	}
	b.history.open = b.history.open && b.canOpenHistory()
}
