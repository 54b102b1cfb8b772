package ui

import (
	"image"
	"math"
)

// gestures turns the state of the controls into what happened at this tick.
type gestures struct {
	Controls
	// pressed holds the actions that began, and Up or Down again as they repeat.
	pressed Action
	// x and y are the pointer's place, and moved says that it changed.
	x, y  float32
	moved bool
	// tapped says that the pointer was released where it went down.
	tapped bool
	// drag is how far down the pointer was dragged, and notches how many steps up the wheel made.
	drag    float32
	notches int

	touch                    touch
	downAt                   image.Point
	downFor, repeatIn, wheel float64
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
)

// update reads a tick's controls. A pointer that strays more than em is dragging.
func (g *gestures) update(now Controls, seconds float64, em float32) {
	before := g.Controls
	g.Controls, g.pressed = now, now.Held&^before.Held
	g.x, g.y, g.moved = float32(now.Pointer.X), float32(now.Pointer.Y), now.Pointer != before.Pointer
	g.repeatIn -= seconds
	if g.pressed&(Up|Down) != 0 {
		g.repeatIn = repeatDelay
	} else if g.repeatIn <= 0 {
		g.pressed |= now.Held & (Up | Down)
		g.repeatIn = repeatInterval
	}
	// Browsers report a notch as many pixels, and touchpads as many fractions.
	notches, rest := math.Modf(g.wheel + min(max(now.Wheel, -1), 1))
	g.notches, g.wheel = int(notches), rest

	g.tapped, g.drag = false, 0
	strayed := now.Pointer.Sub(g.downAt)
	switch {
	case !now.PointerDown:
		g.tapped, g.touch = g.touch == touchTap, touchNone
	case !before.PointerDown:
		g.touch, g.downAt, g.downFor = touchTap, now.Pointer, 0
	case g.touch == touchDrag:
		g.drag = float32(now.Pointer.Y - before.Pointer.Y)
	case g.touch == touchTap && math.Hypot(float64(strayed.X), float64(strayed.Y)) > float64(em):
		g.touch, g.drag = touchDrag, float32(strayed.Y)
	default:
		g.downFor += seconds
	}
}

// skipping reports whether Skip or the pointer is held. A pointer held that long does not also tap when released.
func (g *gestures) skipping() bool {
	if g.touch == touchTap && g.downFor >= holdSeconds {
		g.touch = touchHold
	}
	return g.Held&Skip != 0 || g.touch == touchHold
}

// forget drops the presses that began before something appeared, so that they do not act on it.
func (g *gestures) forget() {
	g.pressed, g.tapped, g.repeatIn = 0, false, math.Inf(1)
	if g.touch != touchHold {
		g.touch = touchNone
	}
}

func (g *gestures) acted() bool {
	return g.pressed != 0 || g.tapped || g.touch != touchNone || g.notches != 0 || g.Held&Skip != 0
}
