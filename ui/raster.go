package ui

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/tinne26/etxt/fract"
	"github.com/tinne26/etxt/mask"
	"golang.org/x/image/draw"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/ebreplique/replique/ui/layout"
)

const (
	// largestGlyph is the em above which a glyph is stretched and not rasterised.
	largestGlyph = 256
	// largestShifted is the em from which whole pixels place a glyph well enough, in a quarter of the room.
	largestShifted = 40
)

type glyphKey struct {
	face *layout.Face
	id   font.GID
	size float32
	// quarter is how many quarters of a pixel the glyph is shifted to the right.
	quarter uint8
	// crisp makes each pixel clear or opaque.
	crisp bool
}

// picture returns the glyph in white, or in its own colours, with a clear border.
func (k glyphKey) picture() *image.RGBA {
	var inside image.Image
	switch {
	case k.face.Color:
		inside = k.colorPicture()
	case k.face.Strike > 0:
		inside = k.bitmap()
	default:
		inside = k.outline()
	}
	if inside == nil || max(inside.Bounds().Dx(), inside.Bounds().Dy()) > largestCell {
		return image.NewRGBA(image.Rect(0, 0, 2, 2))
	}
	picture := image.NewRGBA(inside.Bounds().Inset(-1))
	draw.Draw(picture, inside.Bounds(), inside, inside.Bounds().Min, draw.Src)
	if k.crisp {
		harden(picture)
	}
	return picture
}

// harden makes each pixel clear or opaque, in the colour that it had.
func harden(picture *image.RGBA) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		alpha := int(pixel[3])
		if alpha < 0x80 {
			clear(pixel)
			continue
		}
		for i := range pixel {
			pixel[i] = uint8(min(int(pixel[i])*0xff/alpha, 0xff))
		}
	}
}

