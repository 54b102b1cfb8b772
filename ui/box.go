package ui

import (
	"cmp"
	"image"
	"math/rand/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/layout"
)

// BoxOptions configures a [Box]. Every field may be left out. The callbacks run inside [Box.Update].
type BoxOptions struct {
	Theme Theme
	// Settings may be shared with bubbles and labels.
	Settings *Settings
	// Bounds is the first value of [Box.Bounds].
	Bounds image.Rectangle
	// Filter says whether the box shows a runner. It is asked when one that the box is not showing speaks.
	Filter func(*ebreplique.Runner) bool

	// Input replaces [NewDevices].
	Input Input
	// PointerInside leaves to the game the clicks and touches outside the box and its choices.
	PointerInside bool
	// HistoryLimit is how many entries the history keeps: 200 by default. Below 0 there is no history.
	HistoryLimit      int
	HideHistoryButton bool
	// Rand orders the choices that a script lets the game shuffle. Without it each run differs.
	Rand *rand.Rand

	// OnMarker is told of each marker that the typewriter passes, once, typed or skipped.
	OnMarker func(dialogue.Span)
	// OnLink is given the value of a link that was clicked.
	OnLink func(target string)
	// OnAnnounce is given what a screen reader should say.
	OnAnnounce func(Announcement)
	// HoldAuto keeps auto-advance waiting while it returns true of the box's runner, as while a voice speaks.
	HoldAuto func(*ebreplique.Runner) bool
	// CanSkip says whether holding Skip may pass a line. It is asked once, as the line appears.
	CanSkip func(ebreplique.Line) bool
}

// Announcement is a line that has appeared, or a choice that has become the selected one.
type Announcement struct {
	// Speaker is the name shown, and Text has no markup.
	Speaker, Text, Language string
	// Choice is its place, from 1, among the Choices shown. Both are 0 for a line.
	Choice, Choices int
}

// Box is a dialogue box. It shows one runner until its dialogue ends, and then the next that is waiting.
type Box struct {
	// Bounds is where the box goes, name plate included. If empty, it sits at the bottom of the screen.
	Bounds image.Rectangle
	// Scale is the device's, by which a theme's sizes in pixels are multiplied. 0 is 1.
	Scale    float64
	Settings *Settings

	options BoxOptions
	look    *look
	feed    feed

	runner  *ebreplique.Runner
	waiting waitingRoom
	// token names the line, pause or choices that the runner has stopped at, and waitsFor says which it is.
	token    ebreplique.Token
	waitsFor need
	// answered says that the player's answer is sent. The plugin acts on it at its next update.
	answered bool
	// skippable is what CanSkip said of the line, and readBefore what the read marks did.
	skippable, readBefore bool
	// unjudged is the line to look up in the read marks, once its id has been worked out.
	unjudged dialogue.Origin
	pause    dialogue.Pause

	stage   stage
	menu    menu
	history history
	// announced is the Index of the choice last announced, or -1.
	announced int
	// loadedAt is the update that last brought a saved game.
	loadedAt int64

	gestures  gestures
	tookInput bool
	// time animates the effects, and skipIn is the seconds until skipping takes its next step.
	time, skipIn float64

	screen                image.Rectangle
	rightToLeft           bool
	laidFor               arrangement
	frame                 layout.Frame
	name                  *paragraph
	plateColor            rgba
	timeShare             float32
	panelFader, menuFader fader
}

// need is what a stopped runner asks of the player.
type need uint8

const (
	forNothing need = iota
	forLine
	forPause
	forChoice
)

// NewBox returns a box that shows a plugin's dialogues. The options may be nil.
func NewBox(talk *ebreplique.Plugin, options *BoxOptions) *Box {
	b := &Box{feed: feed{talk: talk}, screen: assumedScreen}
	if options != nil {
		b.options = *options
	}
	if b.options.Input == nil {
		b.options.Input = NewDevices()
	}
	if b.options.Rand == nil {
		b.options.Rand = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	b.Bounds, b.Settings = b.options.Bounds, settingsOrDefault(b.options.Settings)
	b.history.limit = cmp.Or(b.options.HistoryLimit, defaultHistoryLimit)
	b.stage.clear()
	talk.ReadMarks() // from now on the plugin marks what the player leaves
	b.SetTheme(b.options.Theme)
	return b
}

// SetTheme changes the box's look, even in the middle of a line.
func (b *Box) SetTheme(theme Theme) {
	b.look = newLook(theme, b.feed.talk.Logger)
	b.laidFor = arrangement{}
	b.stage.portrait, _ = b.look.portrait(&b.stage.line.Speech)
}

// Runner returns the runner that the box shows, or nil.
func (b *Box) Runner() *ebreplique.Runner { return b.runner }

// IsOpen reports whether a dialogue or the history is showing, during which the game should leave the controls to the box.
func (b *Box) IsOpen() bool { return b.runner != nil || b.history.open }

// TookInput reports whether the last Update used a press. It is true of the
// press that closes the box, which must not start the dialogue again.
func (b *Box) TookInput() bool { return b.tookInput }

// Typing reports whether text is being revealed, as for a moving mouth or a sound.
func (b *Box) Typing() bool {
	b.lay()
	return b.runner != nil && b.stage.typing()
}

// Text returns the text that is revealed on the page.
func (b *Box) Text() string {
	b.lay()
	if b.runner == nil {
		return ""
	}
	return b.stage.revealedText()
}

// ShownChoice is a choice as the box shows it.
type ShownChoice struct {
	dialogue.Choice
	// Bounds is its part of the screen, which is empty while it is scrolled out of view.
	Bounds   image.Rectangle
	Selected bool
}

// Choices returns the choices that the player can see or scroll to, from top to bottom.
func (b *Box) Choices() (shown []ShownChoice) {
	b.lay()
	if !b.showsMenu() {
		return nil
	}
	for i := range b.menu.items {
		item := &b.menu.items[i]
		bounds := b.menu.rect(item).Rectangle().Intersect(b.menu.area.Rectangle())
		shown = append(shown, ShownChoice{*item.choice, bounds, item.choice.Index == b.menu.selected})
	}
	return shown
}

// History returns the latest lines and picks, oldest first.
func (b *Box) History() (entries []Entry) {
	for _, r := range b.history.records {
		entries = append(entries, Entry{r.name.Plain, r.text.Plain, r.isChoice})
	}
	return entries
}

// HistoryOpen reports whether the history is showing.
func (b *Box) HistoryOpen() bool { return b.history.open }

// SetHistoryOpen shows or hides the history, even between dialogues. It stays shut while choices have a time limit.
func (b *Box) SetHistoryOpen(open bool) { b.history.setOpen(open && b.canOpenHistory()) }

func (b *Box) canOpenHistory() bool {
	return b.history.limit > 0 && (b.waitsFor != forChoice || b.menu.group.Seconds <= 0)
}
