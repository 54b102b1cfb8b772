package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// pickFaces gives each cluster its face, and the size that this draws at. An image has none.
func (s *Shaper) pickFaces() {
	previous, previousRun := &item{}, 0
	for i := range s.items {
		it, cluster, style := &s.items[i], &s.block.Clusters[i], s.block.Style(i)
		grapheme := s.runes[it.first:it.end]
		var from *Font
		switch {
		case style.Image != "" && grapheme[0] == ImageRune:
		case previous.face != nil && previous.face.suitsGap(grapheme):
			from = previous.face.font
		case cluster.Blank && grapheme[0] != '\u3000':
			from = s.fontFor([]rune{' '}, style) // The shaper makes every other space from the plain one.
		default:
			from = s.fontFor(grapheme, style)
		}
		if previous.face != nil && previous.face.font == from && cluster.Run == previousRun {
			it.face, it.size = previous.face, previous.size
		} else if from != nil {
			it.face, it.size = s.face(from, style)
		}
		previous, previousRun = it, cluster.Run
	}
}

// suitsGap reports whether a space or an invisible character can stay in the
// face before it, which keeps words evenly spaced. An emoji font's space is far too wide.
func (f *Face) suitsGap(grapheme []rune) bool {
	if f.Color || len(grapheme) > 1 || grapheme[0] != ' ' && !harfbuzz.IsDefaultIgnorable(grapheme[0]) {
		return false
	}
	return f.hasSpace
}

// prepare finds the language's traits and its fonts, unless the last text had the same.
func (s *Shaper) prepare(fonts Fonts, language string) {
	if s.fonts != nil && language == s.tongue.name && fonts.equal(s.offered) {
		return
	}
	s.tongue, s.offered, s.fonts = tongueOf(language), fonts.clone(), fonts.serving(language)
	clear(s.letters[:])
}

// fontFor picks one font for a whole grapheme, so that a joined emoji or an accented letter is never split.
func (s *Shaper) fontFor(grapheme []rune, style *Style) *Font {
	if len(grapheme) > 1 {
		return s.searchFonts(grapheme, style)
	}
	known := s.letter(grapheme[0])
	if known.font == nil || known.bold != style.Bold || known.italic != style.Italic {
		known.font, known.bold, known.italic = s.searchFonts(grapheme, style), style.Bold, style.Italic
	}
	return known.font
}

func (s *Shaper) searchFonts(grapheme []rune, style *Style) *Font {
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
	data := f.data()
	id, ok := data.NominalGlyph(r)
	return ok && !undrawable(data, id)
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
