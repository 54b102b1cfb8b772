package layout

import (
	"slices"
	"unicode"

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
	// rubyShaper lays out readings while this one is in the middle of their text.
	rubyShaper *Shaper

	// The rest describes the text in hand.
	block     *Block
	params    Params
	fonts     []*Font
	middle    float32 // of a capital, in ems above the baseline
	runes     []rune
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
	if s.faces == nil {
		s.faces = map[faceKey]*Face{}
	}
	block := s.lay(text, params)
	for len(block.Pages) > 1 && params.MinSize > 0 && params.Size > params.MinSize {
		params.Size = max(params.Size-max(round(params.Size/16), 1), params.MinSize)
		block = s.lay(text, params)
	}
	return block
}

func (s *Shaper) lay(text *Text, params Params) *Block {
	block := &Block{Text: text, RightToLeft: text.RightToLeft()}
	s.block, s.params = block, params
	s.fonts = params.Fonts.appendFor(s.fonts[:0], text.Language)
	clear(s.missing)
	normal, _ := s.face(s.fontFor([]rune{'H'}, &plainStyle), &plainStyle)
	s.middle = normal.middle()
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
	return block
}

// segment finds the graphemes and the places where a row may end.
func (s *Shaper) segment() {
	text := s.block.Text
	s.runes, s.clusterOf, s.items = s.runes[:0], s.clusterOf[:0], s.items[:0]
	offsets := s.order[:0]
	marks := 0
	for at, r := range text.Shown {
		marks++
		if r < softHyphen || !unicode.In(r, unicode.M, unicode.Cf) {
			marks = 0
		}
		if marks <= mostMarks {
			s.runes, offsets = append(s.runes, r), append(offsets, at)
		}
	}
	s.order = offsets
	s.segmenter.Init(s.runes)
	s.block.Clusters = make([]Cluster, 0, len(s.runes))
	run := 0
	for graphemes := s.segmenter.GraphemeIterator(); graphemes.Next(); {
		grapheme := graphemes.Grapheme()
		start := offsets[grapheme.Offset]
		for text.Runs[run].End <= start {
			run++
		}
		for range grapheme.Text {
			s.clusterOf = append(s.clusterOf, len(s.items))
		}
		s.items = append(s.items, item{
			first: grapheme.Offset,
			end:   grapheme.Offset + len(grapheme.Text),
			size:  s.params.Size * text.Runs[run].Size,
		})
		s.block.Clusters = append(s.block.Clusters, Cluster{Start: start, Run: run, Blank: isBlank(grapheme.Text)})
	}
	for lines := s.segmenter.LineIterator(); lines.Next(); {
		line := lines.Line()
		if next := line.Offset + len(line.Text); next < len(s.runes) {
			if it := &s.items[s.clusterOf[next]]; it.first == next {
				it.mustBreak = line.IsMandatoryBreak
				it.mayBreak = it.mustBreak || !insideKoreanWord(s.runes[next-1], s.runes[next])
			}
		}
	}
	for i, r := range s.runes {
		switch {
		case r == '\t':
			s.runes[i] = ' '
		case unicode.IsControl(r), r == '\u2028', r == '\u2029':
			s.runes[i] = invisible
		}
	}
}

// insideKoreanWord reports whether two characters must stay on one row. Unicode lets
// a row end between any two syllables, but Korean is written, and broken, in words.
func insideKoreanWord(before, after rune) bool {
	const zeroWidthSpace = '\u200B'
	if !unicode.Is(unicode.Hangul, before) && !unicode.Is(unicode.Hangul, after) {
		return false
	}
	return !unicode.IsSpace(before) && before != zeroWidthSpace && before != '…' && !unicode.Is(unicode.Pd, before)
}

// resolveScripts gives punctuation and digits the script of the letters before them, or else after.
func (s *Shaper) resolveScripts() {
	current := language.Common
	for i := range s.items {
		if script := language.LookupScript(s.runes[s.items[i].first]); script.Strong() && script != language.Unknown {
			if current == language.Common {
				for j := range i {
					s.items[j].script = script
				}
			}
			current = script
		}
		s.items[i].script = current
	}
}

func (s *Shaper) pickFaces() {
	var previous *Face
	for i := range s.items {
		it, style := &s.items[i], s.block.Style(i)
		grapheme := s.runes[it.first:it.end]
		switch {
		case style.Image != "" && grapheme[0] == ImageRune:
		case previous != nil && previous.suitsGap(grapheme):
			it.face, it.size = previous, s.items[i-1].size
			if s.block.Clusters[i].Run != s.block.Clusters[i-1].Run {
				it.face, it.size = s.face(previous.font, style)
			}
		case s.block.Clusters[i].Blank && grapheme[0] != '\u3000':
			// The shaper makes every other space from the plain one.
			it.face, it.size = s.face(s.fontFor([]rune{' '}, style), style)
		default:
			it.face, it.size = s.face(s.fontFor(grapheme, style), style)
		}
		previous = it.face
	}
}

// suitsGap reports whether a space or an invisible character can stay in the
// face before it, which keeps words evenly spaced. An emoji font's space is far too wide.
func (f *Face) suitsGap(grapheme []rune) bool {
	if f.Color || len(grapheme) > 1 || grapheme[0] != ' ' && !harfbuzz.IsDefaultIgnorable(grapheme[0]) {
		return false
	}
	return f.font.has(' ')
}

// shape makes the glyphs, placed from their cluster's left edge, and measures the clusters.
func (s *Shaper) shape() {
	s.block.Glyphs = make([]Glyph, 0, len(s.items))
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
		Language:  language.NewLanguage(block.Text.Language),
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
	face, _ := s.face(goFonts()[0], &plainStyle)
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
