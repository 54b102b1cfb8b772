package ui

import (
	"image"
	"math"

	"github.com/ebreplique/replique/ui/layout"
)

// shape is a white picture, centred on its origin, that the default look is made of.
type shape struct {
	kind shapeKind
	// radius is half the size. soft is a stroke's thickness or a shadow's blur.
	radius, soft int
	// crisp makes each pixel clear or opaque.
	crisp bool
}

type shapeKind uint8

const (
	disc shapeKind = iota
	ring
	shadow
	arrowDown
	arrowUp
	arrowRight
	arrowLeft
	cross
	tick
)

const largestRadius = 200

func (c *canvas) newShape(kind shapeKind, radius, soft float32) shape {
	return shape{kind, int(min(max(radius, 1), largestRadius)), int(min(max(soft, 1), largestRadius)), c.pixelated}
}

// picture has two pixels at its middle that are alike, from which a nine-slice stretches.
func (s shape) picture() *image.RGBA {
	reach := s.radius + 2
	if s.kind == shadow {
		reach += s.soft
	}
	picture := image.NewRGBA(image.Rect(-reach, -reach, reach, reach))
	for y := -reach + 1; y < reach-1; y++ {
		for x := -reach + 1; x < reach-1; x++ {
			coverage := s.coverage(float64(x)+0.5, float64(y)+0.5)
			if s.crisp {
				coverage = math.Round(coverage)
			}
			level := uint8(255*coverage + 0.5)
			copy(picture.Pix[picture.PixOffset(x, y):], []uint8{level, level, level, level})
		}
	}
	return picture
}

func (s shape) coverage(x, y float64) float64 {
	radius, soft := float64(s.radius), float64(s.soft)
	within := func(distance float64) float64 { return min(max(0.5-distance, 0), 1) }
	outside := math.Hypot(max(math.Abs(x)-1, 0), max(math.Abs(y)-1, 0)) - radius
	switch s.kind {
	case disc:
		return within(outside)
	case ring:
		return within(outside) - within(outside+soft)
	case shadow:
		t := within(outside / (2 * soft))
		return t * t * (3 - 2*t)
	case cross:
		return within(max(math.Abs(math.Abs(x)-math.Abs(y))/math.Sqrt2-soft*0.75, max(math.Abs(x), math.Abs(y))-radius))
	case tick:
		corner := math.Floor(radius / 2)
		fromStroke := math.Abs(y-corner+math.Abs(x+corner-0.5)-0.5) / math.Sqrt2
		return within(max(fromStroke-soft*0.75, math.Abs(x)-radius))
	case arrowUp:
		y = -y
	case arrowRight:
		x, y = y, x
	case arrowLeft:
		x, y = y, -x
	}
	// The base is on a pixel's edge, so that a bubble's tail joins it with no seam.
	base := math.Floor(radius / 2)
	if s.crisp {
		return within(max(-base-y, math.Abs(x)+y+base-radius-0.25)) // even steps of one pixel
	}
	return within(max(-base-y, (math.Abs(x)*1.15+y+base-radius*1.15)/math.Hypot(1.15, 1)))
}

func (c *canvas) shapeCell(s shape) cell {
	found, ok := c.atlas.shapes[s]
	if !ok {
		found = c.store(s.picture())
		c.atlas.shapes[s] = found
	}
	return found
}

// rounded draws a rectangle with round corners, shaded from top to bottom: filled, outlined or as a shadow.
func (c *canvas) rounded(kind shapeKind, r layout.Rect, radius, soft float32, top, bottom rgba) {
	if c.pixelated && kind == shadow {
		return
	}
	if c.pixelated {
		top = bottom
	}
	radius = min(radius, r.W/2-1, r.H/2-1)
	if radius < 1 && kind == disc {
		c.fill(r, top)
		return
	}
	s := c.newShape(kind, radius, soft)
	found := c.shapeCell(s)
	c.use(c.atlas.image)
	corner := found.place(0, 0, 1).x1
	r = r.Inset(float32(s.radius+1)-corner, float32(s.radius+1)-corner)
	from := found.source()
	u, v := (from.x0+from.x1)/2, (from.y0+from.y1)/2
	c.stretch(cutBorders(r, quad{corner, corner, corner, corner}), cut(from, quad{u, v, u, v}), top, bottom)
}

// fill draws a plain rectangle.
func (c *canvas) fill(r layout.Rect, color rgba) {
	from := c.shapeCell(shape{kind: disc, radius: 2}).source()
	c.use(c.atlas.image)
	u, v := (from.x0+from.x1)/2, (from.y0+from.y1)/2
	c.quad(quad{r.X, r.Y, r.Right(), r.Bottom()}, quad{u, v, u, v}, color, color)
}

// sign draws an arrow, a cross or a tick around a point.
func (c *canvas) sign(kind shapeKind, x, y, radius float32, color rgba) {
	found := c.shapeCell(c.newShape(kind, radius, radius/4))
	c.use(c.atlas.image)
	c.quad(found.place(x, y, 1), found.source(), color, color)
}
