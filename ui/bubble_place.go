package ui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/layout"
)

// placedBubble is a bubble's body on the screen, and the point that it speaks from.
type placedBubble struct {
	*bubble
	body layout.Rect
	x, y float32
}

// Draw draws the bubbles. One whose anchor is on the screen is kept on it. None covers
// another: a newer one moves up or aside and, if there is no room, waits until there is.
func (b *Bubbles) Draw(screen *ebiten.Image) {
	b.screen = screen.Bounds()
	b.placeAll()
	c := begin(screen, &b.look.Theme, b.Scale)
	for i := range b.placed {
		b.drawTrail(c, &b.placed[i])
	}
	for i := range b.placed {
		b.drawBody(c, &b.placed[i])
	}
	c.flush()
}

// bubbleMeasures returns the radius of a bubble's corners, and the length of its tail.
func bubbleMeasures(em float32) (radius, tail float32) { return round(em * 0.7), round(em * 0.5) }

func (b *Bubbles) placeAll() {
	const longestFrame = 0.25 // seconds
	b.placed = b.placed[:0]
	// Once one bubble finds no room the rest do not search, which bounds the cost of a crowd.
	searches := true
	for _, one := range b.bubbles {
		if one.fader.progress == 0 || one.text.Shown == "" {
			continue
		}
		x, y, visible := b.anchor(one.runner, one.line.Speaker)
		if !visible {
			continue
		}
		b.lay(one)
		p := placedBubble{bubble: one, x: round(float32(x)), y: round(float32(y))}
		screen := layout.RectOf(b.screen).Inset(round(one.view.em/4), round(one.view.em/4))
		p.body = p.wantedBody(screen)
		switch {
		case !p.body.Inset(-one.view.em, -one.view.em).Overlaps(screen):
		case b.isFree(p.body) || searches && b.moveAside(&p, screen):
			b.placed = append(b.placed, p)
		default:
			one.crowdedFor = longestFrame
			searches = false
		}
	}
}

// wantedBody returns the place right above the speaker, moved onto the screen as far as the tail allows.
func (p *placedBubble) wantedBody(screen layout.Rect) layout.Rect {
	em, text := p.view.em, p.view.Extent(p.page)
	radius, tail := bubbleMeasures(em)
	body := layout.Rect{W: max(round(text.W)+2*round(em*0.75), 2*(radius+tail)), H: text.H + 2*round(em*0.35)}
	body.X = min(max(p.x-round(body.W/2), screen.X), screen.Right()-body.W)
	body.X = min(max(body.X, p.x+radius+tail-body.W), p.x-radius-tail)
	body.Y = max(p.y-tail-body.H, min(screen.Y, p.y-round(body.H/2)))
	return body
}

func (b *Bubbles) isFree(body layout.Rect) bool {
	for i := range b.placed {
		if b.placed[i].body.Overlaps(body) {
			return false
		}
	}
	return true
}

// moveAside moves a bubble to the nearest free place above or beside another, and reports whether there is one.
func (b *Bubbles) moveAside(p *placedBubble, screen layout.Rect) (moved bool) {
	_, tail := bubbleMeasures(p.view.em)
	wanted, least := p.body, float32(math.MaxFloat32)
	for i := range b.placed {
		other := b.placed[i].body.Inset(-round(tail/2), -tail)
		for _, shift := range [...]struct{ x, y float32 }{{0, other.Y - wanted.Bottom()}, {other.X - wanted.Right(), 0}, {other.Right() - wanted.X, 0}} {
			body := layout.Rect{X: wanted.X + shift.x, Y: wanted.Y + shift.y, W: wanted.W, H: wanted.H}
			onScreen := shift.y < 0 && body.Y >= screen.Y || shift.x != 0 && body.X >= screen.X && body.Right() <= screen.Right()
			if distance := max(shift.x, -shift.x, -shift.y); distance < least && onScreen && b.isFree(body) {
				p.body, least = body, distance
				moved = true
			}
		}
	}
	return moved
}

// tailX returns where the tail leaves the body: as near the speaker as its corners allow.
func (p *placedBubble) tailX() float32 {
	radius, tail := bubbleMeasures(p.view.em)
	return min(max(p.x, p.body.X+radius+tail), p.body.Right()-radius-tail)
}

// drawTrail leads a row of dots from the tail of a bubble that had to move, to its speaker.
func (b *Bubbles) drawTrail(c *canvas, p *placedBubble) {
	em := p.view.em
	_, tail := bubbleMeasures(em)
	fromX, fromY, size := p.tailX(), p.body.Bottom()+tail, 2*stroke(em)
	dots := floor(max(p.x-fromX, fromX-p.x, p.y-fromY) / (2 * size))
	c.opacity = p.fader.opacity(b.look)
	for i := float32(1); i <= dots; i++ {
		x, y := fromX+(p.x-fromX)*i/dots, fromY+(p.y-fromY)*i/dots
		c.fill(layout.Rect{X: round(x - size/2), Y: round(y - size), W: size, H: size}, b.look.bubblePaper)
	}
}

func (b *Bubbles) drawBody(c *canvas, p *placedBubble) {
	l, em, text, body := b.look, p.view.em, p.view.Extent(p.page), p.body
	radius, tail := bubbleMeasures(em)
	body.Y += p.fader.drop(em/2, l, b.Settings)
	c.opacity = p.fader.opacity(l)
	tailY, line := body.Bottom()+floor(tail/2), stroke(em)
	switch {
	case l.Bubble.isSet():
		c.frame(l.Bubble, body)
	case l.Pixelated:
		c.rounded(disc, body, 4*line, 0, l.bubblePaper, l.bubblePaper)
		c.rounded(ring, body, 4*line, line, l.bubbleInk, l.bubbleInk)
		tailY -= line
		if l.Tail == nil {
			c.sign(arrowDown, p.tailX(), tailY+line, tail, l.bubbleInk)
		}
	default:
		below := body
		below.Y += round(em * 0.1)
		c.rounded(shadow, below, radius, em*0.3, l.shadow, l.shadow)
		c.rounded(disc, body, radius, 0, l.bubblePaper, l.bubblePaper)
	}
	if l.Tail != nil {
		// Its first row covers the bubble's outline.
		_, height := c.iconSize(l.Tail)
		tailY = body.Bottom() + height/2 - height/float32(max(l.Tail.Bounds().Dy(), 1))
	}
	signOr(c, l.Tail, arrowDown, p.tailX(), tailY, tail, l.bubblePaper)
	p.draw(c, pen{body.X + (body.W-text.W)/2 - text.X, body.Y + round((body.H-text.H)/2), l.bubbleInk, b.time, b.Settings.ReducedMotion})
}
