package ui

import (
	"image"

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
	image *ebiten.Image
	cells map[cellKey]cell
	// generation counts the fresh starts. A cell from an earlier one is no longer in the texture.
	generation  uint32
	next        image.Point
	shelfHeight int
}

// cellKey names a glyph or a shape.
type cellKey struct {
	glyph glyphKey
	shape shape
}

// cell is a picture's place in the atlas, and the rectangle to draw it in, from its origin.
type cell struct{ source, place quad }

// quad is a rectangle by its edges.
type quad struct{ x0, y0, x1, y1 float32 }

func quadOf(r image.Rectangle) quad {
	return quad{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

// add copies a picture in. The picture's bounds give its place from the
// origin, and include a clear border, so that filtering never reads a neighbour.
func (a *atlas) add(key cellKey, picture *image.RGBA) (added cell, fits bool) {
	if a.image == nil {
		return cell{}, false
	}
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
	added = cell{quadOf(area), quadOf(picture.Rect)}
	a.cells[key] = added
	return added, true
}

func (a *atlas) restart() {
	switch {
	case a.image == nil:
		a.image, a.cells = ebiten.NewImage(smallestAtlas, smallestAtlas), map[cellKey]cell{}
	case a.image.Bounds().Dx() < largestAtlas:
		side := 2 * a.image.Bounds().Dx()
		a.image.Deallocate()
		a.image = ebiten.NewImage(side, side)
	default:
		a.image.Clear() // Filtering reads half a pixel beyond a cell.
	}
	clear(a.cells)
	a.generation++
	a.next, a.shelfHeight = image.Point{}, 0
}