// bitmap returns a glyph of a strike at a whole multiple of its size. Bold and italic move whole pixels.
func (k glyphKey) bitmap() image.Image {
	own := k.face.Bitmap(k.id)
	if own == nil {
		return k.outline()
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

var segmentOps = map[opentype.SegmentOp]sfnt.SegmentOp{
	opentype.SegmentOpMoveTo: sfnt.SegmentOpMoveTo,
	opentype.SegmentOpLineTo: sfnt.SegmentOpLineTo,
	opentype.SegmentOpQuadTo: sfnt.SegmentOpQuadTo,
	opentype.SegmentOpCubeTo: sfnt.SegmentOpCubeTo,
}

func (k glyphKey) outline() image.Image {
	if k.face.Glyphs == nil {
		return nil
	}
	outline, _ := k.face.Glyphs.GlyphDataOutline(k.id)
	scale := 64 * k.size / float32(k.face.Glyphs.Upem())
	segments := make(sfnt.Segments, len(outline.Segments))
	for i, segment := range outline.Segments {
		segments[i].Op = segmentOps[segment.Op]
		for j, point := range segment.Args {
			segments[i].Args[j] = fixed.Point26_6{X: fixed.Int26_6(point.X * scale), Y: fixed.Int26_6(-point.Y * scale)}
		}
	}
	if size := segments.Bounds().Max.Sub(segments.Bounds().Min); max(size.X, size.Y).Ceil() > largestCell {
		return nil
	}
	alpha := k.rasterize(segments, int(k.quarter))
	if alpha == nil {
		return nil
	}
	extra := k.face.Embolden * k.size
	if k.crisp {
		// A stem that straddles two pixels would double or vanish, so take the shift that blurs least.
		for _, quarters := range [...]int{1, -1, 2} {
			if shifted := k.rasterize(segments, quarters); shifted != nil && blur(shifted) < blur(alpha) {
				alpha = shifted
			}
		}
		alpha = keepThinStrokes(alpha)
		extra = max(round(extra), 1)
	}
	if k.face.Embolden > 0 {
		alpha = embolden(alpha, extra)
	}
	// Blending in sRGB thins small text; this curve gives it back its weight.
	for i, a := range alpha.Pix {
		alpha.Pix[i] = a + uint8(int(a)*int(255-a)/(3*255))
	}
	return alpha
}

// rasterize draws an outline, shifted to the right by quarters of a pixel. It returns nil for an empty one.
func (k glyphKey) rasterize(segments sfnt.Segments, quarters int) *image.Alpha {
	var rasterizer mask.FauxRasterizer
	rasterizer.SetSkewFactor(k.face.Slant)
	alpha, err := mask.Rasterize(segments, &rasterizer, fract.Point{X: fract.Unit(quarters&3) * 16})
	if err != nil || alpha == nil {
		return nil
	}
	alpha.Rect = alpha.Rect.Add(image.Pt(quarters>>2, 0))
	return alpha
}

// keepThinStrokes darkens the middle of each stroke that covers no pixel by half, which hardening would wipe out.
func keepThinStrokes(thin *image.Alpha) *image.Alpha {
	const faintest, nearlyHalf = 0x50, 0x70
	kept := image.NewAlpha(thin.Rect)
	for y := thin.Rect.Min.Y; y < thin.Rect.Max.Y; y++ {
		for x := thin.Rect.Min.X; x < thin.Rect.Max.X; x++ {
			ink := thin.AlphaAt(x, y)
			isMiddle := func(dx, dy int) bool {
				before, after := thin.AlphaAt(x-dx, y-dy).A, thin.AlphaAt(x+dx, y+dy).A
				// Beside a solid stroke, a faint pixel is only its blurred end.
				isSpur := ink.A < nearlyHalf && max(thin.AlphaAt(x-dy, y-dx).A, thin.AlphaAt(x+dy, y+dx).A) >= 0x80
				return ink.A > before && ink.A >= after && int(before)+int(ink.A)+int(after) >= faintest && !isSpur
			}
			if isMiddle(1, 0) || isMiddle(0, 1) {
				ink.A = 0xff
			}
			kept.SetAlpha(x, y, ink)
		}
	}
	return kept
}

// blur measures how far a mask is from having only clear and opaque pixels.
func blur(alpha *image.Alpha) (sum int) {
	for _, a := range alpha.Pix {
		sum += int(min(a, 0xff-a))
	}
	return sum
}

// embolden smears a mask to the right. etxt's own faux bold panics from 8 pixels on.
func embolden(thin *image.Alpha, extra float32) *image.Alpha {
	bounds, whole := thin.Rect, int(extra)
	bounds.Max.X += whole + 1
	bold := image.NewAlpha(bounds)
	draw.Draw(bold, thin.Rect, thin, thin.Rect.Min, draw.Src)
	for row := range slices.Chunk(bold.Pix, bold.Stride) {
		for x := len(row) - 1; x > 0; x-- {
			row[x] = slices.Max(row[max(x-whole, 0) : x+1])
		}
		for x := len(row) - 1; x > 0; x-- {
			row[x] = uint8(min(float32(row[x])+float32(row[x-1])*(extra-float32(whole)), 255))
		}
	}
	return bold
}

func (k glyphKey) colorPicture() image.Image {
	glyphs := k.face.Glyphs
	data, _ := glyphs.GlyphDataBitmap(k.id)
	extents, _ := glyphs.GlyphExtents(k.id)
	source, err := png.Decode(bytes.NewReader(data.Data))
	if err != nil {
		return k.outline()
	}
	scaled := func(units float32) int { return int(math.Round(float64(units * k.size / float32(glyphs.Upem())))) }
	corner := image.Pt(scaled(extents.XBearing), scaled(-extents.YBearing))
	size := image.Pt(min(max(scaled(extents.Width), 1), largestCell), min(max(scaled(-extents.Height), 1), largestCell))
	picture := image.NewRGBA(image.Rectangle{corner, corner.Add(size)})
	draw.CatmullRom.Scale(picture, picture.Rect, source, source.Bounds(), draw.Src, nil)
	return picture
}
