package layout

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

// Shaper lays out texts, and keeps what makes the next one quick. Its zero
// value is ready. It serves one goroutine at a time.
type Shaper struct {
	faces     map[faceKey]*Face
	buffer    *harfbuzz.Buffer
	segmenter segmenter.Segmenter
	bidi      bidi.Paragraph
	// These outlast a text, until one has another language or other fonts. fonts
	// are those offered that serve the language, best first.
	tongue  tongue
	offered Fonts
	fonts   []*Font
	letters [256]letter
	// latestFace is the one of faces that was last asked for.
	latestFace *Face
	// rubyShaper lays out readings while this one is in the middle of their text.
	rubyShaper *Shaper

	// The rest describes the text in hand.
	block     *Block
	params    Params
	middle    float32 // of a capital, in ems above the baseline
	runes     []rune
	offsets   []int  // by rune, in bytes
	clusterOf []int  // by rune
	items     []item // by cluster
	rubies    []laidRuby
	missing   map[rune]bool
	// order and characters are scratch memory.
	order      []int
	characters []rune
}

// item is what shaping and breaking know of a cluster.
type item struct {
	first, end int // runes
	face       *Face
	size       float32
	script     language.Script
	level      bidi.Level
	// mayBreak and mustBreak are about the place before the cluster.
	mayBreak, mustBreak bool
	// hyphen is the width that a soft hyphen takes if it ends a row.
	hyphen float32
	// imageHeight and rubyHeight are those of a picture that stands here, and of a reading above.
	imageHeight, rubyHeight float32
}

const (
	softHyphen = '\u00AD'
	// invisible stands in for control characters, which fonts have no glyph for.
	invisible = '\u2060'
	// mostMarks bounds the marks shown on one character, since shaping them takes quadratic time.
	mostMarks = 30
	// imageEms is the height of an inline image.
	imageEms = 1.15
)

// Lay lays out a text.
func (s *Shaper) Lay(text *Text, params Params) *Block {
	block := &Block{}
	s.LayInto(block, text, params)
	return block
}

// LayInto is [Shaper.Lay] into a block that is no longer needed, whose memory it uses again.
func (s *Shaper) LayInto(block *Block, text *Text, params Params) {
	if s.faces == nil {
		s.faces = map[faceKey]*Face{}
	}
	s.lay(block, text, params)
	for len(block.Pages) > 1 && params.MinSize > 0 && params.Size > params.MinSize {
		params.Size = max(params.Size-max(round(params.Size/16), 1), params.MinSize)
		s.lay(block, text, params)
	}
}

func (s *Shaper) lay(block *Block, text *Text, params Params) {
	s.prepare(params.Fonts, text.Language)
	*block = Block{
		Text: text, RightToLeft: s.tongue.runsRightToLeft(text.Shown),
		Clusters: block.Clusters[:0], Glyphs: block.Glyphs[:0], Rows: block.Rows[:0], Pages: block.Pages[:0],
	}
	s.block, s.params = block, params
	clear(s.missing)
	normal, _ := s.face(s.fontFor([]rune{'H'}, &plainStyle), &plainStyle)
	s.middle = normal.middle
	s.segment()
	s.resolveLevels()
	s.resolveScripts()
	s.pickFaces()
	s.shape()
	s.shapeRubies()
	s.breakRows()
	s.cutPages()
	s.placeGlyphs()
	s.placeRubies()
	s.block = nil
}

// shape makes the glyphs, placed from their cluster's left edge, and measures the clusters.
func (s *Shaper) shape() {
	s.block.Glyphs = slices.Grow(s.block.Glyphs, len(s.items))
	if s.buffer == nil {
		s.buffer = harfbuzz.NewBuffer()
	}
	for first, end := 0, 0; first < len(s.items); first = end {
		it := &s.items[first]
		end = first + 1
		if it.face == nil {
			s.shapeImage(first)
			continue
		}
		for end < len(s.items) && s.items[end].shapesWith(it) {
			end++
		}
		if it.face.font.fixed != nil {
			s.shapeFixed(first, end)
		} else {
			s.shapeRun(first, end)
		}
	}
	for i := range s.items {
		if s.runes[s.items[i].first] == softHyphen {
			_, s.items[i].hyphen = s.hyphenGlyph(i)
		}
	}
}

