package main

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/examples/shared/window"
)

const (
	pace  = 1.3 // pixels a tick
	reach = 26  // how near is near enough to talk
)

type hero struct {
	*art.Person
	// errand is where a click or a touch has sent the hero, or nil.
	errand *errand
}

type errand struct {
	x, y float64
	// to is who to talk to there, or nil.
	to *villager
}

// control moves the hero as the player asks, and returns the villager to talk to, if any.
func (h *hero) control(v *village, villagers []*villager) *villager {
	if point, ok := window.Pointed(); ok {
		x, y := v.PlaceAt(point)
		h.errand = &errand{x: x, y: y}
		for _, who := range villagers {
			if who.Distance(x, y+11) < 16 { // from the middle of the figure
				h.errand = &errand{who.X, who.Y, who}
			}
		}
	}
	if near := h.nearest(villagers); near != nil && (window.Confirmed() || h.errand != nil && h.errand.to == near) {
		h.errand = nil
		return near
	}
	if dx, dy := steering(); dx != 0 || dy != 0 {
		h.errand = nil
		h.step(v, dx, dy)
	} else if e := h.errand; e != nil && (h.Distance(e.x, e.y) < pace || !h.step(v, e.x-h.X, e.y-h.Y)) {
		h.errand = nil
	}
	return nil
}

// step walks one pace in a direction, sliding along obstacles, and reports whether there was a way.
func (h *hero) step(v *village, dx, dy float64) bool {
	length := math.Hypot(dx, dy)
	dx, dy = dx/length, dy/length
	for _, way := range [][2]float64{{dx, dy}, {math.Round(dx * 1.4), 0}, {0, math.Round(dy * 1.4)}} {
		if x, y := h.X+way[0]*pace, h.Y+way[1]*pace; way != [2]float64{} && v.isFree(x, y) {
			h.StepToward(x, y, pace)
			return true
		}
	}
	return false
}

// nearest returns the villager within reach, or nil. No two stand close enough to share it.
func (h *hero) nearest(villagers []*villager) *villager {
	for _, v := range villagers {
		if h.Distance(v.X, v.Y) <= reach {
			return v
		}
	}
	return nil
}

var directions = []struct {
	dx, dy        float64
	arrow, letter ebiten.Key
	button        ebiten.StandardGamepadButton
}{
	{-1, 0, ebiten.KeyArrowLeft, ebiten.KeyA, ebiten.StandardGamepadButtonLeftLeft},
	{1, 0, ebiten.KeyArrowRight, ebiten.KeyD, ebiten.StandardGamepadButtonLeftRight},
	{0, -1, ebiten.KeyArrowUp, ebiten.KeyW, ebiten.StandardGamepadButtonLeftTop},
	{0, 1, ebiten.KeyArrowDown, ebiten.KeyS, ebiten.StandardGamepadButtonLeftBottom},
}

// steering returns the direction that the keys, a pad or a stick give.
func steering() (dx, dy float64) {
	gamepads := ebiten.AppendGamepadIDs(nil)
	for _, d := range directions {
		held := ebiten.IsKeyPressed(d.arrow) || ebiten.IsKeyPressed(d.letter)
		for _, id := range gamepads {
			tilt := d.dx*ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal) +
				d.dy*ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
			held = held || tilt > 0.4 || ebiten.IsStandardGamepadButtonPressed(id, d.button)
		}
		if held {
			dx, dy = dx+d.dx, dy+d.dy
		}
	}
	return dx, dy
}
