package ui

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ebreplique"
)

func TestChoicesIgnoreAHastyPress(t *testing.T) {
	s := play(t, question, instant())
	s.press(Confirm, 0, 0, Confirm)
	s.tap(s.Choices()[0].Bounds.Min)
	s.shows("Well?")
	for name, cover := range map[string]func(){
		"the history": func() { s.press(History, Confirm) },
		"a pause":     func() { s.talk.SetPaused(true); s.tick(1); s.talk.SetPaused(false) },
		"hiding":      func() { s.Hidden = true; s.tick(1); s.Hidden = false },
	} {
		s.consider()
		cover()
		s.press(Confirm)
		if len(s.Choices()) == 0 {
			t.Fatalf("a press picked a choice right after %s", name)
		}
	}
	s.consider()
	s.press(Confirm)
	s.shows("Good.")
}

func TestChoicesThatChangeUnderThePlayer(t *testing.T) {
	talk, gold := newTalk(t, map[string]string{"main.rep": node("Well?\n-> Leave\n-> Buy with [gold()] [if gold() >= 5]\nBye.")}), 9
	talk.Function("gold", func() int { return gold })
	s := playFile(t, talk, "main.rep", instant())
	s.press(Confirm, 0, Down)
	gold = 8
	s.runner.Refresh()
	s.tick(2)
	if got := s.selected().Text; got != "Buy with 8" {
		t.Fatalf("after a refresh, %q is selected", got)
	}
	gold = 0
	s.press(Confirm, Confirm) // The second must not pick what has become selected instead.
	s.shows("Well?")
	expect(t, s.historyTexts(), "Well?")
	s.consider()
	s.press(Confirm)
	expect(t, s.historyTexts(), "Well?", "Leave", "Bye.")
}

func TestAHeldPointerSkipsOnlyWhatWasRead(t *testing.T) {
	s := play(t, "One.\nTwo.\nThree.\nFour.", instant())
	for !s.stage.line.IDReady() {
		s.tick(1)
	}
	s.controls.PointerDown = true
	s.tick(200)
	s.shows("One.")
	s.controls.PointerDown = false // A slow click is still a click.
	s.tick(2)
	s.press(Confirm)
	s.runner.Restart("")
	s.tick(2)
	s.controls.PointerDown = true
	s.tick(200)
	s.controls.PointerDown = false
	s.tick(2)
	s.shows("Three.")
	if marks := s.talk.ReadMarks().Len(); marks != 2 {
		t.Errorf("%d lines are marked as read", marks)
	}
}

func TestTheHistoryWorksWhilePausedAndBetweenDialogues(t *testing.T) {
	s := play(t, "One.\nTwo.", instant())
	closes := func(when string) {
		t.Helper()
		for _, controls := range []Controls{{Held: Cancel}, {Pointer: s.historyView.closeButton.Rectangle().Min, PointerDown: true}} {
			s.SetHistoryOpen(true)
			s.tick(20)
			if s.historyView.fader.progress < 1 || !s.takes(controls) || s.HistoryOpen() {
				t.Fatalf("%s, it does not show or does not close", when)
			}
		}
	}
	if s.takes(Controls{Held: Cancel}) {
		t.Error("with no history open, the box took Esc from the game")
	}
	s.talk.SetPaused(true)
	closes("while paused")
	s.talk.SetPaused(false)
	s.press(Confirm, Confirm)
	closes("between dialogues")
	if !s.takes(Controls{Held: History}) || !s.HistoryOpen() {
		t.Error("its key does not open it between dialogues")
	}
}

func TestNarrationStandsApartInTheHistory(t *testing.T) {
	needDisplay(t)
	options := instant()
	options.Theme.Text = pureRed
	s := play(t, "Mira: Hm.\nHm.", options)
	s.press(Confirm, History)
	s.tick(20)
	picture := render(s.Draw)
	narration := find(picture, isRed).Min.X
	picture.Rect.Max.Y = int(s.historyView.area.Y + s.historyView.laid[1].height())
	picture.Rect.Min.Y = 0
	if speech := find(picture, isRed).Min.X; speech < narration+8 {
		t.Errorf("speech starts at %d, and narration at %d", speech, narration)
	}
}

func TestATouchpadScrollsByItsDistance(t *testing.T) {
	s := play(t, "Line.\n=> start", instant())
	for range 40 {
		s.press(Confirm)
	}
	nudge := func(times, rest int) {
		for range times {
			s.controls.Wheel = 0.01
			s.tick(1)
			s.controls.Wheel = 0
			s.tick(rest)
		}
	}
	nudge(150, 30)
	if s.HistoryOpen() {
		t.Fatal("stray pixels opened the history")
	}
	nudge(101, 0)
	nudge(50, 0)
	if scroll := s.historyView.scroll; !s.HistoryOpen() || scroll < s.frame.Em || scroll > 2*s.frame.Em {
		t.Errorf("half a notch scrolled %v pixels", scroll)
	}
}

func TestChoicesSuitAFinger(t *testing.T) {
	s := play(t, question, instant())
	s.resize(960, 540)
	s.controls.TouchScreen = image.Pt(844, 390)
	s.press(Confirm, 0)
	for _, choice := range s.Choices() {
		if height := choice.Bounds.Dy() * 390 / 540; height < 44 {
			t.Errorf("%q is %d pixels high on the phone", choice.Text, height)
		}
	}
}

func TestBubblesNeverCoverEachOther(t *testing.T) {
	talk := newTalk(t, map[string]string{"main.rep": node("Halt, who goes there at this hour?")})
	for guard := range 9 {
		talk.Attach(guard, "main.rep", nil).Start("")
	}
	bubbles := NewBubbles(talk, nil, func(r *ebreplique.Runner, _ string) (float64, float64, bool) {
		return 140 + 5*float64(r.Entity().(int)), 130, true
	}, &BubbleOptions{Theme: pixelTheme()})
	screen, framesShown := ebiten.NewImage(320, 180), map[any]int{}
	for range 2000 {
		bubbles.Update()
		talk.Update()
		bubbles.screen = screen.Bounds()
		bubbles.placeAll()
		for i, p := range bubbles.placed {
			framesShown[p.runner.Entity()]++
			for _, other := range bubbles.placed[:i] {
				if other.body.Overlaps(p.body) || !p.body.Rectangle().In(screen.Bounds()) {
					t.Fatalf("bubbles are at %v and %v", p.body, other.body)
				}
			}
		}
	}
	for guard := range 9 {
		if framesShown[guard] < 120 {
			t.Errorf("guard %d was heard for %d frames", guard, framesShown[guard])
		}
	}
}

func TestAFastForwardArrivesWithTheQuestion(t *testing.T) {
	s := play(t, "One.\nTwo.\nMira: "+question, instant())
	s.runner.FastForward()
	s.tick(3)
	s.shows("Well?")
	expect(t, s.choiceTexts(), "Yes", "Maybe", "No")
	expect(t, s.historyTexts(), "One.", "Well?")
}

func TestRests(t *testing.T) {
	for typed, want := range map[string]float64{
		"Ask Dr.": 0, "Ask Mme.": 0, "Ask J.": 0, "Fruit, e.g.": 0, "Спроси А.": 0,
		"He left.": sentenceRest, "So do I.": sentenceRest, "It isn't.": sentenceRest, "Well...": sentenceRest,
		"Wait...a.": sentenceRest, "It was 3.": sentenceRest, `"Go!"`: sentenceRest, "Well,": clauseRest,
	} {
		if got := restBetween(typed, " Next"); got != want {
			t.Errorf("after %q it rests %v, want %v", typed, got, want)
		}
	}
}
