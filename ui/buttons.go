package ui

import (
	"image"
	"math"

	"github.com/ebreplique/replique/ui/layout"
)

const allButtons = History | Auto | Skip | Back

// buttonOrder lists the buttons from the box's outer edge inward.
var buttonOrder = [...]Action{History, Skip, Auto, Back}

// ShownButton is a button as the box shows it.
type ShownButton struct {
	Action Action
	Bounds image.Rectangle
	// Enabled says that a press would do something, and On that auto-advance or skipping is switched on.
	Enabled, On bool
}

// Buttons returns the buttons that show, from the box's outer edge inward.
func (b *Box) Buttons() (shown []ShownButton) {
	b.lay()
	if !b.showsPanel() {
		return nil
	}
	for action, bounds := range b.buttons {
		shown = append(shown, ShownButton{action, bounds.Rectangle(), b.isEnabled(action), b.isOn(action)})
	}
	return shown
}

// buttons yields each button with its place.
func (b *Box) buttons(yield func(Action, layout.Rect) bool) {
	shown, bounds := b.look.Buttons, b.frame.Button
	if shown == 0 && b.canOpenHistory() && len(b.history.shown()) > 1 {
		shown = History
	}
	if b.options.HideHistoryButton {
		shown &^= History
	}
	for _, action := range buttonOrder {
		if shown&action == 0 {
			continue
		}
		if !yield(action, bounds) {
			return
		}
		bounds.X += b.frame.ButtonStep
	}
}

func (b *Box) isEnabled(action Action) bool {
	switch {
	case b.runner == nil || b.leavesControls():
		return false
	case action == History:
		return b.canOpenHistory()
	case action == Skip:
		return b.waitsFor != forChoice && b.maySkip()
	case action == Back:
		return b.runner.CanRewind()
	}
	return true
}

func (b *Box) isOn(action Action) bool {
	return action == Auto && b.Settings.AutoAdvance || action == Skip && b.skipLocked
}

// buttonAt returns the button nearest to the pointer of those that it is close enough to press, or 0.
func (b *Box) buttonAt(g *gestures) (nearest Action) {
	if !b.showsPanel() || b.showsMenu() && b.menu.area.Contains(g.x, g.y) {
		return 0
	}
	least := math.Inf(1)
	for action, bounds := range b.buttons {
		distance := math.Abs(float64(bounds.X + bounds.W/2 - g.x))
		if distance < least && reach(bounds, b.frame.Em, g.fingerSize(b.screen)).Contains(g.x, g.y) {
			nearest, least = action, distance
		}
	}
	return nearest
}

// pressButton acts on a tapped button or its key, and reports whether there was one.
func (b *Box) pressButton() bool {
	g := &b.gestures
	action := g.pressed & (History | Auto | Back)
	if g.tapped {
		action |= b.buttonAt(g)
	}
	if g.turned >= 1 && b.waitsFor != forChoice {
		action |= History
	}
	switch {
	case action&History != 0:
		b.SetHistoryOpen(true)
	case action&Auto != 0:
		b.Settings.AutoAdvance = !b.Settings.AutoAdvance
	case action&Skip != 0:
		b.skipLocked = b.isEnabled(Skip)
	case action&Back != 0:
		b.skipLocked = false
		_ = b.runner.Rewind() // It is refused where the button shows as disabled, and then changes nothing.
	}
	return action != 0
}

func (b *Box) drawButtons(c *canvas, drop float32) {
	var pointed Action
	if b.gestures.TouchScreen == (image.Point{}) || b.gestures.PointerDown { // A lifted finger points at nothing.
		pointed = b.buttonAt(&b.gestures)
	}
	for action, bounds := range b.buttons {
		state := buttonOff
		switch {
		case b.isOn(action), action == pointed && action&(Auto|Skip) == 0 && b.isEnabled(action):
			state = buttonActive
		case !b.isEnabled(action):
			state = buttonDisabled
		}
		bounds.Y += drop
		b.look.actionButton(c, action, bounds, b.frame.Em, state)
	}
}
