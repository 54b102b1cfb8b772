package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/unicode/norm"
)

// Face is a font in one style, as one [Shaper] uses it.
type Face struct {
	// Glyphs gives the outlines and bitmaps.
	Glyphs *font.Face
	// Color says that the glyphs are pictures, which take no text colour.
	Color bool
	// Embolden is how much wider to draw strokes, and Slant how far to lean
	// them, as shares of the size. They stand in for a style that the family lacks.
	Embolden, Slant float32

	shaping *harfbuzz.Font
}

type faceKey struct {
	font         *Font
	bold, italic bool
}

// shapingScale is the em in the shaper's integer units. Shaping at one scale serves every size.
const shapingScale = 1 << 14

func (s *Shaper) face(from *Font, bold, italic bool) *Face {
	key := faceKey{from, bold && !from.color, italic && !from.color}
	if face := s.faces[key]; face != nil {
		return face
	}
	face := &Face{Glyphs: font.NewFace(from.data), Color: from.color}
	// A variable font's own default may be its thinnest weight.
	setWeight(face.Glyphs, font.WeightNormal)
	if key.bold {
		regular := slices.Clone(face.Glyphs.Coords())
		setWeight(face.Glyphs, font.WeightBold)
		if !from.bold && slices.Equal(regular, face.Glyphs.Coords()) {
			face.Embolden = 0.055
		}
	}
	if key.italic && !from.italic {
		face.Slant = 0.2
	}
	face.shaping = harfbuzz.NewFont(face.Glyphs)
	face.shaping.XScale, face.shaping.YScale = shapingScale, shapingScale
	if s.faces == nil {
		s.faces = map[faceKey]*Face{}
	}
	s.faces[key] = face
	return face
}

func setWeight(face *font.Face, weight font.Weight) {
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(weight)}})
}

// middle returns how far above the baseline a capital's middle is, in ems. Rows are centred on it.
func (f *Face) middle() float32 {
	id, _ := f.Glyphs.NominalGlyph('H')
	extents, _ := f.Glyphs.GlyphExtents(id)
	return min(max((extents.YBearing+extents.Height/2)/float32(f.Glyphs.Upem()), 0.2), 0.7)
}

// faceFor picks one face for a whole grapheme, so that a joined emoji or an accented letter is never split.
func (s *Shaper) faceFor(grapheme []rune, style *Style) *Face {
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
		if other.family == best.family && other.distance(style) < best.distance(style) && other.covers(grapheme) {
			best = other
		}
	}
	return s.face(best, style.Bold, style.Italic)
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
	lacking := func(r rune) bool { return lacks(f.data, r) }
	if !slices.ContainsFunc(grapheme, lacking) {
		return true
	}
	return len(grapheme) > 1 && !slices.ContainsFunc([]rune(norm.NFC.String(string(grapheme))), lacking)
}

func lacks(data *font.Font, r rune) bool {
	id, ok := data.NominalGlyph(r)
	return (!ok || undrawable(data, id)) && !harfbuzz.IsDefaultIgnorable(r)
}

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
		return r == asEmoji || r == keycap || 0x1F000 <= r && r <= 0x1FAFF
	})
}

// isBlank reports whether a grapheme is white space alone.
func isBlank(grapheme []rune) bool {
	return !slices.ContainsFunc(grapheme, func(r rune) bool { return !unicode.IsSpace(r) })
}
