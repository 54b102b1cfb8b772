package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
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

	// The rest describes the text in hand.
	block     *Block
	params    Params
	fonts     []*Font
	middle    float32 // of a capital, in ems above the baseline
	runes     []rune
	clusterOf []int  // by rune
	items     []item // by cluster
	order     []int
	missing   map[rune]bool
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
}

const (
	softHyphen = '\u00AD'
	// invisible stands in for control characters, which fonts have no glyph for.
	invisible = '\u2060'
	// mostMarks bounds the marks shown on one character, since shaping them takes quadratic time.
	mostMarks = 30
	// imageHeight is in ems.
	imageHeight = 1.15
)

// Lay lays out a text.
func (s *Shaper) Lay(text *Text, params Params) *Block {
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
	s.middle = s.faceFor([]rune{'H'}, &Style{}).middle()
	s.segment()
	s.resolveLevels()
	s.resolveScripts()
	s.pickFaces()
	s.shape()
	s.breakRows()
	s.cutPages()
	s.placeGlyphs()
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
				it.mayBreak, it.mustBreak = true, line.IsMandatoryBreak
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
			it.face = previous
		case s.block.Clusters[i].Blank && grapheme[0] != '\u3000':
			// The shaper makes every other space from the plain one.
			it.face = s.faceFor([]rune{' '}, style)
		default:
			it.face = s.faceFor(grapheme, style)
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
	_, ok := f.Glyphs.NominalGlyph(' ')
	return ok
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
		s.shapeRun(first, end)
	}
}

func (it *item) shapesWith(other *item) bool {
	return it.face == other.face && it.size == other.size && it.script == other.script && it.level == other.level && !it.mustBreak
}

// shapeImage fits an image to the row, and shrinks one that would be wider than the area.
func (s *Shaper) shapeImage(cluster int) {
	size, aspect := s.items[cluster].size, s.block.Style(cluster).Aspect
	height := size * imageHeight
	if s.params.Width > 0 {
		height = min(height, s.params.Width/aspect)
	}
	s.block.Clusters[cluster].Width = height * aspect
	s.block.Glyphs = append(s.block.Glyphs, Glyph{Y: height/2 - size*s.middle, Size: height, Cluster: cluster})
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
		glyph := Glyph{it.face, info.Glyph, cluster.Width + float32(position.XOffset)*unit, -float32(position.YOffset) * unit, it.size, index}
		advance := float32(position.XAdvance) * unit
		if !cluster.Blank && undrawable(it.face.Glyphs.Font, info.Glyph) {
			s.noteMissing(index)
			glyph = Glyph{Face: s.face(goFonts()[0], false, false), X: cluster.Width, Size: it.size, Cluster: index}
			advance = glyph.advance()
		} else if advance > 0 {
			advance += it.face.Embolden * it.size
		}
		cluster.Width += advance
		if !cluster.Blank {
			block.Glyphs = append(block.Glyphs, glyph)
		}
	}
	if it.level%2 == 1 {
		slices.Reverse(block.Glyphs[from:])
	}
	for i := first; i < end; i++ {
		if s.runes[s.items[i].first] == softHyphen {
			s.items[i].hyphen = s.hyphenGlyph(i).advance()
		}
	}
}

func (s *Shaper) hyphenGlyph(cluster int) Glyph {
	face := s.faceFor([]rune{'-'}, s.block.Style(cluster))
	id, _ := face.Glyphs.NominalGlyph('-')
	return Glyph{Face: face, ID: id, Size: s.items[cluster].size, Cluster: cluster}
}

func (g Glyph) advance() float32 {
	return g.Face.Glyphs.HorizontalAdvance(g.ID) * g.Size / float32(g.Face.Glyphs.Upem())
}

func (s *Shaper) noteMissing(cluster int) {
	it := &s.items[cluster]
	for _, r := range s.runes[it.first:it.end] {
		if s.missing[r] || !lacks(it.face.Glyphs.Font, r) {
			continue
		}
		if s.missing == nil {
			s.missing = map[rune]bool{}
		}
		s.missing[r] = true
		s.block.Missing = append(s.block.Missing, r)
	}
}
