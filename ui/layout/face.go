package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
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

	font    *Font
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
	face := s.faces[key]
	if face == nil {
		face = newFace(key)
		s.faces[key] = face
	}
	return face, size
}

func newFace(key faceKey) *Face {
	from := key.font
	face := &Face{font: from, Color: from.color, Strike: key.strike}
	imitatesBold := key.bold && !from.bold
	if from.data != nil {
		face.Glyphs = font.NewFace(from.data)
		face.Glyphs.SetPpem(uint16(key.strike), uint16(key.strike))
		// A variable font's own default may be its thinnest weight.
		setWeight(face.Glyphs, font.WeightNormal)
		if key.bold {
			regular := slices.Clone(face.Glyphs.Coords())
			setWeight(face.Glyphs, font.WeightBold)
			imitatesBold = imitatesBold && slices.Equal(regular, face.Glyphs.Coords())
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

func setWeight(face *font.Face, weight font.Weight) {
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(weight)}})
}

// middle returns how far above the baseline a capital's middle is, in ems. Rows are centred on it.
func (f *Face) middle() float32 {
	if f.Strike > 0 {
		return 0.33 // A bitmap's extents are often its whole cell, which says nothing of the letter.
	}
	id, _ := f.Glyphs.NominalGlyph('H')
	extents, _ := f.Glyphs.GlyphExtents(id)
	return min(max((extents.YBearing+extents.Height/2)/float32(f.Glyphs.Upem()), 0.2), 0.7)
}

// fontFor picks one font for a whole grapheme, so that a joined emoji or an accented letter is never split.
func (s *Shaper) fontFor(grapheme []rune, style *Style) *Font {
	emoji := looksLikeEmoji(grapheme)
	first := slices.IndexFunc(s.fonts, func(f *Font) bool { return f.color == emoji && f.covers(grapheme) })
	if first < 0 {
		first = slices.IndexFunc(s.fonts, func(f *Font) bool { return f.covers(grapheme) })
	}
	if first < 0 {
		grapheme = grapheme[:1]
		first = max(slices.IndexFunc(s.fonts, func(f *Font) bool { return f.covers(grapheme) }), 0)
	}
	best := s.fonts[first]
	for _, other := range s.fonts[first+1:] {
		if best.family != "" && other.family == best.family && other.distance(style) < best.distance(style) && other.covers(grapheme) {
			best = other
		}
	}
	return best
}

// distance says how badly a font file suits a style, from 0. Bold and italic can be
// imitated but not taken away, so a file that is bold unasked is worse than one that lacks it.
func (f *Font) distance(style *Style) (cost int) {
	for _, trait := range [...]struct{ has, wanted bool }{{f.bold, style.Bold}, {f.italic, style.Italic}} {
		switch {
		case trait.has && !trait.wanted:
			cost += 3
		case trait.wanted && !trait.has:
			cost++
		}
	}
	return cost
}

func (f *Font) covers(grapheme []rune) bool {
	if !slices.ContainsFunc(grapheme, f.lacks) {
		return true
	}
	return len(grapheme) > 1 && !slices.ContainsFunc([]rune(norm.NFC.String(string(grapheme))), f.lacks)
}

func (f *Font) has(r rune) bool {
	if f.fixed != nil {
		return f.fixed.glyph(r).mask != nil
	}
	id, ok := f.data.NominalGlyph(r)
	return ok && !undrawable(f.data, id)
}

// lacks reports whether a character needs a glyph that the font does not have.
func (f *Font) lacks(r rune) bool { return !f.has(r) && !harfbuzz.IsDefaultIgnorable(r) }

// undrawable is true of the glyph that stands for a missing one, and of a
// glyph painted by a COLR table with no plain outline to fall back on.
func undrawable(data *font.Font, id font.GID) bool {
	if id == 0 || data.COLR == nil {
		return id == 0
	}
	if _, painted := data.COLR.Search(uint16(id)); !painted {
		return false
	}
	outline, _ := font.NewFace(data).GlyphDataOutline(id)
	return len(outline.Segments) == 0
}

// looksLikeEmoji keeps digits out of an emoji font, which has them for keycaps, and pictures out of a text font.
func looksLikeEmoji(grapheme []rune) bool {
	const asText, asEmoji, keycap = '\uFE0E', '\uFE0F', '\u20E3'
	if slices.Contains(grapheme, asText) {
		return false
	}
	return slices.ContainsFunc(grapheme, func(r rune) bool {
		// Among the older symbols, Unicode calls wide just those that are pictures by default, such as ⚡.
		isOldEmoji := '⌚' <= r && r <= '⭕' && unicode.Is(unicode.So, r) && width.LookupRune(r).Kind() == width.EastAsianWide
		return r == asEmoji || r == keycap || isOldEmoji || 0x1F000 <= r && r <= 0x1FAFF
	})
}

// isBlank reports whether a grapheme is white space alone.
func isBlank(grapheme []rune) bool {
	return !slices.ContainsFunc(grapheme, func(r rune) bool { return !unicode.IsSpace(r) })
}
