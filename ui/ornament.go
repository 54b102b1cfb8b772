package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/layout"
)

// This file draws what surrounds the text. Each ornament is the theme's image if it has one.

// panel draws the background of the box, the history, a list of choices or the prompt.
func (l *look) panel(c *canvas, r layout.Rect, em float32) {
	if l.Frame.isSet() {
		c.frame(l.Frame, r)
		return
	}
	l.card(c, r, em, round(em*0.6), l.paper, l.border)
}

// card draws a rounded surface, lit from above, with its shadow and its outline.
func (l *look) card(c *canvas, r layout.Rect, em, radius float32, paper, border rgba) {
	if l.Pixelated {
		l.pixelCard(c, r, em, paper, border)
		return
	}
	below := r
	below.Y += round(em * 0.12)
	c.rounded(shadow, below, radius, em*0.35, l.shadow.faded(paper.a), l.shadow.faded(paper.a))
	c.rounded(disc, r, radius, 0, paper.mix(hex(0x9fb0ff).faded(paper.a), 0.08), paper)
	c.rounded(ring, r, radius, round(em/18), border, border.faded(0.7))
}

// pixelCard draws a flat surface. A dark line outside its border keeps it clear of any scenery.
func (l *look) pixelCard(c *canvas, r layout.Rect, em float32, paper, border rgba) {
	line, edge := stroke(em), paper.opaque().mix(black, 0.7)
	c.rounded(disc, r, 3*line, 0, paper, paper)
	c.rounded(ring, r, 3*line, 2*line, border, border)
	c.rounded(ring, r, 3*line, line, edge, edge)
}

// stroke returns the thickness of a thin line beside text of a size.
func stroke(em float32) float32 { return max(round(em/14), 1) }

// signOr draws the theme's image around a point or, if it has none, a sign.
func signOr(c *canvas, picture *ebiten.Image, kind shapeKind, x, y, radius float32, color rgba) {
	if picture != nil {
		c.icon(picture, x, y, kind == arrowLeft, white)
	} else {
		c.sign(kind, x, y, radius, color)
	}
}

// cursor draws what points at a choice.
func (l *look) cursor(c *canvas, x, y, em float32, rightToLeft bool) {
	kind := arrowRight
	if rightToLeft {
		kind = arrowLeft
	}
	signOr(c, l.Cursor, kind, round(x), round(y), round(em*0.3), l.accent)
}

// bar draws the part of a track that is filled.
func (l *look) bar(c *canvas, track, filled layout.Rect, color rgba) {
	radius := min(track.W, track.H)
	if l.Track.isSet() {
		c.frame(l.Track, track)
	} else {
		c.rounded(disc, track, radius, 0, l.raised, l.raised)
	}
	if l.Bar.isSet() {
		c.frame(l.Bar, filled)
	} else {
		c.rounded(disc, filled, radius, 0, color, color)
	}
}

// buttonState is how a button looks.
type buttonState uint8

const (
	buttonOff buttonState = iota
	buttonActive
	buttonDisabled
)

// button draws a button's background, and returns the colour of what goes on it.
func (l *look) button(c *canvas, r layout.Rect, em float32, state buttonState) (ink rgba) {
	paper, border := l.paper.opaque().mix(l.ink, 0.1), l.border
	ink = l.dim(l.ink, 0.8)
	switch state {
	case buttonActive:
		paper, border, ink = l.raised, l.accent, l.accent
	case buttonDisabled:
		ink = l.dim(l.ink, 0.3)
	}
	switch radius := min(r.H/2, round(em*0.55)); {
	case state == buttonActive && l.ActiveButton.isSet():
		c.frame(l.ActiveButton, r)
	case l.Button.isSet():
		c.frame(l.Button, r)
	case l.Pixelated:
		l.pixelCard(c, r, em, paper, border)
	default:
		c.rounded(disc, r, radius, 0, paper, paper)
		c.rounded(ring, r, radius, round(em/18), border, border)
	}
	return ink
}

// actionButton draws a button with an action's sign. Signs need no translation.
func (l *look) actionButton(c *canvas, action Action, r layout.Rect, em float32, state buttonState) {
	ink := l.button(c, r, em, state)
	x, y, radius, line := round(r.X+r.W/2), round(r.Y+r.H/2), max(round(em*0.25), 2), stroke(em)
	if icon := l.Icons[action]; icon != nil {
		tint := white
		if state == buttonDisabled {
			tint = white.mix(black, 0.55)
		}
		c.icon(icon, x, y, false, tint)
		return
	}
	switch action {
	case History:
		for i := range 3 {
			top := y - round(line/2) + float32(i-1)*max(round(em*0.19), 2)
			c.fill(layout.Rect{X: x - round(em*0.35), Y: top, W: 2 * round(em*0.35), H: line}, ink)
		}
	case Auto:
		c.sign(arrowRight, x, y, radius, ink)
	case Skip:
		c.sign(arrowRight, x-round(radius*0.6), y, radius, ink)
		c.sign(arrowRight, x+round(radius*0.6), y, radius, ink)
	case Back:
		c.fill(layout.Rect{X: x - radius, Y: y - radius, W: line, H: 2 * radius}, ink)
		c.sign(arrowLeft, x+line, y, radius, ink)
	case Cancel:
		c.sign(cross, x, y, radius, ink)
	case Confirm:
		c.sign(tick, x, y, round(em*0.4), ink)
	case Left:
		c.sign(arrowLeft, x-round(radius/2), y, round(em*0.33), ink)
		c.fill(layout.Rect{X: x, Y: y - line, W: round(em * 0.4), H: 2 * line}, ink)
	case Right:
		c.fill(layout.Rect{X: x - round(em*0.7), Y: y + line, W: 2 * round(em*0.7), H: line}, ink)
	case Up:
		c.sign(arrowUp, x, y-round(radius/2), round(em*0.33), ink)
		c.fill(layout.Rect{X: x - line, Y: y, W: 2 * line, H: radius}, ink)
	}
}
