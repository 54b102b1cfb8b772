package ui

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/layout"
)

// Every box, bubble and label shares one shaper and one atlas, so a glyph is
// rasterised once. Like the rest of a game's Update and Draw, they run on one goroutine.
var (
	sharedShaper layout.Shaper
	sharedCanvas canvas
)

// canvas gathers rectangles, and draws all that come from one texture in one call.
type canvas struct {
	atlas          atlas
	target, source *ebiten.Image
	vertices       []ebiten.Vertex
	indices        []uint32
	pixelated      bool
	// opacity multiplies all that is drawn.
	opacity float32
	// Only what is between top and bottom is drawn.
	top, bottom float32
}

// begin starts drawing on a target. It is ended by flush.
func begin(target *ebiten.Image, theme *Theme, opacity float32) *canvas {
	c := &sharedCanvas
	c.target, c.pixelated, c.opacity, c.vertices = target, theme.Pixelated, opacity, c.vertices[:0]
	c.unclip()
	return c
}

func (c *canvas) clip(r layout.Rect) { c.top, c.bottom = r.Y, r.Bottom() }

func (c *canvas) unclip() { c.top, c.bottom = -math.MaxFloat32, math.MaxFloat32 }

func (c *canvas) use(source *ebiten.Image) {
	if c.source != source {
		c.flush()
		c.source = source
	}
}

func (c *canvas) flush() {
	quads := len(c.vertices) / 4
	if quads == 0 {
		return
	}
	for n := uint32(len(c.indices) / 6 * 4); len(c.indices) < 6*quads; n += 4 {
		c.indices = append(c.indices, n, n+1, n+2, n+1, n+3, n+2)
	}
	options := ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		Filter:         ebiten.FilterLinear,
		DisableMipmaps: c.source == c.atlas.image,
	}
	if c.pixelated {
		options.Filter = ebiten.FilterNearest
	}
	c.target.DrawTriangles32(c.vertices, c.indices[:6*quads], c.source, &options)
	c.vertices = c.vertices[:0]
}

// store adds a picture to the atlas. If that must start afresh, what waits is drawn first.
func (c *canvas) store(key cellKey, picture *image.RGBA) cell {
	for {
		if added, fits := c.atlas.add(key, picture); fits {
			return added
		}
		c.flush()
		c.atlas.restart()
	}
}

// corners returns the vertices of one more rectangle: top left, top right, bottom left, bottom right.
func (c *canvas) corners() *[4]ebiten.Vertex {
	n := len(c.vertices)
	if n+4 > cap(c.vertices) {
		c.vertices = slices.Grow(c.vertices, 4)
	}
	c.vertices = c.vertices[:n+4]
	return (*[4]ebiten.Vertex)(c.vertices[n:])
}

func setVertex(v *ebiten.Vertex, x, y, u, w float32, color rgba) {
	v.DstX, v.DstY, v.SrcX, v.SrcY = x, y, u, w
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = color.r, color.g, color.b, color.a
}

// quad draws a part of the source, and returns its vertices, or nil if it is clipped away.
func (c *canvas) quad(to, from quad, top, bottom rgba) *[4]ebiten.Vertex {
	if to.y1 <= max(c.top, to.y0) || to.y0 >= c.bottom || to.x1 <= to.x0 {
		return nil
	}
	if to.y0 < c.top || to.y1 > c.bottom {
		slope := (from.y1 - from.y0) / (to.y1 - to.y0)
		y0, y1 := max(to.y0, c.top), min(to.y1, c.bottom)
		from.y0, from.y1 = from.y0+(y0-to.y0)*slope, from.y1+(y1-to.y1)*slope
		to.y0, to.y1 = y0, y1
	}
	top, bottom = top.faded(c.opacity), bottom.faded(c.opacity)
	v := c.corners()
	setVertex(&v[0], to.x0, to.y0, from.x0, from.y0, top)
	setVertex(&v[1], to.x1, to.y0, from.x1, from.y0, top)
	setVertex(&v[2], to.x0, to.y1, from.x0, from.y1, bottom)
	setVertex(&v[3], to.x1, to.y1, from.x1, from.y1, bottom)
	return v
}

// nineSlice draws the source rectangle from over r, stretching its part middle.
// border gives the widths on screen of the left, top, right and bottom edges.
func (c *canvas) nineSlice(r layout.Rect, border, from, middle quad, top, bottom rgba) {
	xs := [4]float32{r.X, r.X + border.x0, r.Right() - border.x1, r.Right()}
	ys := [4]float32{r.Y, r.Y + border.y0, r.Bottom() - border.y1, r.Bottom()}
	us := [4]float32{from.x0, middle.x0, middle.x1, from.x1}
	vs := [4]float32{from.y0, middle.y0, middle.y1, from.y1}
	for j := range 3 {
		upper, lower := top.mix(bottom, (ys[j]-r.Y)/r.H), top.mix(bottom, (ys[j+1]-r.Y)/r.H)
		for i := range 3 {
			c.quad(quad{xs[i], ys[j], xs[i+1], ys[j+1]}, quad{us[i], vs[j], us[i+1], vs[j+1]}, upper, lower)
		}
	}
}

// frame draws a game's nine-slice, with thinner borders where r is too small for them.
func (c *canvas) frame(slice *NineSlice, r layout.Rect, scale float32, tint rgba) {
	c.use(slice.Image)
	from := quadOf(slice.Image.Bounds())
	left, top, right, bottom := float32(slice.Left), float32(slice.Top), float32(slice.Right), float32(slice.Bottom)
	if slice.Scale > 0 {
		scale *= float32(slice.Scale)
	}
	scale = min(scale, r.W/max(left+right, 1), r.H/max(top+bottom, 1))
	border := quad{left * scale, top * scale, right * scale, bottom * scale}
	c.nineSlice(r, border, from, quad{from.x0 + left, from.y0 + top, from.x1 - right, from.y1 - bottom}, tint, tint)
}

// picture draws a game's image as large as fits in r, standing on its bottom edge.
func (c *canvas) picture(picture *ebiten.Image, r layout.Rect, tint rgba) {
	c.use(picture)
	from := quadOf(picture.Bounds())
	w, h := from.x1-from.x0, from.y1-from.y0
	scale := min(r.W/w, r.H/h)
	if c.pixelated && scale > 1 {
		scale = floor(scale)
	}
	x := r.X + floor((r.W-w*scale)/2)
	c.quad(quad{x, r.Bottom() - h*scale, x + w*scale, r.Bottom()}, from, tint, tint)
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

func round(x float32) float32 { return floor(x + 0.5) }

func sincos(angle float64) (sin, cos float32) {
	s, c := math.Sincos(angle)
	return float32(s), float32(c)
}
