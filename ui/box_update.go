package ui

import (
	"cmp"
	"slices"
)

const (
	// skipInterval leaves each skipped page on screen for a glimpse.
	skipInterval = 0.06
	// defaultChoiceDelay is longer than the gap in a double press, and shorter than it takes to read a choice.
	defaultChoiceDelay = 0.4
	// boxActions are those that the box uses while neither the history nor a prompt is open.
	boxActions = Confirm | Up | Down | Skip | History | Auto | Back
)

// Update reads the controls, types, and answers the plugin. Call it once a tick, before the plugin's Update.
func (b *Box) Update() {
	seconds := tickSeconds()
	b.gestures.update(b.options.Input.Read(), seconds, b.frame.Em)
	b.leavePressesToGame()
	before, listened := b.gestures, b.listensTo()
	b.stopSkippingAtAPress()
	b.follow()
	b.judgeRead()
	b.lay()
	b.followPrompts()
	b.lay()
	listened |= b.listensTo()
	b.tookInput = listened != 0 && before.acted(listened)
	b.holdTimeLimits()
	b.historyView.open = b.historyView.open && b.canOpenHistory()
	if !b.feed.talk.Paused() {
		b.time += seconds
	}
	if b.historyView.open || b.isFrozen() {
		b.menu.age = 0
		b.skipLocked = false
	}
	switch {
	case b.historyView.open:
		b.historyView.update(&b.gestures, b.frame.Em)
	case b.isFrozen():
		b.gestures.forget()
	case b.runner == nil:
		b.waitForHistoryKey()
	case b.prompt != nil:
		b.updatePrompt(seconds)
	case b.leavesControls():
		b.gestures.forget()
		b.stage.update(seconds, b.Settings)
	case b.pressButton():
	case b.showsMenu():
		b.choose(seconds)
	default:
		b.read(seconds)
	}
	b.panelFader.update(b.showsPanel(), b.look)
	b.menuFader.update(b.showsMenu(), b.look)
	b.historyView.fader.update(b.historyView.open, b.look)
	b.stage.deliverTyped(b.options.OnType, Typed{Runner: b.runner, Speaker: b.stage.line.Speaker})
	b.stage.deliver(b.options.OnMarker)
}

// listensTo returns the actions that the box would use now. With none, it leaves the pointer alone too.
func (b *Box) listensTo() Action {
	switch {
	case b.historyView.open:
		return boxActions | Cancel
	case b.prompt != nil && !b.isFrozen():
		return boxActions | Cancel | Left | Right
	case b.runner == nil || b.isFrozen() || b.leavesControls():
		return 0
	}
	return boxActions
}

func (b *Box) isFrozen() bool { return b.feed.talk.Paused() || b.isHidden() }

func (b *Box) isHidden() bool { return b.Hidden || b.hiddenByCommand() || b.isSuspended() }

func (b *Box) isSuspended() bool { return b.runner != nil && b.runner.Suspended() }

func (b *Box) hiddenByCommand() bool {
	return b.waitsFor == forCommand && slices.Contains(b.options.HideDuring, b.command)
}

// leavesControls reports whether a command has the player's attention, and the box no page left to turn.
func (b *Box) leavesControls() bool {
	b.lay()
	return b.waitsFor == forCommand && b.stage.onLastPage()
}

// leavePressesToGame forgets a press on the game's own buttons and, if it asks, any outside the box.
func (b *Box) leavePressesToGame() {
	g := &b.gestures
	if b.historyView.open || b.prompt != nil || g.touch != touchTap && g.Wheel == 0 {
		return
	}
	if b.showsMenu() && b.menu.area.Contains(g.x, g.y) {
		return
	}
	inside := b.frame.Panel.Contains(g.x, g.y) || b.buttonAt(g) != 0
	if b.options.PointerInside && !inside || b.options.Claims != nil && b.options.Claims(g.Pointer) {
		g.scroll, g.turned = 0, 0
		g.forgetTap()
	}
}

