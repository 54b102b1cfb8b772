package ui

import "testing"

func TestSkippingCanStopAtWhatIsUnread(t *testing.T) {
	s := play(t, "One.\nTwo.\nThree.\nFour.\n-> Again\n    => start", BoxOptions{Settings: &Settings{Instant: true, SkipReadOnly: true}})
	skip := func() {
		s.controls.Held = Skip
		s.tick(60)
		s.controls.Held = 0
		s.tick(1)
	}
	skip()
	s.shows("One.")
	s.press(Confirm, Confirm)
	s.runner.Restart("")
	s.tick(2)
	s.shows("One.")
	skip()
	s.shows("Three.")
	s.Settings.SkipReadOnly = false
	skip()
	s.shows("Four.")
}
