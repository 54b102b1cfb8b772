package layout

import (
	"image"
	"image/draw"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	imagefont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// Bitmaps come from two kinds of font. An OpenType file may hold strikes: its glyphs
// drawn by hand at a few sizes. An x/image face has one size, and no tables to shape
// with. Either is only ever enlarged by a whole number, so that its pixels stay square.

// FontOfFace returns a font that draws with an x/image face, such as
// basicfont.Face7x13 or bitmapfont.Face. Its size is the face's ascent.
func FontOfFace(face imagefont.Face) *Font {
	size := max(face.Metrics().Ascent.Round(), 1)
	return &Font{fixed: &fixedFace{face: face, glyphs: map[rune]fixedGlyph{}}, strikes: []int{size}, size: float32(size)}
}

// fixedFace makes an x/image face safe to share. A glyph's id is its character.
type fixedFace struct {
	lock   sync.Mutex
	face   imagefont.Face
	glyphs map[rune]fixedGlyph
}

type fixedGlyph struct {
	// mask is nil if the face lacks the character.
	mask    *image.Alpha
	advance float32
}

func (f *fixedFace) glyph(r rune) fixedGlyph {
	f.lock.Lock()
	defer f.lock.Unlock()
	glyph, known := f.glyphs[r]
	if known {
		return glyph
	}
	if bounds, source, from, advance, ok := f.face.Glyph(fixed.Point26_6{}, r); ok {
		mask := image.NewAlpha(bounds)
		draw.Draw(mask, bounds, source, from, draw.Src)
		// Some faces claim every character, and give a blank for those that they lack.
		if hasInk(mask) || unicode.IsSpace(r) {
			glyph = fixedGlyph{mask, float32(advance) / 64}
		}
	}
	f.glyphs[r] = glyph
	return glyph
}

func hasInk(mask *image.Alpha) bool {
	for _, alpha := range mask.Pix {
		if alpha > 0 {
			return true
		}
	}
	return false
}

func (f *fixedFace) kern(left, right rune) float32 {
	f.lock.Lock()
	defer f.lock.Unlock()
	return float32(f.face.Kern(left, right)) / 64
}

// strikeFor returns the strike that draws text of a size, and how large that text
// then is: the largest whole multiple of a strike that is not too large. With
// strikes of 12 and 16, size 25 gives 12 and 24. The strike is 0 where outlines serve.
func (f *Font) strikeFor(size float32, pixelated bool) (strike int, drawn float32) {
	for _, candidate := range f.strikes {
		multiple := float32(int(size) / candidate * candidate)
		if multiple > 0 && multiple >= drawn || strike == 0 {
			strike = candidate
			drawn = max(multiple, float32(candidate))
		}
	}
	if strike == 0 || f.outlines && !pixelated && float32(strike) != size {
		return 0, size
	}
	return strike, drawn
}

// Bitmap returns a glyph's pixels at the size [Face.Strike], around its origin, or nil
// if it has none. The caller must not change them.
func (f *Face) Bitmap(id font.GID) *image.Alpha {
	if f.font.fixed != nil {
		return f.font.fixed.glyph(rune(id)).mask
	}
	data, ok := f.Glyphs.GlyphDataBitmap(id)
	if !ok || f.Strike == 0 {
		return nil
	}
	bitsPerRow := data.Width
	if data.Format == font.BlackAndWhiteByteAligned {
		bitsPerRow = (data.Width + 7) / 8 * 8
	}
	mask := image.NewAlpha(f.bitmapBounds(id))
	for y := range min(data.Height, mask.Rect.Dy()) {
		for x := range min(data.Width, mask.Rect.Dx()) {
			if bit := y*bitsPerRow + x; data.Data[bit/8]&(0x80>>(bit%8)) != 0 {
				mask.Pix[y*mask.Stride+x] = 0xff
			}
		}
	}
	return mask
}

func (f *Face) bitmapBounds(id font.GID) image.Rectangle {
	extents, _ := f.Glyphs.GlyphExtents(id)
	unit := float32(f.Strike) / float32(f.Glyphs.Upem())
	return Rect{extents.XBearing * unit, -extents.YBearing * unit, extents.Width * unit, -extents.Height * unit}.Rectangle()
}

// strikeAdvance turns the shaper's advance, in pixels of the strike, into whole ones. A
// strike may be wider than the font's measures say: Terminus at 14 is 8 pixels, not 7.
func (f *Face) strikeAdvance(id font.GID, advance float32) float32 {
	if advance <= 0 || f.font.italic {
		return round(advance)
	}
	return max(round(advance), float32(f.bitmapBounds(id).Max.X))
}

// shapeFixed makes the glyphs of clusters in an x/image face, one for each character.
func (s *Shaper) shapeFixed(first, end int) {
	face, size := s.items[first].face, s.items[first].size
	source, multiple := face.font.fixed, size/float32(face.Strike)
	var previous rune
	for i := first; i < end; i++ {
		cluster := &s.block.Clusters[i]
		for n, r := range s.fixedCharacters(i) {
			glyph := source.glyph(r)
			if glyph.mask == nil {
				s.noteMissing(i)
				s.addMissingGlyph(i)
				continue
			}
			if n > 0 {
				cluster.Width += round(source.kern(previous, r)) * multiple
			} else if previous != 0 && s.items[i].level%2 == 0 {
				s.block.Clusters[i-1].Width += round(source.kern(previous, r)) * multiple
			}
			if !cluster.Blank {
				s.block.Glyphs = append(s.block.Glyphs, Glyph{Face: face, ID: font.GID(r), X: cluster.Width, Size: size, Cluster: i})
			}
			cluster.Width += round(glyph.advance) * multiple
			previous = r
		}
		if cluster.Width > 0 {
			cluster.Width += face.Embolden * size
		}
	}
}

// fixedCharacters returns what an x/image face draws for a cluster: accents composed,
// Arabic letters in their joined forms, and brackets turned round in right-to-left text.
func (s *Shaper) fixedCharacters(cluster int) []rune {
	it, shown := &s.items[cluster], s.characters[:0]
	for _, r := range s.runes[it.first:it.end] {
		if !harfbuzz.IsDefaultIgnorable(r) {
			shown = append(shown, r)
		}
	}
	s.characters = shown
	switch {
	case len(shown) == 0:
		return nil
	case s.block.Clusters[cluster].Blank && !it.face.font.has(shown[0]):
		return append(shown[:0], ' ')
	case len(shown) > 1:
		shown = []rune(norm.NFC.String(string(shown)))
	}
	if it.level%2 == 0 {
		return shown
	}
	form, drawn := s.joinedForm(cluster)
	switch {
	case !drawn:
		return shown[1:]
	case form != 0 && it.face.font.has(form):
		shown[0] = form
	default:
		shown[0] = []rune(bidi.ReverseString(string(shown[0])))[0]
	}
	return shown
}
