package ui

import (
	"image"

	"github.com/go-text/typesetting/font"
	"github.com/hajimehoshi/ebiten/v2"
)

const (
	smallestAtlas = 512
	largestAtlas  = 2048
	// largestCell bounds one picture in the atlas. Larger ones are stretched from this size.
	largestCell = 1024
)

// atlas packs glyphs and shapes into one texture, in shelves. When it is full
// it starts afresh, twice as large up to a limit, and what is still on screen is rasterised again.
type atlas struct {
	image  *ebiten.Image
	shapes map[shape]cell
	// glyphs has a table for each typeface, since a small key is found several times faster. latest is the one last asked for.
	glyphs map[typeface]glyphCells
	latest struct {
		typeface
		cells glyphCells
	}
	// generation counts the fresh starts. A cell from an earlier one is no longer in the texture.
	generation  uint32
	next        image.Point
	shelfHeight int
}

// glyphCells holds the cells of one typeface's glyphs, at each shift by a quarter of a pixel.
type glyphCells map[font.GID]*[4]cell

// cell is a picture's place in the atlas, its size, and where its corner is from its origin.
// It is zero until the picture is added. Its numbers are short so that a glyph's four share a line of the processor's cache.
type cell struct{ x, y, width, height, left, top int16 }

// source returns the picture's rectangle in the atlas.
func (c cell) source() quad {
	return quad{float32(c.x), float32(c.y), float32(c.x + c.width), float32(c.y + c.height)}
}

// place returns the rectangle to draw the picture in, with its origin at a point, enlarged by scale.
func (c cell) place(x, y, scale float32) quad {
	x, y = x+float32(c.left)*scale, y+float32(c.top)*scale
	return quad{x, y, x + float32(c.width)*scale, y + float32(c.height)*scale}
}

// quad is a rectangle by its edges.
type quad struct{ x0, y0, x1, y1 float32 }

func quadOf(r image.Rectangle) quad {
	return quad{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

// add copies a picture in. The picture's bounds give its place from the
// origin, and include a clear border, so that filtering never reads a neighbour.
func (a *atlas) add(picture *image.RGBA) (added cell, fits bool) {
	size, side := picture.Rect.Size(), a.image.Bounds().Dx()
	if a.next.X+size.X > side {
		a.next = image.Pt(0, a.next.Y+a.shelfHeight)
		a.shelfHeight = 0
	}
	area := image.Rectangle{a.next, a.next.Add(size)}
	if !area.In(a.image.Bounds()) {
		return cell{}, false
	}
	a.next.X = area.Max.X
	a.shelfHeight = max(a.shelfHeight, size.Y)
	part := a.image.RecyclableSubImage(area)
	part.WritePixels(picture.Pix)
	part.Recycle()
	corner := picture.Rect.Min
	return cell{int16(area.Min.X), int16(area.Min.Y), int16(size.X), int16(size.Y), int16(corner.X), int16(corner.Y)}, true
}

// cellsOf returns a glyph's cells, for the caller to read or fill.
func (a *atlas) cellsOf(t typeface, id font.GID) *[4]cell {
	if a.latest.typeface != t {
		if a.glyphs[t] == nil {
			a.glyphs[t] = glyphCells{}
		}
		a.latest.typeface, a.latest.cells = t, a.glyphs[t]
	}
	cells := a.latest.cells[id]
	if cells == nil {
		cells = new([4]cell)
		a.latest.cells[id] = cells
	}
	return cells
}

func (a *atlas) restart() {
	switch {
	case a.image == nil:
		a.image = ebiten.NewImage(smallestAtlas, smallestAtlas)
	case a.image.Bounds().Dx() < largestAtlas:
		side := 2 * a.image.Bounds().Dx()
		a.image.Deallocate()
		a.image = ebiten.NewImage(side, side)
	default:
		a.image.Clear() // Filtering reads half a pixel beyond a cell.
	}
	*a = atlas{image: a.image, generation: a.generation + 1, shapes: map[shape]cell{}, glyphs: map[typeface]glyphCells{}}
}
