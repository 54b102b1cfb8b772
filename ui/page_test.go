package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

func playPages(t *testing.T, body string) *liveScene {
	s := playLive(t, instant(), "main.rep", node("Boxed.\n>> page_mode(true)\n"+body))
	s.talk.Command("page_mode", s.SetPageMode, ebreplique.Reversible)
	s.press(Confirm)
	return s
}

// page returns all that the page shows, from its top.
func (s *scene) page() (texts []string) {
	for _, entry := range s.Page() {
		texts = append(texts, entry.Text)
	}
	return append(texts, s.Text())
}

const pagedStory = "One.\nMira: Two.\n-> Yes\nThree.\n>> page_mode(true)\nFresh.\n>> page_mode(false)\nBack.\nAgain."

func TestLinesPileUpOnAPage(t *testing.T) {
	s := playPages(t, pagedStory)
	expect(t, s.page(), "One.")
	s.press(Confirm, Confirm)
	s.consider()
	if bounds := s.Choices()[0].Bounds; !bounds.In(s.frame.Panel.Rectangle()) || s.frame.Panel.H < 400 {
		t.Errorf("the choice is at %v, on a page at %v", bounds, s.frame.Panel)
	}
	s.press(Confirm)
	expect(t, s.page(), "One.", "Two.", "Yes", "Three.")
	s.press(Confirm)
	expect(t, s.page(), "Fresh.")
	s.press(Confirm, Confirm)
	expect(t, s.page(), "Again.")
	if s.frame.Panel.H > 200 {
		t.Errorf("the box is at %v", s.frame.Panel)
	}
}

func TestAFullPageIsWiped(t *testing.T) {
	var body strings.Builder
	for i := range 40 {
		fmt.Fprintf(&body, "Line %d.\n", i)
	}
	s := playPages(t, body.String())
	var pages, before []string
	for ; s.IsOpen(); s.press(Confirm) {
		now := s.page()
		if len(now) <= len(before) {
			pages = append(pages, before...)
			expect(t, now, fmt.Sprintf("Line %d.", len(pages)))
		}
		if bottom := s.frame.Text.Y + s.stage.height(); bottom > s.frame.Panel.Bottom() {
			t.Fatalf("%q ends at %v, off the page", s.Text(), bottom)
		}
		before = now
	}
	if len(pages) < 20 || len(pages)+len(before) != 40 {
		t.Errorf("the full pages held %q", pages)
	}
}
