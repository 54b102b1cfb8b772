package layout

import (
	"sort"

	"github.com/go-text/typesetting/font"
)

// Params says how to lay out a text.
type Params struct {
	Fonts Fonts
	// Size is the em, and LineSpacing the height of a row in ems.
	Size, LineSpacing float32
	// Width is where rows break, and Height where pages do. 0 is no limit.
	Width, Height float32
	Align         Align
	// MinSize, if above 0, is how far the size may shrink to fit the text on one page.
	MinSize float32
	// Balance evens out the rows, without adding one.
	Balance bool
	// Pixelated keeps glyphs on whole pixels, and bitmaps and images at whole multiples of their size.
	Pixelated bool
}

// Align places each row within the width.
type Align uint8

// The alignments. The start is on the right for a right-to-left language.
const (
	AlignStart Align = iota
	AlignCenter
	AlignEnd
)

// Block is a finished layout. Its lists are in reading order, so what a
// typewriter has revealed is a prefix of each. Places count from the top left
// corner of their page.
type Block struct {
	Text     *Text
	Clusters []Cluster
	Glyphs   []Glyph
	Rows     []Row
	// Pages has at least one page, even for no text.
	Pages []Page
	// Width is that of the widest row.
	Width       float32
	RightToLeft bool
	// Overflows says that something is too large for the area even alone on a row or a page.
	Overflows bool
	// Missing lists, once each, the characters that no font has. They show as boxes.
	Missing []rune
}

// Cluster is a grapheme: what a reader takes for one character.
type Cluster struct {
	// Start is its first byte in [Text.Shown], and Run its index in [Text.Runs].
	Start, Run int
	Row        int
	X, Width   float32
	// Blank is true of white space.
	Blank bool
}

// Glyph is a shape to draw, with its origin on the baseline.
type Glyph struct {
	// Face is nil for an inline image, which is Size high and as wide as its cluster.
	Face    *Face
	ID      font.GID
	X, Y    float32
	Size    float32
	Cluster int
}

// Row holds the clusters from First up to End.
type Row struct {
	First, End            int
	X, Width              float32
	Top, Baseline, Height float32
}

// Page holds the clusters from First up to End.
type Page struct {
	First, End int
	Height     float32
}

// ClusterAt returns the index of the first cluster that starts at or after a byte of the text.
func (b *Block) ClusterAt(offset int) int {
	return sort.Search(len(b.Clusters), func(i int) bool { return b.Clusters[i].Start >= offset })
}

// Offset returns the byte at which a cluster starts: the text's length for one past the last.
func (b *Block) Offset(cluster int) int {
	if cluster < len(b.Clusters) {
		return b.Clusters[cluster].Start
	}
	return len(b.Text.Shown)
}

// GlyphAt returns the index of the first glyph that belongs to a cluster or to a later one.
func (b *Block) GlyphAt(cluster int) int {
	return sort.Search(len(b.Glyphs), func(i int) bool { return b.Glyphs[i].Cluster >= cluster })
}

// PageOf returns the index of the page that holds a cluster.
func (b *Block) PageOf(cluster int) int {
	return sort.Search(len(b.Pages)-1, func(i int) bool { return b.Pages[i].End > cluster })
}

// RowsOf returns the rows of a page.
func (b *Block) RowsOf(page int) []Row {
	first, end := b.Pages[page].First, b.Pages[page].End
	if first == end {
		return nil
	}
	return b.Rows[b.Clusters[first].Row : b.Clusters[end-1].Row+1]
}

// Extent returns the rectangle around a page's rows.
func (b *Block) Extent(page int) Rect {
	extent := Rect{H: b.Pages[page].Height}
	for _, row := range b.RowsOf(page) {
		// Whatever the alignment, the widest row spans all the others.
		if row.Width > extent.W {
			extent.X, extent.W = row.X, row.Width
		}
	}
	return extent
}

// Style returns a cluster's style.
func (b *Block) Style(cluster int) *Style { return &b.Text.Runs[b.Clusters[cluster].Run].Style }
