package main

import (
	"image"
	"math"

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
	// route is the places still to pass.
	route []image.Point
	// to is who to talk to at its end, or nil.
	to *villager
}

// control moves the hero as the player asks, and returns the villager to talk to, if any.
func (h *hero) control(v *village, villagers []*villager) *villager {
	if point, ok := window.Pointed(); ok {
		x, y := v.PlaceAt(point)
		h.send(v, villagers, x, y)
	}
	if near := h.nearest(villagers); near != nil && (window.Confirmed() || h.errand != nil && h.errand.to == near) {
		h.errand = nil
		return near
	}
	if dx, dy := window.Steering(); dx != 0 || dy != 0 {
		h.errand = nil
		h.step(v, dx, dy)
	} else if h.errand != nil {
		h.followRoute()
	}
	return nil
}

// send starts an errand to a place, or to the villager who stands there.
func (h *hero) send(v *village, villagers []*villager, x, y float64) {
	h.errand = &errand{}
	for _, who := range villagers {
		if who.Distance(x, y+11) < 16 { // from the middle of the figure
			h.errand.to = who
			x, y = who.X, who.Y
			break
		}
	}
	h.errand.route = v.route(image.Pt(int(h.X), int(h.Y)), x, y)
}

func (h *hero) followRoute() {
	e := h.errand
	for left := pace; len(e.route) > 0; e.route = e.route[1:] {
		x, y := float64(e.route[0].X), float64(e.route[0].Y)
		distance := h.Distance(x, y)
		if !h.StepToward(x, y, left) {
			return
		}
		left -= distance
	}
	h.errand = nil
}

// step walks one pace in a direction, sliding along obstacles.
func (h *hero) step(v *village, dx, dy float64) {
	length := math.Hypot(dx, dy)
	for _, way := range [][2]float64{{dx / length, dy / length}, {dx, 0}, {0, dy}} {
		if x, y := h.X+way[0]*pace, h.Y+way[1]*pace; way != [2]float64{} && v.isFree(x, y) {
			h.StepToward(x, y, pace)
			return
		}
	}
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
