package layout

import (
	"math"
	"unicode"
)

// slack forgives rounding, so that a text fits the width that it was measured to have.
const slack = 0.01

func (s *Shaper) breakRows() {
	limit := s.params.Width + slack
	if s.params.Width <= 0 {
		limit = math.MaxFloat32
	} else if s.params.Balance {
		limit = s.narrowest(limit)
	}
	for first := 0; first < len(s.items); {
		end := s.rowEnd(first, limit)
		s.addRow(first, end)
		first = end
	}
	block := s.block
	width := s.params.Width
	if width <= 0 {
		width = block.Width
	}
	block.Overflows = block.Width > width+slack
	share := float32(s.params.Align) / 2
	if block.RightToLeft {
		share = 1 - share
	}
	for i := range block.Rows {
		row := &block.Rows[i]
		row.X = (width - row.Width) * share
		if s.params.Pixelated {
			row.X = round(row.X)
		}
	}
}

// narrowest finds the least width that needs no more rows than limit does, and cuts no more words.
func (s *Shaper) narrowest(limit float32) float32 {
	cost := func(width float32) (rows, cuts int) {
		for first := 0; first < len(s.items); first = s.rowEnd(first, width) {
			rows++
			if first > 0 && !s.items[first].mayBreak {
				cuts++
			}
		}
		return rows, cuts
	}
	rows, cuts := cost(limit)
	for step := limit / 2; step >= 1 && rows > 1; step /= 2 {
		if r, c := cost(limit - step); r <= rows && c <= cuts {
			limit -= step
		}
	}
	return limit
}

// rowEnd returns the cluster that starts the row after the one that starts at first.
func (s *Shaper) rowEnd(first int, limit float32) int {
	width, lastBreak := float32(0), first
	for i := first; i < len(s.items); i++ {
		it, cluster := &s.items[i], &s.block.Clusters[i]
		if i > first && it.mustBreak {
			return i
		}
		if i > first && it.mayBreak && (s.items[i-1].hyphen == 0 || width+s.items[i-1].hyphen <= limit) {
			lastBreak = i
		}
		width += cluster.Width
		// Spaces hang past the edge, and the rest of a ligature has no width to move.
		if width <= limit || i == first || cluster.Blank || cluster.Width == 0 {
			continue
		}
		if lastBreak > first {
			return lastBreak
		}
		return s.breakInWord(first, i)
	}
	return len(s.items)
}

// breakInWord cuts a word too long for a row at or before end, where no closing punctuation would start the next.
func (s *Shaper) breakInWord(first, end int) int {
	const mostPunctuation = 8
	for i := end; i > max(first, end-mostPunctuation); i-- {
		cluster := &s.block.Clusters[i]
		closes := unicode.In(s.runes[s.items[i].first], unicode.Pe, unicode.Pf, unicode.Terminal_Punctuation)
		if !closes && !cluster.Blank && cluster.Width > 0 {
			return i
		}
	}
	return end
}

// addRow places a row's clusters from its left edge. Rows take their height
// from the size alone, so that a fallback font never changes how many fit.
func (s *Shaper) addRow(first, end int) {
	clusters := s.block.Clusters
	for i := end - 1; i >= first && clusters[i].Blank; i-- {
		clusters[i].Width = 0
	}
	last := &s.items[end-1]
	if end < len(s.items) && last.hyphen > 0 {
		clusters[end-1].Width = last.hyphen
	}
	row, size := Row{First: first, End: end}, s.params.Size
	var image, ruby float32
	for _, i := range s.visualOrder(first, end) {
		clusters[i].X, clusters[i].Row = row.Width, len(s.block.Rows)
		row.Width += clusters[i].Width
		size = max(size, s.items[i].size)
		image = max(image, s.items[i].imageHeight)
		ruby = max(ruby, s.items[i].rubyHeight)
	}
	row.Height = rowHeight(s.params.Size, s.params.LineSpacing) + round((size-s.params.Size)*min(s.params.LineSpacing, 1.15))
	row.Height = max(row.Height, image)
	row.Baseline = round(row.Height/2 + size*s.middle)
	if ruby > 0 {
		// A reading stands in the gap between two rows, which grows only if it must.
		growth := max(round(ruby*1.1+size-row.Height), 0)
		row.Height += growth
		row.Baseline += growth
	}
	s.block.Rows = append(s.block.Rows, row)
	s.block.Width = max(s.block.Width, row.Width)
}

func rowHeight(size, spacing float32) float32 { return max(round(size*spacing), 1) }

func round(x float32) float32 { return float32(math.Round(float64(x))) }

func (s *Shaper) cutPages() {
	block, limit := s.block, s.params.Height
	var page Page
	for i := range block.Rows {
		row := &block.Rows[i]
		if limit > 0 && row.Height > limit+slack {
			block.Overflows = true
		}
		// An empty row never opens a page, which could then have nothing to read.
		if limit > 0 && page.Height+row.Height > limit+slack && row.Width == 0 {
			row.Height = 0
		}
		if limit > 0 && page.Height > 0 && row.Height > 0 && page.Height+row.Height > limit+slack {
			block.Pages = append(block.Pages, page)
			page = Page{First: row.First}
		}
		row.Top = page.Height
		row.Baseline += row.Top
		page.End, page.Height = row.End, page.Height+row.Height
	}
	block.Pages = append(block.Pages, page)
}

func (s *Shaper) placeGlyphs() {
	block := s.block
	for i := range block.Clusters {
		block.Clusters[i].X += block.Rows[block.Clusters[i].Row].X
	}
	for i := range block.Glyphs {
		glyph := &block.Glyphs[i]
		cluster := &block.Clusters[glyph.Cluster]
		if s.items[glyph.Cluster].hyphen > 0 && cluster.Width > 0 {
			*glyph, _ = s.hyphenGlyph(glyph.Cluster)
		}
		glyph.X += cluster.X
		glyph.Y += block.Rows[cluster.Row].Baseline
	}
}
