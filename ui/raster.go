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
}

// picture returns the glyph in white, or in its own colours, with a clear border.
func (k glyphKey) picture() *image.RGBA {
	var inside image.Image
	if k.face.Color {
		inside = k.bitmap()
	} else {
		inside = k.outline()
	}
	if inside == nil || max(inside.Bounds().Dx(), inside.Bounds().Dy()) > largestCell {
		return image.NewRGBA(image.Rect(0, 0, 2, 2))
	}
	picture := image.NewRGBA(inside.Bounds().Inset(-1))
	draw.Draw(picture, inside.Bounds(), inside, inside.Bounds().Min, draw.Src)
	return picture
}

var segmentOps = map[opentype.SegmentOp]sfnt.SegmentOp{
	opentype.SegmentOpMoveTo: sfnt.SegmentOpMoveTo,
	opentype.SegmentOpLineTo: sfnt.SegmentOpLineTo,
	opentype.SegmentOpQuadTo: sfnt.SegmentOpQuadTo,
	opentype.SegmentOpCubeTo: sfnt.SegmentOpCubeTo,
}

func (k glyphKey) outline() image.Image {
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
	var rasterizer mask.FauxRasterizer
	rasterizer.SetSkewFactor(k.face.Slant)
	alpha, err := mask.Rasterize(segments, &rasterizer, fract.Point{X: fract.Unit(k.quarter) * 16})
	if err != nil || alpha == nil {
		return nil
	}
	if k.face.Embolden > 0 {
		alpha = embolden(alpha, k.face.Embolden*k.size)
	}
	// Blending in sRGB thins small text; this curve gives it back its weight.
	for i, a := range alpha.Pix {
		alpha.Pix[i] = a + uint8(int(a)*int(255-a)/(3*255))
	}
	return alpha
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

func (k glyphKey) bitmap() image.Image {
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
