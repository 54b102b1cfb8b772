package ui

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
)

// conversation is all that the box knows of one runner. When the box turns to
// another it sets this aside whole, so that it comes back as the player left it.
type conversation struct {
	runner *ebreplique.Runner
	// token names what the runner has stopped at, and waitsFor says which kind of stop that is.
	token    ebreplique.Token
	waitsFor need
	// answered says that the player's answer is sent. The plugin acts on it at its next update.
	answered bool
	// picked is the history's record of that answer, if it was a choice.
	picked *record
	pause  dialogue.Pause
	// command is the name of the one that is awaited. gaveWay says that another
	// runner has spoken during it, so this one's text is old and stays down.
	command string
	gaveWay bool

	// skippable is what CanSkip said of the line, and readBefore what the read marks did.
	skippable, readBefore bool
	// unjudged is the line to look up in the read marks, once its id has been worked out.
	unjudged dialogue.Origin

	stage       stage
	menu        menu
	rightToLeft bool
	// announced is the Index of the choice last announced, or -1.
	announced int
	// parts holds the history's parts for the lines on the stage. A reload or a new language rewords only those.
	parts []*part
	// page is the number of the page that the stage is on, or 0 in the box. startsPage says that the next line wipes it.
	page       int
	startsPage bool
}

// need is what a stopped runner waits for.
type need uint8

const (
	forNothing need = iota
	forLine
	forPause
	forChoice
	forCommand
)

func newConversation(runner *ebreplique.Runner) conversation {
	c := conversation{runner: runner, skippable: true, startsPage: true}
	c.stage.clear()
	return c
}

// stageMessage takes in a message of the runner that the box shows.
func (b *Box) stageMessage(m *ebreplique.Message) {
	switch m.Kind {
	case ebreplique.RestagedMessage:
		b.restage(m)
	case ebreplique.LineMessage:
		b.showLine(m)
	case ebreplique.ChoicesMessage:
		b.showChoices(m)
	case ebreplique.PauseMessage:
		b.pause = m.Pause
		b.stage.rested = 0
		b.await(m, forPause)
	case ebreplique.CommandMessage:
		if m.Token.Valid() {
			b.command = m.Command.Name
			b.await(m, forCommand)
		}
	case ebreplique.ClearMessage:
		if m.Stage&dialogue.StageDialog != 0 {
			b.stage.passMarkers()
			b.stage.clear()
			b.parts = nil
			b.startsPage = true
		}
	case ebreplique.FinishedMessage:
		if m.Ending == ebreplique.Completed {
			b.stage.passMarkers()
		}
		b.runner = nil
	case ebreplique.ErrorMessage:
		if m.Token == b.token {
			b.takeBackAnswer()
		}
	}
}

// takeBackAnswer follows an answer that the plugin has refused, which leaves the runner waiting.
func (b *Box) takeBackAnswer() {
	if b.answered && b.picked != nil {
		b.history.remove(b.picked)
	}
	b.answered = false
	b.picked = nil
}

func (b *Box) await(m *ebreplique.Message, what need) {
	if m.Token != b.token {
		b.answered = false
		b.picked = nil
	}
	b.token, b.waitsFor = m.Token, what
	b.gaveWay = b.gaveWay && what == forCommand
	if m.Cause != dialogue.Refreshed { // The menu itself ignores a press if a refresh has moved its choices.
		b.gestures.forget()
	}
}

// restage shows again the lines that came before the runner's stop, such as the question above
// choices after a load. They have been played, so no marker, announcement or history entry repeats.
func (b *Box) restage(m *ebreplique.Message) {
	lines := b.stage.follow(m, b.waitsFor == forLine && m.Token == b.token, b.look)
	switch {
	case isRewording(m.Cause):
		for i := 0; i < len(lines) && len(lines) == len(b.parts); i++ {
			b.history.reword(b.parts[i], &lines[i])
		}
	case m.Cause == dialogue.Rewound:
		var places []place
		for _, line := range lines {
			places = append(places, placeOf(line.Origin))
		}
		b.parts = b.history.find(places)
		b.page, b.startsPage = b.mode.number(), len(lines) == 0
	default:
		b.parts = nil
		for i := range lines {
			b.record(&lines[i], m.Cause)
		}
	}
	if !b.stage.isEmpty() {
		b.rightToLeft = b.stage.text.RightToLeft()
	}
}

// record enters a new line in the history, unless a loaded history has it already.
func (b *Box) record(line *dialogue.Line, cause dialogue.Cause) {
	at := pagePlace{b.mode.number(), b.startsPage && cause == dialogue.Played}
	var recorded, previous *part
	switch cause {
	case dialogue.Loaded:
		recorded = b.history.reclaim(line)
	case dialogue.Rewound:
		at.top = b.rewindHistory(placeOf(line.Origin))
	}
	if !line.Append || len(b.parts) >= mostOnStage {
		b.parts = nil
	}
	if len(b.parts) > 0 {
		previous = b.parts[len(b.parts)-1]
	}
	if recorded == nil {
		recorded = b.history.addLine(line, previous, at, b.look)
	}
	b.parts = append(b.parts, recorded)
	b.page, b.startsPage = recorded.record.page, false
	b.mayWipePage = true
}

// rewindHistory cuts the history back to before a stop, and reports whether that began a page.
func (b *Box) rewindHistory(stop ...place) (wasTop bool) {
	wasTop = b.history.rewind(stop...)
	// In a loop, the parts on the stage may have been taken for later ones, which are now gone.
	var places []place
	for _, p := range b.parts {
		places = append(places, p.place)
	}
	b.parts = b.history.find(places)
	return wasTop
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
	b.rightToLeft = b.stage.text.RightToLeft()
	if inPlace && len(b.parts) > 0 {
		b.history.reword(b.parts[len(b.parts)-1], &m.Line)
	} else {
		b.record(&m.Line, m.Cause)
	}
	if !inPlace {
		b.readBefore = false
		b.unjudged = m.Line.Origin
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
	if m.Cause == dialogue.Played && m.Token.Valid() && b.stage.isEmpty() {
		// A fast-forward drops the lines that it passes, but the runner still knows the question.
		b.restage(&ebreplique.Message{Envelope: m.Envelope, Lines: m.Runner.Staged()})
	}
	if m.Cause == dialogue.Refreshed {
		b.takeBackAnswer()
	}
	if inPlace {
		b.menu.change(m.Group, b.options.Rand)
	} else {
		b.menu = menu{selected: -1, finger: b.gestures.fingerSize(b.screen)}
		b.menu.setGroup(m.Group, b.options.Rand)
		b.menuFader = fader{}
	}
	if b.stage.isEmpty() {
		b.page = b.mode.number()
	}
	if len(m.Group.Choices) > 0 && (inPlace || b.stage.isEmpty()) {
		b.rightToLeft = b.look.metrics.Text(m.Group.Choices[0].Speech).RightToLeft()
	}
	if m.Cause == dialogue.Rewound {
		var places []place
		for _, choice := range m.Group.Choices {
			places = append(places, placeOf(choice.Origin))
		}
		b.rewindHistory(places...)
	}
	b.announced = -1
	b.skipLocked = false
	b.await(m, forChoice)
	// A line that waited for a press has been read. One that ran straight into the choices is
	// still to be typed, except under a time limit: then it shows whole, if it is on its last page.
	b.lay()
	if !b.stage.line.NoWait || m.Group.Seconds > 0 && b.stage.onLastPage() {
		b.stage.passMarkers()
		b.stage.showEnd()
	}
}
