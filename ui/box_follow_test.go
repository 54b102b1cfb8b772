package ui

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
)

func withBark(t *testing.T, options BoxOptions) (*scene, *ebreplique.Runner) {
	talk := newTalk(t, map[string]string{"main.rep": node("One.\nTwo."), "bark.rep": node("Halt!<ring/>\nWho goes there?")})
	return playFile(t, talk, "main.rep", options), talk.Attach("guard", "bark.rep", nil)
}

func TestABarkWaitsItsTurn(t *testing.T) {
	s, bark := withBark(t, instant())
	bark.Start("")
	s.press(0, Confirm)
	s.shows("Two.")
	s.press(Confirm)
	s.shows("Halt!")
}

func TestFilterAndShow(t *testing.T) {
	options := instant()
	options.Filter = func(r *ebreplique.Runner) bool { return r.Entity() == nil }
	s, bark := withBark(t, options)
	bark.Start("")
	s.tick(2)
	s.Show(bark)
	s.tick(1)
	s.shows("Halt!")
	s.press(Confirm, Confirm)
	s.shows("One.")
	bark.Start("")
	s.press(Confirm, Confirm)
	if s.IsOpen() {
		t.Error("it shows a runner that the filter refuses")
	}
}

func TestUnevenUpdates(t *testing.T) {
	s := play(t, "One.\nTwo.\nThree.", instant())
	s.controls.Held = Confirm
	s.tick(1)
	s.Update()
	s.Update()
	expect(t, s.historyTexts(), "One.", "Two.")

	s.talk.Advance(s.runner.Token())
	s.talk.Update()
	s.talk.Update()
	s.Update()
	s.shows("Three.")

	options := instant()
	late := NewBox(s.talk, &options)
	late.Update()
	if late.Text() != "Three." {
		t.Errorf("a late box shows %q", late.Text())
	}
}

func TestStoppingCloses(t *testing.T) {
	var options BoxOptions
	markers := noteMarkers(&options)
	s := play(t, "A line of some length.<ring/>", options)
	s.runner.Stop()
	s.tick(3)
	if s.IsOpen() || len(*markers) > 0 {
		t.Errorf("open %v, markers %q", s.IsOpen(), *markers)
	}
}

func TestAppendsClearsAndPauses(t *testing.T) {
	s := playRumor(t, `$ ann = "Ann"
$ bob = "Bob"
say ann "One."
add ann "Two." no_wait
add ann "Three."
add bob "Hm."
add ann "Four."
clear
pause 1 cant_skip
say "Five." no_wait
pause 100
pause
say "Six."
`, instant())
	for _, want := range []string{"One. Two. Three.", "Hm.", "One. Two. Three. Four.", "", ""} {
		s.press(Confirm)
		s.shows(want)
	}
	s.tick(60)
	s.shows("Five.")
	s.press(Confirm)
	s.shows("Five.")
	s.press(Confirm)
	s.shows("Six.")
	expect(t, s.historyTexts(), "One. Two. Three.", "Hm.", "Four.", "Five.", "Six.")
}

func TestAnAppendedPartOpensItsPage(t *testing.T) {
	s := playRumor(t, "say \"a\\nb\\nc\\n\"\nadd \"d\"\n", instant())
	s.press(Confirm)
	s.shows("d")
}

func TestALineCutByACommandIsOneLine(t *testing.T) {
	talk := newTalk(t, map[string]string{"main.dialogue.md": "Mara: Look. `Flash()` There.\n\nMara: Next.\n"})
	talk.Command("Flash", func() {})
	s := playFile(t, talk, "main.dialogue.md", BoxOptions{})
	s.tick(120)
	s.shows("Look. There.")
	s.press(Confirm)
	s.shows("N")
}

const askInTime = "say \"A question that takes a while to type?\" no_wait\nchoice \"Yes\":\n    say \"Good.\"\nchoice \"No\":\n    say \"Late.\"\nchoose"

