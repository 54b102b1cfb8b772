package ui

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
)

func instant() BoxOptions { return BoxOptions{Settings: &Settings{Instant: true}} }

func noteMarkers(options *BoxOptions) *[]string {
	var names []string
	options.OnMarker = func(span dialogue.Span) { names = append(names, span.Name) }
	return &names
}

func (s *scene) choiceTexts() (texts []string) {
	for _, choice := range s.Choices() {
		texts = append(texts, choice.Text)
	}
	return texts
}

func (s *scene) historyTexts() (texts []string) {
	for _, entry := range s.History() {
		texts = append(texts, entry.Text)
	}
	return texts
}

func (s *scene) selected() ShownChoice {
	choices := s.Choices()
	return choices[slices.IndexFunc(choices, func(c ShownChoice) bool { return c.Selected })]
}

func expect(t testing.TB, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestOnePressDoesOneThing(t *testing.T) {
	s := play(t, "First line.\nSecond line.", BoxOptions{})
	s.shows("F")
	s.controls.Held = Confirm
	s.tick(100)
	s.shows("First line.")
	s.controls.Held = 0
	s.tick(1)
	s.press(Confirm)
	s.shows("S")
	s.press(Confirm)
	s.controls.Held = Confirm
	s.tick(1)
	if !s.TookInput() {
		t.Error("the press that closes the box was left to the game")
	}
	s.controls.Held = 0
	s.tick(1)
	s.controls.Held = Confirm
	s.tick(1)
	if s.IsOpen() || s.TookInput() {
		t.Error("a closed box takes input")
	}
}

func TestThePressThatStartsADialogueDoesNotCompleteItsLine(t *testing.T) {
	s := play(t, "A line of some length.", BoxOptions{})
	s.runner.Stop()
	s.tick(2)
	s.controls.Held = Confirm
	s.runner.Start("")
	s.talk.Update() // This game updates the plugin first.
	s.Update()
	s.shows("A")
}

func TestEveryWayOfReadingPassesTheSameMarkers(t *testing.T) {
	filler := strings.Repeat("Some words to fill the page. ", 6)
	script := "<a/>" + filler + "<b1/><pause=0.2/>" + filler + "<c/>" + filler + "<d/>\n<e/>"
	for name, step := range map[string]func(*scene){
		"typed":   func(s *scene) { s.Settings.AutoAdvance = true; s.tick(1) },
		"pressed": func(s *scene) { s.press(Confirm) },
		"skipped": func(s *scene) { s.controls.Held = Skip; s.tick(1) },
		"instant": func(s *scene) { *s.Settings = Settings{Instant: true, AutoAdvance: true}; s.tick(1) },
		"resized": func(s *scene) { s.Settings.TextScale = 3 - max(s.Settings.TextScale, 1); s.press(Confirm) },
		"game":    func(s *scene) { s.talk.Advance(s.runner.Token()); s.tick(2) },
	} {
		t.Run(name, func(t *testing.T) {
			var options BoxOptions
			markers := noteMarkers(&options)
			s := play(t, script, options)
			for i := 0; s.IsOpen() && i < 5000; i++ {
				step(s)
			}
			expect(t, *markers, "a", "b1", "pause", "c", "d", "e")
		})
	}
}

func TestPagesShowEveryWord(t *testing.T) {
	line := strings.TrimSpace(strings.Repeat("Every word of this must be seen. ", 30))
	s := play(t, line, instant())
	var pages []string
	for ; s.IsOpen(); s.press(Confirm) {
		pages = append(pages, s.Text())
	}
	if len(pages) < 3 || strings.Join(pages, "") != line {
		t.Errorf("pages %q", pages)
	}
}

func TestResizingKeepsThePlace(t *testing.T) {
	s := play(t, strings.Repeat("one two three ", 11)+"HERE "+strings.Repeat("four five six ", 40), instant())
	for !strings.Contains(s.Text(), "HERE") {
		s.press(Confirm)
	}
	before := s.Text()
	for _, size := range []image.Point{{320, 240}, {1920, 1080}, {200, 900}, {1, 1}, {640, 480}} {
		s.resize(size.X, size.Y)
		s.tick(1)
	}
	s.shows(before)
}

const question = "Well?\n-> Yes\n    Good.\n-> Maybe [if false]\n-> Secret #hide [if false]\n-> No\n    Pity."

func TestChoices(t *testing.T) {
	s := play(t, question, instant())
	s.controls.Held = Confirm
	s.tick(60)
	s.shows("Well?")
	expect(t, s.choiceTexts(), "Yes", "Maybe", "No")
	s.Settings.HideUnavailable = true
	expect(t, s.choiceTexts(), "Yes", "No")
	s.Settings.HideUnavailable = false
	s.press(Down, Down, Up, Confirm)
	s.shows("Pity.")
	expect(t, s.historyTexts(), "Well?", "No", "Pity.")
}

func TestChoicesByPointer(t *testing.T) {
	s := play(t, question, instant())
	s.controls.PointerDown = true
	s.tick(1)
	s.press(Confirm)
	s.controls = Controls{Pointer: s.Choices()[0].Bounds.Min} // The finger was down before they appeared.
	s.consider()
	s.tap(image.Pt(1, 1))
	s.tap(s.Choices()[1].Bounds.Min)
	s.shows("Well?")
	s.tap(s.Choices()[2].Bounds.Min)
	s.shows("Pity.")
}

func TestManyChoicesScroll(t *testing.T) {
	s := play(t, strings.Repeat("-> Another\n", 40)+"-> Last\n    Done.", instant())
	s.resize(320, 240)
	if !s.Choices()[40].Bounds.Empty() {
		t.Fatal("all fit")
	}
	s.press(Up)
	if s.selected().Text != "Last" || s.selected().Bounds.Dy() < 12 {
		t.Fatalf("selected %+v", s.selected())
	}
	s.controls.Pointer, s.controls.PointerDown = s.Choices()[38].Bounds.Min, true
	s.tick(1)
	s.controls.Pointer.Y += 40
	s.tick(1)
	s.controls.PointerDown = false
	s.tick(2)
	if !s.Choices()[40].Bounds.Empty() {
		t.Error("dragging did not scroll")
	}
}

func TestHoldingDownRepeats(t *testing.T) {
	s := play(t, strings.Repeat("-> Another\n", 40), instant())
	s.controls.Held = Down
	s.tick(60)
	if s.selected().Index < 5 || s.selected().Index > 9 {
		t.Errorf("a second of Down reached choice %d", s.selected().Index)
	}
}

func TestSkipStopsAtUnreadLinesAndChoices(t *testing.T) {
	s := play(t, "Old.\nOld.\nNew.\nOld.\n-> Yes", BoxOptions{CanSkip: func(line ebreplique.Line) bool { return line.Text == "Old." }})
	s.controls.Held = Skip
	s.tick(200)
	s.shows("New.")
	s.press(Confirm)
	s.Settings.PointerSkipsUnread = true
	s.controls = Controls{PointerDown: true}
	s.tick(200)
	s.controls = Controls{Pointer: s.Choices()[0].Bounds.Min}
	s.tick(2)
	expect(t, s.choiceTexts(), "Yes")
}

func TestAutoAdvanceCanBeHeld(t *testing.T) {
	speaking := true
	s := play(t, "One.\nTwo.", BoxOptions{Settings: &Settings{AutoAdvance: true}, HoldAuto: func(*ebreplique.Runner) bool { return speaking }})
	s.tick(600)
	s.shows("One.")
	speaking = false
	s.tick(40)
	s.shows("Two.")
}

func TestPausingFreezes(t *testing.T) {
	s := play(t, "A line of some length.", BoxOptions{})
	s.talk.SetPaused(true)
	s.press(Confirm, History, Skip)
	s.tick(60)
	s.shows("A")
	s.talk.SetPaused(false)
	s.tick(60)
	s.shows("A line of some length.")
}

func TestHistory(t *testing.T) {
	options := instant()
	options.HistoryLimit = 2
	s := play(t, "One.\nMira: <b>Two.</b>\nThree.\nFour.", options)
	s.press(Confirm, Confirm)
	if got, want := s.History(), []Entry{{"Mira", "Two.", false}, {"", "Three.", false}}; !slices.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
	for name, open := range map[string]func(){
		"action": func() { s.press(History) },
		"button": func() { s.tap(s.frame.Button.Rectangle().Min) },
		"wheel":  func() { s.controls.Wheel = 1; s.tick(1); s.controls.Wheel = 0 },
	} {
		open()
		if !s.HistoryOpen() {
			t.Fatalf("the %s did not open it", name)
		}
		s.press(Up, Confirm)
		if s.HistoryOpen() {
			t.Fatal("Confirm did not close it")
		}
		s.shows("Three.")
	}
}

func TestLinksAndOutsideClicks(t *testing.T) {
	var followed []string
	options := instant()
	options.OnLink, options.PointerInside = func(target string) { followed = append(followed, target) }, true
	s := play(t, "<link=map>The map</link> is here.\nNext.", options)
	text := s.frame.Text.Rectangle()
	s.tap(text.Min.Add(image.Pt(5, 5)))
	s.controls = Controls{PointerDown: true}
	s.tick(1)
	if s.TookInput() {
		t.Error("it took a click outside")
	}
	s.tap(image.Point{})
	s.shows("The map is here.")
	s.tap(text.Max)
	s.shows("Next.")
	expect(t, followed, "map")
}

func TestAnnouncements(t *testing.T) {
	var said []string
	options := instant()
	options.OnAnnounce = func(a Announcement) { said = append(said, a.Speaker+"|"+a.Text+"|"+strings.Repeat("*", a.Choice)) }
	play(t, "Mira: <b>Two</b><br/>rows.\n-> Yes\n-> No", options).press(Confirm, 0, Down, 0)
	expect(t, said, "Mira|Two\nrows.|", "|Yes|*", "|No|**")
}

func TestShuffle(t *testing.T) {
	options := instant()
	options.Rand = rand.New(rand.NewPCG(1, 2))
	s := play(t, "-> a\n    A\n-> b\n    B\n-> c\n    C\n-> d\n    D\n-> e\n    E", options)
	message, _ := s.runner.Current()
	message.Group.Shuffle = true
	s.receive(message)
	s.tick(1)
	order := s.choiceTexts()
	if slices.IsSorted(order) {
		t.Fatalf("got %q", order)
	}
	message.Cause = dialogue.Translated
	s.receive(message)
	expect(t, s.choiceTexts(), order...)
	s.consider()
	s.press(Confirm)
	s.shows(strings.ToUpper(order[0]))
}
