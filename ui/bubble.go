package ui

import (
	"image"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/layout"
)

// Anchor returns the point of the screen that a speaker's bubble points at,
// such as the top of a head, or false to hide the bubble. It is asked at every Draw.
type Anchor func(runner *ebreplique.Runner, speaker string) (x, y float64, visible bool)

// BubbleOptions configures [Bubbles]. Every field may be left out.
type BubbleOptions struct {
	Theme Theme
	// Settings may be shared with a box. Bubbles always advance by themselves.
	Settings *Settings
	// OnMarker is told of each marker that a bubble's typewriter passes.
	OnMarker func(*ebreplique.Runner, dialogue.Span)
	// OnType is told of each character but a space as it is typed, as for a blip.
	OnType func(Typed)
	// OnAnnounce is given what a screen reader should say.
	OnAnnounce func(Announcement)
	// HoldAuto keeps a runner's line up while it returns true, as while a voice speaks.
	HoldAuto func(*ebreplique.Runner) bool
}

// Bubbles shows lines in speech bubbles, one for each runner, all at once.
// They take no input and advance by themselves. Choices are left to the game, or to [Box.Show].
type Bubbles struct {
	// Scale is the device's, by which a theme's sizes in pixels are multiplied. 0 is 1.
	Scale    float64
	Settings *Settings

	options  BubbleOptions
	filter   func(*ebreplique.Runner) bool
	anchor   Anchor
	look     *look
	feed     feed
	bubbles  []*bubble
	byRunner map[*ebreplique.Runner]*bubble
	screen   image.Rectangle
	time     float64
	// placed is where the bubbles of this frame go.
	placed []placedBubble
}

type bubble struct {
	stage
	runner *ebreplique.Runner
	// latest is the last line or pause received. token is the same until the bubble has advanced it, and then zero.
	token, latest ebreplique.Token
	// open says that the bubble shows, and atLine that latest is a line.
	open, atLine bool
	fader        fader
	laidFor      layout.View
	// crowdedFor is the seconds that it still waits, since the last Draw found no room for it.
	crowdedFor float64
}

// NewBubbles returns the bubbles of the runners that filter accepts, which a
// box's filter should refuse. The options may be nil.
func NewBubbles(talk *ebreplique.Plugin, filter func(*ebreplique.Runner) bool, anchor Anchor, options *BubbleOptions) *Bubbles {
	if anchor == nil {
		panic("ui: NewBubbles needs an anchor")
	}
	b := &Bubbles{filter: filter, anchor: anchor, feed: feed{talk: talk}, byRunner: map[*ebreplique.Runner]*bubble{}, screen: assumedScreen}
	if options != nil {
		b.options = *options
	}
	b.Settings = settingsOrDefault(b.options.Settings)
	b.SetTheme(b.options.Theme)
	return b
}

// SetTheme changes the bubbles' look.
func (b *Bubbles) SetTheme(theme Theme) {
	b.look = newLook(theme, b.feed.talk.Logger)
	for _, one := range b.bubbles {
		one.view = nil
	}
}

// Text returns what is revealed in a runner's bubble.
func (b *Bubbles) Text(runner *ebreplique.Runner) string {
	one := b.byRunner[runner]
	if one == nil || !one.open {
		return ""
	}
	b.lay(one)
	return one.revealedText()
}

func (b *Bubbles) knows(token ebreplique.Token) bool {
	one := b.byRunner[token.Runner()]
	return one != nil && one.latest == token
}

func (b *Bubbles) receive(m ebreplique.Message) {
	one := b.byRunner[m.Runner]
	if isForPlayer(&m) && b.filter != nil && !b.filter(m.Runner) {
		if one != nil {
			one.open = false
		}
		return
	}
	if one == nil {
		if !isForPlayer(&m) {
			return
		}
		one = &bubble{runner: m.Runner}
		one.clear()
		b.bubbles = append(b.bubbles, one)
		b.byRunner[m.Runner] = one
	}
	switch m.Kind {
	case ebreplique.LineMessage:
		b.showLine(one, &m)
	case ebreplique.RestagedMessage:
		one.follow(&m, m.Token == one.latest && one.atLine, b.look)
	case ebreplique.PauseMessage:
		one.atLine = false
		one.latest = m.Token
		if m.Pause.Seconds <= 0 {
			one.token, one.rested = m.Token, 0
		}
	case ebreplique.ClearMessage:
		if m.Stage&dialogue.StageDialog != 0 {
			one.passMarkers()
			one.clear()
		}
	case ebreplique.FinishedMessage:
		// A last line that does not wait stays until it is read.
		one.open = one.open && m.Ending == ebreplique.Completed
	}
}

func (b *Bubbles) showLine(one *bubble, m *ebreplique.Message) {
	if !m.Line.Append && !isRewording(m.Cause) {
		one.fader = fader{}
	}
	one.show(m.Line, m.Cause, isRewording(m.Cause) && one.open, b.look)
	if m.Token != one.latest {
		one.token, one.latest, one.open, one.atLine = m.Token, m.Token, true, true
	}
	if b.options.OnAnnounce != nil && one.part.Plain != "" {
		b.options.OnAnnounce(announceLine(&one.stage))
	}
}

func (b *Bubbles) lay(one *bubble) {
	view := layout.View{Screen: b.screen, Scale: b.Scale, TextScale: b.Settings.TextScale}
	if one.view == nil || view != one.laidFor {
		one.lay(b.look.metrics.Bubble(view), b.look, b.look.bubbleInk)
		one.laidFor = view
	}
}

// Update types and advances. Call it once a tick, before the plugin's Update.
func (b *Bubbles) Update() {
	b.feed.pass(b)
	if b.feed.talk.Paused() {
		return
	}
	b.time += tickSeconds()
	for _, one := range b.bubbles {
		b.update(one)
	}
	b.bubbles = slices.DeleteFunc(b.bubbles, func(one *bubble) bool {
		gone := !one.open && one.fader.progress == 0 && !one.runner.Running()
		if gone {
			delete(b.byRunner, one.runner)
		}
		return gone
	})
}

func (b *Bubbles) update(one *bubble) {
	b.lay(one)
	if one.open && !one.line.NoWait && !one.token.Valid() {
		one.open = false // The game has advanced it.
	}
	one.crowdedFor -= tickSeconds()
	if one.crowdedFor <= 0 && (one.open || one.token.Valid()) {
		one.update(tickSeconds(), b.Settings)
		if one.hasBeenRead(b.Settings) && !one.turnPage() && (b.options.HoldAuto == nil || !b.options.HoldAuto(one.runner)) {
			if one.token.Valid() {
				b.feed.talk.Advance(one.token)
			}
			one.open, one.token = false, ebreplique.Token{}
		}
	}
	one.fader.update(one.open, b.look)
	one.deliverTyped(b.options.OnType, Typed{Runner: one.runner, Speaker: one.line.Speaker})
	one.deliver(func(span dialogue.Span) {
		if b.options.OnMarker != nil {
			b.options.OnMarker(one.runner, span)
		}
	})
}