// stopSkippingAtAPress acts as the pointer goes down, since lines pass too quickly to wait for its release.
func (b *Box) stopSkippingAtAPress() {
	if g := &b.gestures; b.skipLocked && (g.pressed&Confirm != 0 || g.touch == touchTap) {
		b.skipLocked = false
		g.forget()
	}
}

// holdTimeLimits keeps time from running out on choices that the player cannot see.
func (b *Box) holdTimeLimits() {
	// A suspended runner's time stands still by itself.
	if b.waitsFor == forChoice && !b.showsMenu() && !b.isSuspended() {
		b.runner.RestartTimer()
	}
	for _, held := range b.waiting.order {
		if !held.runner.Suspended() {
			held.runner.RestartTimer()
		}
	}
}

// waitForHistoryKey lets the player look back between dialogues.
func (b *Box) waitForHistoryKey() {
	if b.gestures.pressed&History != 0 && len(b.history.shown()) > 0 {
		b.SetHistoryOpen(true)
		b.tookInput = true
	}
}

func (b *Box) showsPanel() bool {
	hasContent := !b.stage.isEmpty() || b.showsMenu() && b.frame.ChoiceStyle == ChoiceInside
	return b.runner != nil && hasContent && b.prompt == nil && !b.gaveWay && !b.isHidden()
}

// showsMenu reports whether choices wait and their question is all there.
func (b *Box) showsMenu() bool { return b.waitsFor == forChoice && b.menu.appeared && !b.isHidden() }

func (b *Box) choose(seconds float64) {
	if left, timed := b.runner.SecondsLeft(); timed {
		b.timeShare = float32(min(left/b.menu.group.Seconds, 1))
	}
	if b.answered || b.followLink() {
		return
	}
	b.ignoreHastyPresses(seconds)
	if picked := b.menu.update(&b.gestures); picked != nil {
		b.feed.talk.Select(b.token, picked.Index)
		b.picked = b.history.addChoice(picked, b.page)
		b.answered = true
	} else if b.menu.selected != b.announced && b.menu.selected >= 0 && b.options.OnAnnounce != nil {
		at := b.menu.position()
		text := b.menu.items[at].view.Text
		b.announced = b.menu.selected
		b.options.OnAnnounce(Announcement{Text: text.Plain, Language: text.Language, Choice: at + 1, Choices: len(b.menu.items)})
	}
}

// ignoreHastyPresses drops a press that comes too soon after the choices did
// to be meant for them. A player who moves the selection has seen them.
func (b *Box) ignoreHastyPresses(seconds float64) {
	g, delay := &b.gestures, b.choiceDelay()
	b.menu.age += seconds
	if g.pressed&(Up|Down) != 0 {
		b.menu.age = max(b.menu.age, delay)
	}
	if b.menu.age < delay {
		g.pressed &^= Confirm
		g.forgetTap()
	}
}

func (b *Box) choiceDelay() float64 { return cmp.Or(b.options.ChoiceDelay, defaultChoiceDelay) }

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
	pressed := g.pressed&Confirm != 0 || g.tapped
	b.skipLocked = b.skipLocked && b.maySkip()
	skipping := b.isSkipping()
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
		b.menu.appeared = true
		b.timeShare = 1
		g.forget()
	}
}

// maySkip reports whether the Skip key and button may pass this line.
func (b *Box) maySkip() bool { return b.skippable && (b.readBefore || !b.Settings.SkipReadOnly) }

// isSkipping trusts a held pointer less than a key, since a slow click or a resting thumb is one too.
func (b *Box) isSkipping() bool {
	if !b.maySkip() {
		return false
	}
	return b.skipLocked || b.gestures.Held&Skip != 0 || (b.readBefore || b.Settings.PointerSkipsUnread) && b.gestures.holding()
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
	return b.runner != nil && !b.isHidden() && !b.stage.typing() && (!b.stage.onLastPage() || b.waitsForPress())
}
