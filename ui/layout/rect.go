package layout

import "image"

// Rect is a rectangle by its top left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// RectOf converts a rectangle.
func RectOf(r image.Rectangle) Rect {
	return Rect{float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy())}
}

// Rectangle converts back, to whole pixels.
func (r Rect) Rectangle() image.Rectangle {
	return image.Rect(int(round(r.X)), int(round(r.Y)), int(round(r.Right())), int(round(r.Bottom())))
}

// Right returns the x of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Inset moves the sides in by x, and the top and bottom by y, leaving at least a pixel.
func (r Rect) Inset(x, y float32) Rect {
	return Rect{r.X + x, r.Y + y, max(r.W-2*x, 1), max(r.H-2*y, 1)}
}

// Contains reports whether a point is inside.
func (r Rect) Contains(x, y float32) bool {
	return r.X <= x && x < r.Right() && r.Y <= y && y < r.Bottom()
}

// MirroredIn returns the rectangle flipped from left to right within another.
func (r Rect) MirroredIn(outer Rect) Rect {
	r.X = outer.X + outer.Right() - r.Right()
	return r
}

// Overlaps reports whether two rectangles share a point.
func (r Rect) Overlaps(other Rect) bool {
	return r.X < other.Right() && other.X < r.Right() && r.Y < other.Bottom() && other.Y < r.Bottom()
}
