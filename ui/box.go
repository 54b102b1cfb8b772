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
	// PageMode starts the box, and each new game, in page mode. See [Box.SetPageMode].
	PageMode bool
	// Key names the box's history in saves. Only a second box on one plugin needs it.
	Key string

	// Input replaces [NewDevices].
	Input Input
	// PointerInside leaves to the game the clicks and touches outside the box and its choices.
	PointerInside bool
	// Claims reports whether a point is on one of the game's own buttons. The box
	// leaves a press there to the game, unless a choice, the history or a prompt covers it.
	Claims func(image.Point) bool
	// ChoiceDelay is the seconds for which choices ignore a press after they appear
	// or are uncovered: 0.4 by default. Below 0 there is no delay.
	ChoiceDelay float64
	// PromptKeys gives the letters on the prompt's keys for a language, a string for each page, ten to a row.
	// Where it gives none there are Latin ones, after the language's own for Russian, Arabic and Japanese.
	PromptKeys func(language string) []string
	// HideDuring names the commands, such as a battle, that hide a dialogue while it
	// waits for them. Other runners still show.
	HideDuring []string
	// HistoryLimit is how many entries the history keeps: 200 by default. Below 0 there is no history.
	HistoryLimit      int
	HideHistoryButton bool
	// Rand orders the choices that a script lets the game shuffle. Without it each run differs.
	Rand *rand.Rand

	// OnMarker is told of each marker that the typewriter passes, once, typed or skipped.
	OnMarker func(dialogue.Span)
	// OnType is told of each character but a space as it is typed, as for a blip. Text that shows at once is not typed.
	OnType func(Typed)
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
	// Hidden takes the box off the screen. Its dialogue waits, and it takes no input, until it shows again.
	Hidden bool

	options BoxOptions
	look    *look
	feed    feed

	conversation
	waiting     waitingRoom
	history     history
	historyView historyView
	mode        pageMode
	// prompts holds those that scripts have asked for, and prompt is the one that shows, or nil.
	prompts []*prompt
	prompt  *prompt
	memory  memory
	// savedOrder holds the keys of the runners that the box had when the loaded save was made, the shown one first.
	savedOrder []string

	gestures  gestures
	tookInput bool
	// skipLocked says that the Skip button is switched on.
	skipLocked bool
	// time animates the effects, and skipIn is the seconds until skipping takes its next step.
	time, skipIn float64

	screen  image.Rectangle
	laidFor arrangement
	// frame is emptyFrame as the text and the choices have moved it.
	emptyFrame, frame layout.Frame
	name              *paragraph
	plateColor        rgba
	// above is the earlier lines of a page, and column starts under them. mayWipePage says that the line is new.
	above       []laidRecord
	column      layout.Rect
	mayWipePage bool

	timeShare             float32
	panelFader, menuFader fader
}

// NewBox returns a box that shows a plugin's dialogues. The options may be nil.
func NewBox(talk *ebreplique.Plugin, options *BoxOptions) *Box {
	b := &Box{feed: feed{talk: talk}, screen: assumedScreen, conversation: newConversation(nil)}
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
	talk.ReadMarks() // from now on the plugin marks what the player leaves
	b.SetTheme(b.options.Theme)
	b.mode.On = b.options.PageMode
	b.followStory()
	return b
}

// SetTheme changes the box's look, even in the middle of a line.
func (b *Box) SetTheme(theme Theme) {
	b.look = newLook(theme, b.feed.talk.Logger)
	b.laidFor = arrangement{}
	b.stage.portrait, _ = b.look.portrait(&b.stage.line.Speech)
	for _, held := range b.waiting.order {
		if left := held.setAside; left != nil {
			left.stage.portrait, _ = b.look.portrait(&left.stage.line.Speech)
		}
	}
}

// Runner returns the runner that the box shows, or nil.
func (b *Box) Runner() *ebreplique.Runner { return b.runner }

// IsOpen reports whether a dialogue or the history is showing, during which the game should leave the controls to the box.
// It stays true while a command is awaited, unless that hides the box.
func (b *Box) IsOpen() bool { return b.runner != nil && !b.isHidden() || b.historyView.open }

// TookInput reports whether the last Update used a press. It is true of the
// press that closes the box, which must not start the dialogue again.
func (b *Box) TookInput() bool { return b.tookInput }

// Typing reports whether text is being revealed, as for a moving mouth or a sound.
func (b *Box) Typing() bool {
	b.lay()
	return b.runner != nil && !b.isHidden() && b.stage.typing()
}

// Text returns the text that is revealed on the page.
func (b *Box) Text() string {
	b.lay()
	if !b.showsPanel() {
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
	for i, item := range b.menu.items {
		shown = append(shown, ShownChoice{*item.choice, b.menu.rect(i).Rectangle(), item.choice.Index == b.menu.selected})
	}
	return shown
}

// History returns the latest lines and picks, oldest first.
func (b *Box) History() (entries []Entry) {
	for _, r := range b.history.shown() {
		entries = append(entries, r.entry(b.look))
	}
	return entries
}

// HistoryOpen reports whether the history is showing.
func (b *Box) HistoryOpen() bool { return b.historyView.open }

// SetHistoryOpen shows or hides the history, even between dialogues and while the
// plugin is paused. It stays shut while a time limit runs on choices.
func (b *Box) SetHistoryOpen(open bool) {
	b.historyView.open = open && b.canOpenHistory()
	if b.historyView.open {
		b.historyView.scroll = 0
		b.historyView.justOpened = true
	}
}

func (b *Box) canOpenHistory() bool {
	timeRuns := b.waitsFor == forChoice && b.menu.group.Seconds > 0 && !b.isFrozen()
	return b.history.limit > 0 && !timeRuns
}
