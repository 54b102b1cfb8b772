package layout

import (
	"image"
	"math"
)

// Metrics is the part of a theme that decides where text goes. Its zero value is the default theme's.
type Metrics struct {
	Fonts Fonts
	// TextSize is the em, and Padding the room around the box's text, both
	// before [View.Scale]. At 0 they follow the screen's size.
	TextSize, Padding float64
	// LineSpacing is the height of a row in ems: 1.45 by default.
	LineSpacing float64
	// Rows is how many rows the box holds where it has no bounds: 3 by default, 4 on a narrow screen.
	Rows int
	// Pixelated keeps names in the size and weight of other text, at which a pixel font is sharp.
	Pixelated bool
	// Images gives the size of each inline image.
	Images map[string]image.Point
}

// View is the setting in which a box is shown.
type View struct {
	Screen image.Rectangle
	// Bounds is where the box goes, name plate included. If empty, it sits at the bottom of the screen.
	Bounds image.Rectangle
	// Scale is the device's, and TextScale the player's choice of text size. 0 is 1.
	Scale, TextScale float64
	// Portrait leaves room for one, and RightToLeft mirrors the box.
	Portrait, RightToLeft bool
}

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

// Frame is the geometry of a box.
type Frame struct {
	// Em is the size of normal text, which the box's other measures follow.
	Em float32
	// Panel is the background, around Text and Portrait.
	Panel, Text, Portrait Rect
	// Plate is the most that the name plate may take, and Choices the most that the choices may.
	Plate, Choices Rect
	// Button opens the history.
	Button Rect
	// ChoicePadding is the room at each side of a choice's text, and above and below it.
	ChoicePadding struct{ X, Y float32 }
	// Line, Choice and Name lay out those three. A choice or a name that needs a second page does not fit.
	Line, Choice, Name Params
}

// Params returns the parameters of normal text in a view, with no limit on its width or height.
func (m *Metrics) Params(view View) Params {
	size := m.TextSize * or(view.Scale, 1)
	if !(size > 0) {
		// 12 at 320x240 and 36 at 1920x1080: small screens need larger text for their size.
		size = 6.3 + 0.0206*math.Sqrt(float64(view.Screen.Dx())*float64(view.Screen.Dy()))
	}
	size = min(max(size*or(view.TextScale, 1), 4), 1024)
	return Params{Fonts: m.Fonts, Size: round(float32(size)), LineSpacing: float32(or(m.LineSpacing, 1.45))}
}

func or(value, otherwise float64) float64 {
	if value > 0 {
		return value
	}
	return otherwise
}

// Frame returns the geometry of the box in a view.
func (m *Metrics) Frame(view View) Frame {
	params := m.Params(view)
	em, row := params.Size, rowHeight(params.Size, params.LineSpacing)
	f := Frame{Em: em, Line: params, Choice: params, Name: params}
	margin := round(em * 0.6)
	safe := RectOf(view.Screen).Inset(margin, margin)
	padX, padY, plate := round(em*1.1), round(em*0.85), 2*round(em*0.75)
	if m.Padding > 0 {
		padX = round(float32(m.Padding * or(view.Scale, 1)))
		padY = padX
	}
	padTop := max(padY, plate/2+round(em*0.15))

	if view.Bounds.Empty() {
		f.Panel.W = min(safe.W, 40*em)
		rows := float32(m.Rows)
		if rows <= 0 {
			rows = 3
			if f.Panel.W < 24*em {
				rows = 4
			}
		}
		// However large the text, half the screen is left to the choices.
		rows = max(min(rows, float32(int((safe.H/2-padTop-padY)/row))), 1)
		f.Panel.H = rows*row + padTop + padY
		f.Panel.X, f.Panel.Y = safe.X+round((safe.W-f.Panel.W)/2), safe.Bottom()-f.Panel.H
	} else {
		f.Panel = RectOf(view.Bounds)
		f.Panel.Y, f.Panel.H = f.Panel.Y+plate/2, max(f.Panel.H-plate/2, 1)
	}
	f.Text = Rect{f.Panel.X + padX, f.Panel.Y + padTop, max(f.Panel.W-2*padX, 1), max(f.Panel.H-padTop-padY, 1)}
	f.ChoicePadding.X, f.ChoicePadding.Y = round(em*1.3), round(em*0.22)
	f.placeChoices(safe, plate, row)
	if view.Portrait {
		inset := round(em * 0.45)
		side := max(min(f.Text.H+padTop+padY-2*inset, round(f.Panel.W*0.28)), 1)
		f.Portrait = Rect{f.Panel.X + inset, f.Panel.Y + inset, side, side}
		left := f.Portrait.Right() + round(em*0.8)
		f.Text.X, f.Text.W = left, max(f.Text.Right()-left, 1)
	}
	f.Button = Rect{f.Panel.Right() - padX - round(em*1.8), f.Panel.Y - round(em*0.55), round(em * 1.8), 2 * round(em*0.55)}
	f.Plate = Rect{f.Text.X - round(em*0.2), f.Panel.Y - plate/2, max(f.Button.X-f.Text.X, 1), plate}
	if view.RightToLeft {
		for _, part := range []*Rect{&f.Text, &f.Portrait, &f.Plate, &f.Button, &f.Choices} {
			*part = part.MirroredIn(f.Panel)
		}
	}
	// One larger word may reach into the padding, and not cost the page a row.
	f.Line.Width, f.Line.Height = f.Text.W, f.Text.H+min(round(padY*0.6), round(em/2))
	choice := f.Choices.Inset(f.ChoicePadding.X, f.ChoicePadding.Y)
	f.Choice.Width, f.Choice.Height = choice.W, choice.H
	if !m.Pixelated {
		f.Name.Size, f.Name.MinSize = round(em*0.88), round(em*0.65)
	}
	f.Name.Width, f.Name.Height = max(f.Plate.W-plate, 1), rowHeight(f.Name.Size, params.LineSpacing)
	return f
}

// placeChoices gives the choices the larger side of the panel or, where
// neither holds two of them, the panel's lower half.
func (f *Frame) placeChoices(safe Rect, plate, row float32) {
	gap := round(f.Em * 0.5) // holds the bar of a time limit
	width := min(f.Panel.W, 28*f.Em)
	above := Rect{f.Panel.Right() - width, safe.Y, width, f.Panel.Y - plate/2 - gap - safe.Y}
	below := Rect{above.X, f.Panel.Bottom() + gap, width, safe.Bottom() - f.Panel.Bottom() - 2*gap}
	f.Choices = above
	if below.H > above.H {
		f.Choices = below
	}
	if f.Choices.H < 2*(row+2*f.ChoicePadding.Y) && f.Choices.H < f.Text.H/2 {
		whole := f.Text
		f.Text.H = max(float32(int(whole.H/2/row)), 1) * row
		f.Choices = Rect{whole.X, f.Text.Bottom() + gap, whole.W, whole.H - f.Text.H - gap}
	}
	f.Choices.H = max(f.Choices.H, 1)
}

// Bubble returns the parameters of a speech bubble's text in a view.
func (m *Metrics) Bubble(view View) Params {
	params := m.Params(view)
	if !(m.TextSize > 0) {
		params.Size = max(round(params.Size*0.8), min(params.Size, 11))
	}
	params.Width = max(min(15*params.Size, float32(view.Screen.Dx())-3*params.Size), 1)
	params.Height = 3 * rowHeight(params.Size, params.LineSpacing)
	params.Align, params.Balance = AlignCenter, true
	return params
}