func TestChoicesWaitForTheirQuestion(t *testing.T) {
	s := playRumor(t, askInTime+"\n", BoxOptions{})
	expect(t, s.choiceTexts())
	s.press(Confirm)
	expect(t, s.choiceTexts(), "Yes", "No")
}

func TestTimeLimit(t *testing.T) {
	s := playRumor(t, askInTime+" 1 in 2 default 1\n", BoxOptions{})
	s.shows("A question that takes a while to type?")
	s.press(History)
	s.tick(57)
	if s.timeShare < 0.45 || s.timeShare > 0.55 || s.HistoryOpen() {
		t.Errorf("%v of the time is left; history open: %v", s.timeShare, s.HistoryOpen())
	}
	s.tick(120)
	s.shows("Late.")
}

func TestLoadingReturnsToTheSavedLine(t *testing.T) {
	options := instant()
	markers := noteMarkers(&options)
	s := play(t, "One.<ring/>\nTwo.", options)
	save, err := s.talk.Save()
	if err != nil {
		t.Fatal(err)
	}
	s.press(Confirm)
	if err := s.talk.Load(save); err != nil {
		t.Fatal(err)
	}
	s.tick(2)
	s.shows("One.")
	s.press(Confirm)
	expect(t, s.historyTexts(), "One.", "Two.")
	expect(t, *markers, "ring")
}

func TestATimeLimitWaitsForAQuestionOfSeveralPages(t *testing.T) {
	s := playRumor(t, strings.Replace(askInTime, "A question", `a\nb\nc\nA question`, 1)+" 1 in 2 default 1\n", instant())
	s.tick(300)
	if !strings.HasPrefix(s.Text(), "a") || len(s.Choices()) > 0 {
		t.Fatalf("the box shows %q and %q", s.Text(), s.choiceTexts())
	}
	s.press(Confirm)
	s.shows("A question that takes a while to type?")
	s.tick(110)
	expect(t, s.choiceTexts(), "Yes", "No")
	s.tick(15)
	s.shows("Late.")
}

func TestMoods(t *testing.T) {
	calm, angry := ebiten.NewImage(1, 1), ebiten.NewImage(1, 1)
	options := instant()
	options.Theme.Speakers = map[string]Speaker{"Mira": {Portrait: calm, Moods: map[string]*ebiten.Image{"angry": angry}}}
	s := play(t, "Mira: a\nMira: b #angry\nMira: c #sad\nMira: d #mood:angry\nTom: e #angry", options)
	for i, want := range []*ebiten.Image{calm, angry, calm, angry, nil} {
		if s.stage.portrait != want {
			t.Errorf("line %d has the wrong portrait", i)
		}
		s.press(Confirm)
	}
}

func TestBubblesAdvanceByThemselves(t *testing.T) {
	isGuard := func(r *ebreplique.Runner) bool { return r.Entity() != nil }
	options := instant()
	options.Filter = func(r *ebreplique.Runner) bool { return !isGuard(r) }
	s, first := withBark(t, options)
	second := s.talk.Attach("other guard", "bark.rep", nil)
	rings := 0
	bubbles := NewBubbles(s.talk, isGuard, func(*ebreplique.Runner, string) (float64, float64, bool) { return 0, 0, true },
		&BubbleOptions{OnMarker: func(*ebreplique.Runner, dialogue.Span) { rings++ }})
	run := func(ticks int) {
		for range ticks {
			bubbles.Update()
			s.tick(1)
		}
	}
	first.Start("")
	run(100)
	second.Start("")
	run(20)
	expect(t, []string{bubbles.Text(first), bubbles.Text(second), s.Text()}, "Who goes there?", "Halt!", "One.")
	run(400)
	if first.Running() || second.Running() || rings != 2 || len(bubbles.bubbles) != 0 {
		t.Errorf("%d rings, %d bubbles left", rings, len(bubbles.bubbles))
	}
	s.shows("One.")
}
