package layout

import (
	"cmp"
	"slices"
)

// Ruby is a small reading above the bytes Start to End of [Text.Shown]: <ruby=かんじ>漢字</ruby>.
type Ruby struct {
	Start, End int
	Reading    string
}

// laidRuby is a reading's own layout, and the clusters that it stands over.
type laidRuby struct {
	reading    *Block
	first, end int
}

const rubyShare, smallestRuby = 0.5, 8

// shapeRubies lays out the readings. The text under each is kept on one row, and spaced out if the reading is wider.
func (s *Shaper) shapeRubies() {
	s.rubies = s.rubies[:0]
	for _, ruby := range s.block.Text.Rubies {
		first, end := s.block.ClusterAt(ruby.Start), s.block.ClusterAt(ruby.End)
		if first == end {
			continue
		}
		reading := s.layReading(ruby.Reading, s.block.Style(first))
		s.rubies = append(s.rubies, laidRuby{reading, first, end})
		var width, height float32
		for _, cluster := range s.block.Clusters[first:end] {
			width += cluster.Width
		}
		for _, glyph := range reading.Glyphs {
			height = max(height, glyph.Size)
		}
		margin := round(max(reading.Width-width, 0) / float32(2*(end-first)))
		for i := first; i < end; i++ {
			s.items[i].rubyHeight = height
			s.items[i].mayBreak = s.items[i].mayBreak && i == first
			s.block.Clusters[i].Width += 2 * margin
		}
		for i := s.block.GlyphAt(first); i < s.block.GlyphAt(end); i++ {
			s.block.Glyphs[i].X += margin
		}
	}
}

func (s *Shaper) layReading(reading string, under *Style) *Block {
	if s.rubyShaper == nil {
		s.rubyShaper = &Shaper{faces: s.faces}
	}
	size := round(max(s.params.Size*under.Size*rubyShare, min(s.params.Size, smallestRuby)))
	params := Params{Fonts: s.params.Fonts, Size: size, LineSpacing: 1, Pixelated: s.params.Pixelated}
	block := s.rubyShaper.Lay(PlainText(reading, s.block.Text.Language), params)
	for _, r := range block.Missing {
		s.addMissing(r)
	}
	return block
}

// placeRubies shares each reading's glyphs among the clusters under it, so that they are typed together.
func (s *Shaper) placeRubies() {
	block := s.block
	for _, ruby := range s.rubies {
		head := &block.Clusters[ruby.first]
		left, right := head.X, head.X
		for _, cluster := range block.Clusters[ruby.first:ruby.end] {
			if cluster.Row == head.Row {
				left, right = min(left, cluster.X), max(right, cluster.X+cluster.Width)
			}
		}
		x := round((left + right - ruby.reading.Width) / 2)
		// A kanji reaches 0.88 em above its baseline, and a kana a little below its own.
		lift := round(0.88*s.items[ruby.first].size + 0.16*s.items[ruby.first].rubyHeight)
		y := block.Rows[head.Row].Baseline - lift - ruby.reading.Rows[0].Baseline
		for _, glyph := range ruby.reading.Glyphs {
			glyph.X += x
			glyph.Y += y
			glyph.Cluster = ruby.first + glyph.Cluster*(ruby.end-ruby.first)/len(ruby.reading.Clusters)
			block.Glyphs = append(block.Glyphs, glyph)
		}
	}
	if len(s.rubies) > 0 {
		slices.SortStableFunc(block.Glyphs, func(a, b Glyph) int { return cmp.Compare(a.Cluster, b.Cluster) })
	}
}
