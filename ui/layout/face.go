package layout

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
)

// Face is a font in one style, as one [Shaper] uses it.
type Face struct {
	// Glyphs gives the outlines and colour pictures. It is nil for a font made by [FontOfFace].
	Glyphs *font.Face
	// Strike, if above 0, is the size of the bitmaps to draw. A glyph's size is a whole multiple of it.
	Strike int
	// Color says that the glyphs are pictures, which take no text colour.
	Color bool
	// Embolden is how much wider to draw strokes, and Slant how far to lean
	// them, as shares of the size. They stand in for a style that the family lacks.
	Embolden, Slant float32

	faceKey
	hasSpace bool
	// middle is how far above the baseline a capital's middle is, in ems. Rows are centred on it.
	middle  float32
	shaping *harfbuzz.Font
}

type faceKey struct {
	font         *Font
	bold, italic bool
	strike       int
}

// shapingScale is the em in the shaper's integer units. Shaping at one scale serves every size.
const shapingScale = 1 << 14

// face returns a font in a style, and the size at which it draws that style's text.
func (s *Shaper) face(from *Font, style *Style) (*Face, float32) {
	strike, size := from.strikeFor(s.params.Size*style.Size, s.params.Pixelated)
	key := faceKey{from, style.Bold && !from.color, style.Italic && !from.color, strike}
	if s.latestFace == nil || s.latestFace.faceKey != key {
		if s.faces[key] == nil {
			s.faces[key] = newFace(key)
		}
		s.latestFace = s.faces[key]
	}
	return s.latestFace, size
}

func newFace(key faceKey) *Face {
	from := key.font
	face := &Face{faceKey: key, Color: from.color, Strike: key.strike, hasSpace: from.has(' ')}
	imitatesBold := key.bold && !from.bold
	if from.data != nil {
		face.Glyphs = font.NewFace(from.data())
		// Each setting sweeps a cache of all the glyphs, over a megabyte in a Chinese font, so none is made in vain.
		if key.strike > 0 {
			face.Glyphs.SetPpem(uint16(key.strike), uint16(key.strike))
		}
		if !from.oneWeight && varyWeight(face.Glyphs, key.bold) {
			imitatesBold = false
		}
		face.shaping = harfbuzz.NewFont(face.Glyphs)
		face.shaping.XScale, face.shaping.YScale = shapingScale, shapingScale
	}
	switch {
	case imitatesBold && key.strike > 0:
		face.Embolden = 1 / float32(key.strike) // one pixel
	case imitatesBold:
		face.Embolden = 0.055
	}
	if key.italic && !from.italic {
		face.Slant = 0.2
	}
	face.middle = face.measureMiddle()
	return face
}

// nominal returns a character's glyph and its advance in ems, with no shaping.
func (f *Face) nominal(r rune) (id font.GID, advance float32) {
	if f.font.fixed != nil {
		return font.GID(r), f.font.fixed.glyph(r).advance / float32(f.Strike)
	}
	id, _ = f.Glyphs.NominalGlyph(r)
	return id, f.Glyphs.HorizontalAdvance(id) / float32(f.Glyphs.Upem())
}

// varyWeight makes a variable font regular or bold, since its own default may be its thinnest. It reports whether that made it bold.
func varyWeight(face *font.Face, bold bool) (isBolder bool) {
	set := func(weight font.Weight) []font.VarCoord {
		face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(weight)}})
		return slices.Clone(face.Coords())
	}
	regular := set(font.WeightNormal)
	return bold && !slices.Equal(regular, set(font.WeightBold))
}

func (f *Face) measureMiddle() float32 {
	if f.Strike > 0 {
		return 0.33 // A bitmap's extents are often its whole cell, which says nothing of the letter.
	}
	id, _ := f.Glyphs.NominalGlyph('H')
	extents, _ := f.Glyphs.GlyphExtents(id)
	return min(max((extents.YBearing+extents.Height/2)/float32(f.Glyphs.Upem()), 0.2), 0.7)
}
