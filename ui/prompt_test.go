package ui

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

// playPrompt plays as far as a prompt, whose answer the next line says.
func playPrompt(t *testing.T, arguments string) *scene {
	talk := newTalk(t, map[string]string{"main.rep": node("Your name?\n[let $name = await ask(" + arguments + ")]\nHello, [$name].")})
	s := playFile(t, talk, "main.rep", instant())
	talk.Command("ask", s.Ask, ebreplique.Resumable)
	s.press(Confirm)
	return s
}

func (s *scene) promptHolds(want string) {
	s.t.Helper()
	if text, showing := s.Prompt(); !showing || text != want {
		s.t.Fatalf("the prompt holds %q, want %q; showing: %v", text, want, showing)
	}
}

func TestAPromptByGamepad(t *testing.T) {
	s := playPrompt(t, "")
	s.press(Confirm) // the second of a double press
	s.consider()
	s.press(Up, Left, Confirm) // An empty text is not accepted.
	s.promptHolds("")
	s.press(Right, Down, Right, Confirm, Left, Confirm, Confirm, Cancel)
	s.promptHolds("Ba")
	if !s.takes(Controls{Held: Left}) || !s.IsOpen() {
		t.Error("it leaves the controls to the game")
	}
	s.press(Up, Confirm)
	s.shows("Hello, Ba.")
}

func TestAPromptByFinger(t *testing.T) {
	s := playPrompt(t, "\"Who?\", \"Ame\u0301\", 4")
	s.controls.TouchScreen = image.Pt(844, 390)
	s.consider()
	key := func(row, column int) { s.tap(s.prompt.keys.rect(row, column).Inset(2, 2).Rectangle().Min) }
	key(3, 5)
	s.promptHolds("Am")
	key(3, 0)
	key(2, 4)
	key(3, 2)
	key(0, 0) // past the limit
	s.promptHolds("Amy ")
	key(3, 9)
	s.shows("Hello, Amy.")
}

func TestAPromptKeepsOnlyText(t *testing.T) {
	p := &prompt{limit: 6}
	for typed, want := range map[string]string{
		"  A\nb\t\u202Ec": "Abc", "<b>[$x]": "<b>[$x", "a\xffb": "ab", strings.Repeat("é", 1<<20): "éééééé",
	} {
		p.setText(typed)
		if p.text != want {
			t.Errorf("got %q, want %q", p.text, want)
		}
	}
}

func TestALoadAsksAgain(t *testing.T) {
	s := playPrompt(t, `"", "Ash"`)
	save, err := s.talk.Save()
	s.consider()
	s.press(Up, Left, Confirm)
	s.shows("Hello, Ash.")
	if err := errors.Join(err, s.talk.Load(save)); err != nil {
		t.Fatal(err)
	}
	s.tick(2)
	s.promptHolds("Ash")
	if question := s.promptQuestion().Plain; question != "Your name?" {
		t.Errorf("it asks %q", question)
	}
}

func TestAPromptWaitsItsTurn(t *testing.T) {
	talk := newTalk(t, map[string]string{"main.rep": node("One."), "ask.rep": node("[let $name = await ask(\"Who?\")]")})
	s := playFile(t, talk, "main.rep", instant())
	talk.Command("ask", s.Ask, ebreplique.Resumable)
	talk.Attach(nil, "ask.rep", nil).Start("")
	s.tick(3)
	s.shows("One.")
	s.press(Confirm)
	s.promptHolds("")
}

func TestAPromptEndsWithItsDialogue(t *testing.T) {
	s := playPrompt(t, "")
	s.promptHolds("")
	s.runner.Stop()
	s.tick(2)
	if _, showing := s.Prompt(); showing || s.IsOpen() || len(s.prompts) > 0 {
		t.Error("it still asks")
	}
}

func TestIdleFramesAllocateNothingInAnyView(t *testing.T) {
	needDisplay(t)
	theme := pixelTheme()
	theme.Buttons, theme.Frame = allButtons, &NineSlice{Image: solid(pureRed), Left: 4, Top: 4, Right: 4, Bottom: 4, Tile: true}
	page := playPages(t, "<wave>One.</wave>\nMira: Two.\n-> Yes")
	page.press(Confirm, Confirm)
	battle, _ := withBattle(t, instant())
	for name, s := range map[string]*scene{"a page": page.scene, "a prompt": playPrompt(t, ""), "a battle": battle} {
		s.SetTheme(theme)
		s.resize(320, 180)
		frame := func() {
			s.tick(1)
			s.Draw(s.canvas)
		}
		allowed := 0.0
		if s.prompt != nil {
			allowed = 1 // by Ebitengine's text input
		}
		if allocations := steadyAllocations(frame); allocations > allowed {
			t.Errorf("%v allocations a frame at %s", allocations, name)
		}
	}
}
