package ui

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"

	"github.com/ebreplique/replique/ui/layout"
)

const (
	// largestGlyph is the em above which a glyph is stretched and not rasterised.
	largestGlyph = 256
	// largestShifted is the em from which whole pixels place a glyph well enough, in a quarter of the room.
	largestShifted = 40
)

// typeface is a face as it is rasterised.
type typeface struct {
	face *layout.Face
	size float32
	// crisp makes each pixel clear or opaque.
	crisp bool
}

// glyphKey is all that a glyph's picture depends on.
type glyphKey struct {
	typeface
	id font.GID
	// quarter is how many quarters of a pixel the glyph is shifted to the right.
	quarter int
}

// rasterizer turns glyphs into pictures. It uses the same memory for each, so a picture lasts only until the next.
type rasterizer struct {
	vector vector.Rasterizer
	mask   image.Alpha
	white  image.RGBA
	// paths holds the latest outlines, by glyph, since a letter is soon wanted again at another shift.
	paths [64]path
}

// path is a glyph's outline in pixels from its origin, leaning if it imitates italic.
type path struct {
	typeface
	id       font.GID
	segments []font.Segment
	bounds   quad
}

// picture returns a glyph in white, or in its own colours, with a clear border.
func (r *rasterizer) picture(k glyphKey) *image.RGBA {
	picture := k.colorPicture()
	if picture == nil {
		mask := k.bitmap()
		if mask == nil {
			mask = r.outline(k)
		}
		picture = r.whiten(mask)
	}
	if k.crisp {
		harden(picture)
	}
	return picture
}

// whiten returns a mask as a white picture with a clear border. One too large for the atlas comes out blank.
func (r *rasterizer) whiten(mask *image.Alpha) *image.RGBA {
	if max(mask.Rect.Dx(), mask.Rect.Dy()) > largestCell {
		mask = &image.Alpha{}
	}
	bounds := mask.Rect.Inset(-1)
	r.white = image.RGBA{Pix: zeroed(r.white.Pix, 4*bounds.Dx()*bounds.Dy()), Stride: 4 * bounds.Dx(), Rect: bounds}
	for y := range mask.Rect.Dy() {
		row := r.white.Pix[(y+1)*r.white.Stride+4:]
		for x, alpha := range mask.Pix[y*mask.Stride:][:mask.Rect.Dx()] {
			binary.LittleEndian.PutUint32(row[4*x:], uint32(alpha)*0x01010101)
		}
	}
	return &r.white
}

// zeroed returns n zeros, in the memory of old if they fit.
func zeroed[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }

// bitmap returns a glyph of a strike at a whole multiple of its size, or nil. Bold and italic move whole pixels.
func (k glyphKey) bitmap() *image.Alpha {
	if k.face.Strike == 0 {
		return nil
	}
	own := k.face.Bitmap(k.id)
	if own == nil {
		return nil
	}
	lean := func(y int) int { return int(floor(float32(-y) * k.face.Slant)) }
	bounds := own.Rect
	bounds.Min.X += lean(bounds.Max.Y)
	bounds.Max.X += lean(bounds.Min.Y) + 1
	styled := image.NewAlpha(bounds)
	for y := own.Rect.Min.Y; y < own.Rect.Max.Y; y++ {
		for x := own.Rect.Min.X; x <= own.Rect.Max.X; x++ {
			ink := own.AlphaAt(x, y)
			// Bold doubles each stroke, except where that would close a gap of one pixel, as in an m.
			if k.face.Embolden > 0 && own.AlphaAt(x+1, y).A == 0 {
				ink.A = max(ink.A, own.AlphaAt(x-1, y).A)
			}
			styled.SetAlpha(x+lean(y), y, ink)
		}
	}
	multiple := max(int(k.size)/k.face.Strike, 1)
	enlarged := image.NewAlpha(image.Rectangle{bounds.Min.Mul(multiple), bounds.Max.Mul(multiple)})
	draw.NearestNeighbor.Scale(enlarged, enlarged.Rect, styled, bounds, draw.Src, nil)
	return enlarged
}

