package ui

import (
	"image"
	"strings"
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

// withBattle plays a talk as far as a battle, beside a runner that can taunt.
func withBattle(t *testing.T, options BoxOptions) (s *scene, taunt *ebreplique.Runner) {
	talk := newTalk(t, map[string]string{"main.rep": node("En garde!\n>> await battle()\nYou won."), "taunt.rep": node("Too slow!")})
	talk.Command("battle", func() ebreplique.Flow { return ebreplique.Blocking })
	s = playFile(t, talk, "main.rep", options)
	s.press(Confirm)
	return s, talk.Attach(nil, "taunt.rep", nil)
}

// takes reports whether the box uses a tick of these controls.
func (s *scene) takes(controls Controls) bool {
	s.controls = controls
	s.tick(1)
	took := s.TookInput()
	s.controls = Controls{Pointer: controls.Pointer}
	s.tick(1)
	return took || s.TookInput()
}

func TestTheBoxGivesWayDuringACommand(t *testing.T) {
	s, taunt := withBattle(t, instant())
	s.shows("En garde!")
	if s.takes(Controls{Held: Confirm | History | Skip}) || s.takes(Controls{PointerDown: true}) || s.HistoryOpen() || !s.IsOpen() {
		t.Fatal("it takes input during the battle, or has closed")
	}
	taunt.Start("")
	s.tick(2)
	s.shows("Too slow!")
	s.press(Confirm)
	s.shows("")
	s.talk.Advance(s.runner.Token())
	s.tick(2)
	s.shows("You won.")
	expect(t, s.historyTexts(), "En garde!", "Too slow!", "You won.")
}

func TestATalkThatResumesWaitsForATaunt(t *testing.T) {
	options := instant()
	options.HideDuring = []string{"battle"}
	s, taunt := withBattle(t, options)
	if s.IsOpen() || s.Text() != "" {
		t.Fatal("the battle does not hide it")
	}
	taunt.Start("")
	s.tick(2)
	s.talk.Advance(s.runner.Token())
	s.tick(2)
	s.shows("Too slow!")
	s.press(Confirm)
	s.shows("You won.")
}

func TestASuspendedTalkGivesWayAndComesBack(t *testing.T) {
	s, bark := withBark(t, instant())
	s.runner.SetSuspended(true)
	if s.takes(Controls{Held: Confirm}) || s.IsOpen() || s.Text() != "" {
		t.Fatal("a suspended dialogue shows, or takes input")
	}
	bark.Start("")
	s.tick(2)
	s.shows("Halt!")
	s.press(Confirm, Confirm)
	s.shows("")
	s.runner.SetSuspended(false)
	s.tick(1)
	s.shows("One.")
	expect(t, s.historyTexts(), "One.", "Halt!", "Who goes there?")
}

func TestAHiddenBoxWaits(t *testing.T) {
	s := playRumor(t, askInTime+" 1 in 2 default 1\n", BoxOptions{})
	s.Hidden = true
	s.tick(300)
	if s.takes(Controls{Held: Confirm}) || s.IsOpen() || s.Text() != "" || len(s.Choices()) > 0 {
		t.Fatal("a hidden box shows, or takes input")
	}
	s.Hidden = false
	s.press(Confirm) // too soon
	expect(t, s.choiceTexts(), "Yes", "No")
}

func TestAnInterruptedLineComesBackAsItWas(t *testing.T) {
	long := strings.Repeat("one two three ", 11) + "<ring/>HERE " + strings.Repeat("four five six ", 20)
	talk := newTalk(t, map[string]string{"main.rep": node(long), "bark.rep": node("Halt!")})
	options := instant()
	markers := noteMarkers(&options)
	s := playFile(t, talk, "main.rep", options)
	s.press(Confirm)
	page := s.Text()
	bark := talk.Attach(nil, "bark.rep", nil)
	bark.Start("")
	s.tick(1)
	s.Show(bark)
	s.tick(1)
	s.shows("Halt!")
	s.press(Confirm)
	s.shows(page)
	if history := s.historyTexts(); len(history) != 2 || history[1] != "Halt!" || strings.HasPrefix(long, page) {
		t.Errorf("on the page %q, the history is %q", page, history)
	}
	expect(t, *markers, "ring")
}

func (s *scene) tapButton(action Action) {
	s.t.Helper()
	for _, button := range s.Buttons() {
		if button.Action == action {
			s.tap(button.Bounds.Min.Add(button.Bounds.Size().Div(2)))
			return
		}
	}
	s.t.Fatalf("there is no button %d", action)
}

func TestButtons(t *testing.T) {
	options := instant()
	options.Theme.Buttons = History | Auto | Skip | Back
	s := playLive(t, options, "main.rep", node("One.\nTwo.\nThree.\nWell?\n-> Yes\nAfter."))
	s.tapButton(Back) // There is nothing to go back to, and the tap must not go on.
	s.shows("One.")
	s.tapButton(Auto)
	s.tick(100)
	s.tapButton(Auto)
	s.tick(300)
	s.shows("Two.")
	s.tapButton(Back)
	s.shows("One.")
	s.tapButton(History)
	if !s.HistoryOpen() {
		t.Fatal("the history did not open")
	}
	s.press(Cancel)
	s.tapButton(Skip)
	s.tick(100)
	s.press(Confirm)
	s.tick(100)
	s.shows("After.")
}

func TestAPressStopsTheSkipButton(t *testing.T) {
	options := instant()
	options.Theme.Buttons = Skip
	s := play(t, strings.Repeat("More.\n", 50), options)
	s.tapButton(Skip)
	s.tick(20)
	s.press(Confirm)
	read := len(s.History())
	s.tick(100)
	if read < 4 || len(s.History()) != read {
		t.Errorf("it skipped %d lines, and then %d more", read, len(s.History())-read)
	}
}

func TestTheGameKeepsAPressOnItsOwnButton(t *testing.T) {
	own := image.Rect(0, 0, 40, 20)
	options := instant()
	options.Claims = func(at image.Point) bool { return at.In(own) }
	s := play(t, "One.\nTwo.", options)
	click := Controls{Pointer: image.Pt(5, 5), PointerDown: true}
	if s.takes(click) {
		t.Error("the box took the game's click")
	}
	s.shows("One.")
	s.SetHistoryOpen(true)
	s.tick(1)
	if !s.takes(click) || s.HistoryOpen() {
		t.Error("a click went through the history")
	}
	s.tap(image.Pt(100, 5))
	s.shows("Two.")
}
