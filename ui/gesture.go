package ui

import (
	"image"
	"math"

	"github.com/ebreplique/replique/ui/layout"
)

// gestures turns the state of the controls into what happened at this tick.
type gestures struct {
	Controls
	// pressed holds the actions that began, and the directions again as they repeat.
	pressed Action
	// x and y are the pointer's place, and moved says that it changed.
	x, y  float32
	moved bool
	// released says that a press of the pointer ended, and tapped that it did so where it began.
	released, tapped bool
	// scroll is how far down a drag or the wheel has moved what is under the pointer.
	scroll float32
	// turned is how many notches up the wheel has gone without a break.
	turned float64

	touch                        touch
	downAt                       image.Point
	downFor, repeatIn, wheelIdle float64
}

// touch is what the pointer's press has turned out to be. A tap acts only on
// release, since until then it may become a drag or a hold.
type touch uint8

const (
	touchNone touch = iota
	touchTap
	touchDrag
	touchHold
)

const (
	holdSeconds                 = 0.8
	repeatDelay, repeatInterval = 0.4, 0.1
	// wheelBreak is the stillness, in seconds, that ends one turn of the wheel.
	wheelBreak  = 0.3
	emsPerNotch = 3
	directions  = Up | Down | Left | Right
)

// update reads a tick's controls. A pointer that strays more than em is dragging.
func (g *gestures) update(now Controls, seconds float64, em float32) {
	before := g.Controls
	g.Controls = now
	g.pressed = now.Held &^ before.Held
	g.repeatIn -= seconds
	if g.pressed&directions != 0 {
		g.repeatIn = repeatDelay
	} else if g.repeatIn <= 0 {
		g.pressed |= now.Held & directions
		g.repeatIn = repeatInterval
	}
	g.updateWheel(seconds, em)
	g.updatePointer(before, seconds, em)
}

func (g *gestures) updateWheel(seconds float64, em float32) {
	notches := min(max(g.Wheel, -1), 1)
	g.scroll = float32(notches) * emsPerNotch * em
	g.wheelIdle += seconds
	if g.wheelIdle > wheelBreak || g.turned >= 1 {
		g.turned = 0
	}
	if notches != 0 {
		g.turned = max(g.turned+notches, 0)
		g.wheelIdle = 0
	}
}

func (g *gestures) updatePointer(before Controls, seconds float64, em float32) {
	g.x, g.y = float32(g.Pointer.X), float32(g.Pointer.Y)
	g.moved = g.Pointer != before.Pointer
	g.released = !g.PointerDown && g.touch != touchNone
	g.tapped = g.released && g.touch == touchTap
	strayed := g.Pointer.Sub(g.downAt)
	switch {
	case !g.PointerDown:
		g.touch = touchNone
	case !before.PointerDown:
		g.touch = touchTap
		g.downAt = g.Pointer
		g.downFor = 0
	case g.touch == touchDrag:
		g.scroll += float32(g.Pointer.Y - before.Pointer.Y)
	case g.touch == touchTap && math.Hypot(float64(strayed.X), float64(strayed.Y)) > float64(em):
		g.touch = touchDrag
		g.scroll += float32(strayed.Y)
	default:
		g.downFor += seconds
	}
}

// holding reports whether the pointer has been held down for a while. Once it says so, the release is no tap.
func (g *gestures) holding() bool {
	if g.touch == touchTap && g.downFor >= holdSeconds {
		g.touch = touchHold
	}
	return g.touch == touchHold
}

// forget drops the presses that began before something appeared, so that they do not act on it.
func (g *gestures) forget() {
	g.pressed = 0
	g.repeatIn = math.Inf(1)
	g.forgetTap()
}

func (g *gestures) forgetTap() {
	g.tapped, g.released = false, false
	if g.touch != touchHold {
		g.touch = touchNone
	}
}

// acted reports whether the player used the pointer, or one of some actions.
func (g *gestures) acted(actions Action) bool {
	return (g.pressed|g.Held&Skip)&actions != 0 || g.released || g.touch != touchNone || g.scroll != 0
}

// fingerSize returns how many pixels of the game's screen a target needs for a finger, or 0 with no touch screen.
func (g *gestures) fingerSize(screen image.Rectangle) float32 {
	const fingertip = 44 // device-independent pixels
	if g.TouchScreen.X <= 0 || g.TouchScreen.Y <= 0 {
		return 0
	}
	size := layout.RectOf(screen)
	shrunk := max(size.W/float32(g.TouchScreen.X), size.H/float32(g.TouchScreen.Y))
	return float32(math.Ceil(float64(fingertip * shrunk)))
}

// reach widens a small target, so that it is easy to hit and large enough for a finger.
func reach(target layout.Rect, em, finger float32) layout.Rect {
	return target.Inset(-max(em/3, (finger-target.W)/2), -max(em/3, (finger-target.H)/2))
}