// outline returns the mask of a glyph's outline, which is empty if it has none.
func (r *rasterizer) outline(k glyphKey) *image.Alpha {
	p := &r.paths[int(k.id)%len(r.paths)]
	if p.typeface != k.typeface || p.id != k.id {
		*p = k.path()
	}
	if len(p.segments) == 0 || max(p.bounds.x1-p.bounds.x0, p.bounds.y1-p.bounds.y0) > largestCell {
		return &image.Alpha{}
	}
	mask, extra := r.fill(p, k.quarter), k.face.Embolden*k.size
	if k.crisp {
		// A stem that straddles two pixels would double or vanish, so take the shift that blurs least.
		best, least := k.quarter, blur(mask)
		for _, quarters := range [...]int{1, -1, 2} {
			if blurred := blur(r.fill(p, quarters)); blurred < least {
				best, least = quarters, blurred
			}
		}
		mask = keepThinStrokes(r.fill(p, best))
		extra = max(round(extra), 1)
	}
	if k.face.Embolden > 0 {
		mask = embolden(mask, extra)
	}
	// Blending in sRGB thins small text; this curve gives it back its weight.
	for i, a := range mask.Pix {
		mask.Pix[i] = a + uint8(uint32(a)*uint32(255-a)/(3*255))
	}
	return mask
}

func (k glyphKey) path() path {
	if k.face.Glyphs == nil {
		return path{}
	}
	outline, _ := k.face.Glyphs.GlyphDataOutline(k.id)
	// Points go on a grid of 64 to a pixel, so that the edges of a pixel font, a hair off in its file, come out whole.
	scale := 64 * k.size / float32(k.face.Glyphs.Upem())
	left, top, right, bottom := int32(math.MaxInt32), int32(math.MaxInt32), int32(math.MinInt32), int32(math.MinInt32)
	for i := range outline.Segments {
		points := outline.Segments[i].ArgsSlice()
		for j, point := range points {
			x, y := int32((point.X+point.Y*k.face.Slant)*scale), int32(-point.Y*scale)
			left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
			points[j] = font.SegmentPoint{X: float32(x) / 64, Y: float32(y) / 64}
		}
	}
	return path{k.typeface, k.id, outline.Segments, quad{float32(left) / 64, float32(top) / 64, float32(right) / 64, float32(bottom) / 64}}
}

// fill draws a path, shifted to the right by quarters of a pixel.
func (r *rasterizer) fill(outline *path, quarters int) *image.Alpha {
	segments, bounds, shift := outline.segments, outline.bounds, float32(quarters)/4
	area := image.Rect(int(floor(bounds.x0+shift)), int(floor(bounds.y0)), -int(floor(-bounds.x1-shift)), -int(floor(-bounds.y1)))
	dx, dy, pen := shift-float32(area.Min.X), -float32(area.Min.Y), &r.vector
	pen.Reset(area.Dx(), area.Dy())
	for i := range segments {
		switch p := &segments[i].Args; segments[i].Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(p[0].X+dx, p[0].Y+dy)
		case opentype.SegmentOpLineTo:
			pen.LineTo(p[0].X+dx, p[0].Y+dy)
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(p[0].X+dx, p[0].Y+dy, p[1].X+dx, p[1].Y+dy)
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(p[0].X+dx, p[0].Y+dy, p[1].X+dx, p[1].Y+dy, p[2].X+dx, p[2].Y+dy)
		}
	}
	pen.ClosePath()
	r.mask = image.Alpha{Pix: zeroed(r.mask.Pix, area.Dx()*area.Dy()), Stride: area.Dx(), Rect: pen.Bounds()}
	pen.DrawOp = draw.Src
	pen.Draw(&r.mask, r.mask.Rect, image.Opaque, image.Point{})
	r.mask.Rect = area
	return &r.mask
}

// colorPicture returns a glyph of a colour font with a clear border, or nil.
func (k glyphKey) colorPicture() *image.RGBA {
	if !k.face.Color {
		return nil
	}
	glyphs := k.face.Glyphs
	data, _ := glyphs.GlyphDataBitmap(k.id)
	extents, _ := glyphs.GlyphExtents(k.id)
	source, err := png.Decode(bytes.NewReader(data.Data))
	if err != nil {
		return nil
	}
	scaled := func(units float32) int { return int(math.Round(float64(units * k.size / float32(glyphs.Upem())))) }
	corner := image.Pt(scaled(extents.XBearing), scaled(-extents.YBearing))
	size := image.Pt(min(max(scaled(extents.Width), 1), largestCell), min(max(scaled(-extents.Height), 1), largestCell))
	inside := image.Rectangle{corner, corner.Add(size)}
	picture := image.NewRGBA(inside.Inset(-1))
	draw.CatmullRom.Scale(picture, inside, source, source.Bounds(), draw.Src, nil)
	return picture
}
