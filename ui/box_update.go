package ui

// skipInterval leaves each skipped page on screen for a glimpse.
const skipInterval = 0.06

// Update reads the controls, types, and answers the plugin. Call it once a tick, before the plugin's Update.
func (b *Box) Update() {
	seconds := tickSeconds()
	b.gestures.update(b.options.Input.Read(), seconds, b.frame.Em)
	b.leaveOutsidePresses()
	acted, wasOpen := b.gestures.acted(), b.IsOpen()
	b.follow()
	b.judgeRead()
	if b.feed.talk.Paused() {
		b.gestures.forget()
		b.tookInput = false
		return
	}
	b.tookInput = acted && (wasOpen || b.IsOpen())
	b.time += seconds
	if b.waitsFor == forChoice && !b.menu.appeared {
		b.runner.RestartTimer()
	}
	b.lay()
	switch {
	case b.history.open:
		b.history.update(&b.gestures, b.frame.Em)
	case b.runner == nil:
	case b.asksForHistory():
		b.SetHistoryOpen(true)
	case b.showsMenu():
		b.choose()
	default:
		b.read(seconds)
	}
	b.panelFader.update(b.runner != nil && !b.stage.isEmpty(), b.look)
	b.menuFader.update(b.showsMenu(), b.look)
	b.history.fader.update(b.history.open, b.look)
	b.stage.deliver(b.options.OnMarker)
}

func (b *Box) leaveOutsidePresses() {
	g := &b.gestures
	if !b.options.PointerInside || b.history.open {
		return
	}
	inside := b.frame.Panel.Contains(g.x, g.y) || b.frame.Button.Contains(g.x, g.y) ||
		b.waitsFor == forChoice && b.menu.area.Contains(g.x, g.y)
	if !inside {
		g.notches = 0
		if g.touch == touchTap {
			g.touch = touchNone
		}
	}
}

func (b *Box) asksForHistory() bool {
	g := &b.gestures
	// A finger needs a larger target than the button looks.
	onButton := g.tapped && b.showsButton() && b.frame.Button.Inset(-b.frame.Em/3, -b.frame.Em/3).Contains(g.x, g.y)
	return b.canOpenHistory() && (g.pressed&History != 0 || onButton || g.notches > 0 && b.waitsFor != forChoice)
}

// showsMenu reports whether choices wait and their question is all there.
func (b *Box) showsMenu() bool { return b.waitsFor == forChoice && b.menu.appeared }

func (b *Box) choose() {
	if left, timed := b.runner.SecondsLeft(); timed {
		b.timeShare = float32(min(left/b.menu.group.Seconds, 1))
	}
	if b.answered || b.followLink() {
		return
	}
	if picked := b.menu.update(&b.gestures, b.frame.Em); picked != nil {
		b.feed.talk.Select(b.token, picked.Index)
		b.history.addChoice(picked, b.look)
		b.answered = true
	} else if b.menu.selected != b.announced && b.menu.selected >= 0 && b.options.OnAnnounce != nil {
		at := b.menu.position()
		text := b.menu.items[at].view.Text
		b.announced = b.menu.selected
		b.options.OnAnnounce(Announcement{Text: text.Plain, Language: text.Language, Choice: at + 1, Choices: len(b.menu.items)})
	}
}

func (b *Box) followLink() bool {
	if !b.gestures.tapped || b.options.OnLink == nil {
		return false
	}
	target, ok := b.stage.linkAt(b.gestures.x-b.frame.Text.X, b.gestures.y-b.frame.Text.Y)
	if ok {
		b.options.OnLink(target)
	}
	return ok
}

// read types the stage, and goes on when the player asks, skips, or has had time to read.
func (b *Box) read(seconds float64) {
	if b.followLink() {
		return
	}
	g, stage := &b.gestures, &b.stage
	b.skipIn -= seconds
	pressed, skipping := g.pressed&Confirm != 0 || g.tapped, g.skipping() && b.skippable && (b.readBefore || !b.Settings.SkipReadOnly)
	switch {
	case stage.typing() && (pressed || skipping):
		stage.completePage()
		b.skipIn = skipInterval
	case pressed || skipping && b.skipIn <= 0 || b.goesOnByItself():
		b.goOn()
	default:
		stage.update(seconds, b.Settings)
	}
	if b.waitsFor == forChoice && !stage.typing() && stage.onLastPage() {
		b.menu.appeared, b.timeShare = true, 1
		g.forget()
	}
}

func (b *Box) goesOnByItself() bool {
	if !b.Settings.AutoAdvance || !b.stage.hasBeenRead(b.Settings) {
		return false
	}
	// A voice speaks the whole line, so it holds only the last page.
	return !b.stage.onLastPage() || b.waitsForPress() && (b.options.HoldAuto == nil || !b.options.HoldAuto(b.runner))
}

func (b *Box) goOn() {
	if b.stage.turnPage() {
		b.stage.update(0, b.Settings) // An instant page must not show empty for a frame.
	} else if b.waitsForPress() || b.waitsFor == forPause && !b.pause.Unskippable && !b.answered {
		b.feed.talk.Advance(b.token)
		b.answered = true
	}
}

// waitsForPress reports whether the stop goes on only when the box says so.
func (b *Box) waitsForPress() bool {
	return !b.answered && (b.waitsFor == forLine || b.waitsFor == forPause && b.pause.Seconds <= 0)
}

// showsMore reports whether a press would show something more.
func (b *Box) showsMore() bool {
	return b.runner != nil && !b.stage.typing() && (!b.stage.onLastPage() || b.waitsForPress())
}