func (it *item) shapesWith(other *item) bool {
	return it.face == other.face && it.size == other.size && it.script == other.script && it.level == other.level && !it.mustBreak
}

// shapeImage fits an image to the row, and shrinks one that would be wider than the
// area. A pixelated one keeps its size, or a whole multiple, and the row grows for it.
func (s *Shaper) shapeImage(cluster int) {
	it, style := &s.items[cluster], s.block.Style(cluster)
	height := it.size * imageEms
	switch {
	case s.params.Pixelated:
		height = style.ImageHeight * max(float32(int(height/style.ImageHeight)), 1)
		it.imageHeight = height
	case s.params.Width > 0:
		height = min(height, s.params.Width/style.Aspect)
	}
	s.block.Clusters[cluster].Width = height * style.Aspect
	s.block.Glyphs = append(s.block.Glyphs, Glyph{Y: height/2 - it.size*s.middle, Size: height, Cluster: cluster})
}

func (s *Shaper) shapeRun(first, end int) {
	it, buffer, block := &s.items[first], s.buffer, s.block
	buffer.Clear()
	// The shaper is given the whole text as context, so that Arabic letters join across a change of style.
	buffer.AddRunes(s.runes, it.first, s.items[end-1].end-it.first)
	buffer.Props = harfbuzz.SegmentProperties{
		Language:  s.tongue.shaping,
		Script:    it.script,
		Direction: harfbuzz.LeftToRight,
	}
	if it.level%2 == 1 {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.Shape(it.face.shaping, nil)

	from, unit := len(block.Glyphs), it.size/shapingScale
	for i := range buffer.Info {
		info, position := &buffer.Info[i], &buffer.Pos[i]
		index := s.clusterOf[info.Cluster]
		cluster := &block.Clusters[index]
		if !cluster.Blank && undrawable(it.face.Glyphs.Font, info.Glyph) {
			s.noteMissing(index)
			s.addMissingGlyph(index)
			continue
		}
		if !cluster.Blank {
			x, y := cluster.Width+float32(position.XOffset)*unit, -float32(position.YOffset)*unit
			block.Glyphs = append(block.Glyphs, Glyph{it.face, info.Glyph, x, y, it.size, index})
		}
		cluster.Width += s.advance(it, info.Glyph, float32(position.XAdvance)*unit)
	}
	if it.level%2 == 1 {
		slices.Reverse(block.Glyphs[from:])
	}
}

// advance returns the room that a glyph takes, from what its font gives it.
func (s *Shaper) advance(it *item, id font.GID, given float32) float32 {
	var bolder float32
	if given > 0 {
		bolder = it.face.Embolden * it.size
	}
	switch {
	case it.face.Strike > 0:
		multiple := it.size / float32(it.face.Strike)
		return it.face.strikeAdvance(id, given/multiple)*multiple + round(bolder)
	case s.params.Pixelated && bolder > 0:
		return round(given) + max(round(bolder), 1)
	case s.params.Pixelated:
		return round(given)
	}
	return given + bolder
}

func (s *Shaper) hyphenGlyph(cluster int) (glyph Glyph, advance float32) {
	style := s.block.Style(cluster)
	face, size := s.face(s.fontFor([]rune{'-'}, style), style)
	id, ems := face.nominal('-')
	return Glyph{Face: face, ID: id, Size: size, Cluster: cluster}, round(ems * size)
}

// addMissingGlyph draws the box that stands for a character which no font has.
func (s *Shaper) addMissingGlyph(index int) {
	face, _ := s.face(goFonts[0], &plainStyle)
	cluster, size := &s.block.Clusters[index], s.items[index].size
	s.block.Glyphs = append(s.block.Glyphs, Glyph{Face: face, X: cluster.Width, Size: size, Cluster: index})
	cluster.Width += round(face.Glyphs.HorizontalAdvance(0) * size / float32(face.Glyphs.Upem()))
}

// noteMissing lists the characters of a cluster that its font lacks.
func (s *Shaper) noteMissing(cluster int) {
	it := &s.items[cluster]
	for _, r := range s.runes[it.first:it.end] {
		if it.face.font.lacks(r) {
			s.addMissing(r)
		}
	}
}

func (s *Shaper) addMissing(r rune) {
	if s.missing[r] {
		return
	}
	if s.missing == nil {
		s.missing = map[rune]bool{}
	}
	s.missing[r] = true
	s.block.Missing = append(s.block.Missing, r)
}
