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
	rasterizer     rasterizer
	target, source *ebiten.Image
	vertices       []ebiten.Vertex
	indices        []uint32
	pixelated      bool
	// scale multiplies the size of the game's images.
	scale float32
	// opacity multiplies all that is drawn.
	opacity float32
	// Only what is between top and bottom is drawn.
	top, bottom float32
}

// begin starts drawing on a target. It is ended by flush.
func begin(target *ebiten.Image, theme *Theme, scale float64) *canvas {
	c := &sharedCanvas
	if c.atlas.image == nil {
		c.atlas.restart()
	}
	c.target = target
	c.pixelated = theme.Pixelated
	c.scale = float32(positiveOr(scale, 1))
	c.opacity = 1
	c.vertices = c.vertices[:0]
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

func (c *canvas) flush() { c.send(ebiten.AddressUnsafe) }

// send draws the rectangles gathered so far.
func (c *canvas) send(address ebiten.Address) {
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
		Address:        address,
		DisableMipmaps: c.source == c.atlas.image,
	}
	if c.pixelated {
		options.Filter = ebiten.FilterNearest
	}
	c.target.DrawTriangles32(c.vertices, c.indices[:6*quads], c.source, &options)
	c.vertices = c.vertices[:0]
}

// store adds a picture to the atlas. If that must start afresh, what waits is drawn first.
func (c *canvas) store(picture *image.RGBA) cell {
	for {
		if added, fits := c.atlas.add(picture); fits {
			return added
		}
		c.flush()
		c.atlas.restart()
	}
}

// glyphCell finds a glyph in the atlas, or adds it.
func (c *canvas) glyphCell(k glyphKey) cell {
	found := c.atlas.cellsOf(k.typeface, k.id)[k.quarter]
	if found.width == 0 {
		found = c.store(c.rasterizer.picture(k))
		c.atlas.cellsOf(k.typeface, k.id)[k.quarter] = found // Storing may have started the atlas afresh.
		c.use(c.atlas.image)
	}
	return found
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
	if c.pixelated {
		to = quad{round(to.x0), round(to.y0), round(to.x1), round(to.y1)}
	}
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

// slices9 cuts a rectangle into three columns and three rows, by their edges.
type slices9 struct{ xs, ys [4]float32 }

func cut(whole, middle quad) slices9 {
	return slices9{[4]float32{whole.x0, middle.x0, middle.x1, whole.x1}, [4]float32{whole.y0, middle.y0, middle.y1, whole.y1}}
}

// cutBorders cuts a rectangle by the widths of its left, top, right and bottom borders.
func cutBorders(r layout.Rect, border quad) slices9 {
	return cut(quad{r.X, r.Y, r.Right(), r.Bottom()}, quad{r.X + border.x0, r.Y + border.y0, r.Right() - border.x1, r.Bottom() - border.y1})
}

func (s *slices9) part(column, row int) quad {
	return quad{s.xs[column], s.ys[row], s.xs[column+1], s.ys[row+1]}
}

// stretch draws each part of the source over the same part of the target, shaded from top to bottom.
func (c *canvas) stretch(to, from slices9, top, bottom rgba) {
	shade := func(y float32) rgba { return top.mix(bottom, (y-to.ys[0])/(to.ys[3]-to.ys[0])) }
	for row := range 3 {
		upper, lower := shade(to.ys[row]), shade(to.ys[row+1])
		for column := range 3 {
			c.quad(to.part(column, row), from.part(column, row), upper, lower)
		}
	}
}

// tile fills a rectangle with copies of a part of an image, enlarged by scale.
func (c *canvas) tile(picture *ebiten.Image, to, from quad, scale float32) {
	part := picture.RecyclableSubImage(image.Rect(int(from.x0), int(from.y0), int(from.x1), int(from.y1)))
	defer part.Recycle()
	if part.Bounds().Empty() {
		return
	}
	c.use(part)
	from.x1, from.y1 = from.x0+(to.x1-to.x0)/scale, from.y0+(to.y1-to.y0)/scale
	c.quad(to, from, white, white)
	c.send(ebiten.AddressRepeat)
	c.source = nil
}

// wholeScale rounds a scale down to a whole number if the theme is pixelated, unless it must shrink.
func (c *canvas) wholeScale(scale float32) float32 {
	if c.pixelated && scale > 1 {
		return floor(scale)
	}
	return scale
}

// frame draws a game's nine-slice, with thinner borders where r is too small for them.
func (c *canvas) frame(slice *NineSlice, r layout.Rect) {
	left, top, right, bottom := float32(slice.Left), float32(slice.Top), float32(slice.Right), float32(slice.Bottom)
	scale := c.scale * float32(positiveOr(slice.Scale, 1))
	scale = c.wholeScale(min(scale, r.W/max(left+right, 1), r.H/max(top+bottom, 1)))
	if !(scale > 0) {
		return
	}
	from := cutBorders(layout.RectOf(slice.Image.Bounds()), quad{left, top, right, bottom})
	to := cutBorders(r, quad{left * scale, top * scale, right * scale, bottom * scale})
	if !slice.Tile {
		c.use(slice.Image)
		c.stretch(to, from, white, white)
		return
	}
	for row := range 3 {
		for column := range 3 {
			c.tile(slice.Image, to.part(column, row), from.part(column, row), scale)
		}
	}
}

// picture draws a game's image as large as fits in r, standing on its bottom edge.
func (c *canvas) picture(picture *ebiten.Image, r layout.Rect) {
	c.use(picture)
	from := quadOf(picture.Bounds())
	w, h := from.x1-from.x0, from.y1-from.y0
	scale := c.wholeScale(min(r.W/w, r.H/h))
	x := r.X + floor((r.W-w*scale)/2)
	c.quad(quad{x, r.Bottom() - h*scale, x + w*scale, r.Bottom()}, from, white, white)
}

// iconSize returns the size at which [canvas.icon] draws an image.
func (c *canvas) iconSize(picture *ebiten.Image) (width, height float32) {
	scale := c.scale
	if c.pixelated {
		scale = max(floor(scale), 1)
	}
	return float32(picture.Bounds().Dx()) * scale, float32(picture.Bounds().Dy()) * scale
}

// icon draws a game's image at its own size, around a point. A mirrored one is flipped from left to right.
func (c *canvas) icon(picture *ebiten.Image, x, y float32, mirrored bool, tint rgba) {
	c.use(picture)
	from := quadOf(picture.Bounds())
	if mirrored {
		from.x0, from.x1 = from.x1, from.x0
	}
	width, height := c.iconSize(picture)
	x, y = round(x-width/2), round(y-height/2)
	c.quad(quad{x, y, x + width, y + height}, from, tint, tint)
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

func round(x float32) float32 { return floor(x + 0.5) }

func sincos(angle float64) (sin, cos float32) {
	s, c := math.Sincos(angle)
	return float32(s), float32(c)
}
