package layout

import (
	"image"
	"math"
)

// Metrics is the part of a theme that decides where text goes. Its zero value is the default theme's.
type Metrics struct {
	Fonts Fonts
	// TextSize is the em, and Padding the room around the box's text, both before
	// [View.Scale]. At 0 they follow the screen's size, or the first font's if it has one.
	TextSize, Padding float64
	// LineSpacing is the height of a row in ems: 1.45 by default.
	LineSpacing float64
	// Rows is how many rows the box holds where it has no bounds: 3 by default, 4 on a narrow screen.
	Rows int
	// Pixelated keeps text on whole pixels, and names in the size and weight of other text, at which a pixel font is sharp.
	Pixelated bool
	// Choices is how the choices are set out.
	Choices ChoiceStyle
	// Buttons is how many buttons stand beside the history's.
	Buttons int
	// Images gives the size of each inline image, and Portrait that of the largest portrait.
	Images   map[string]image.Point
	Portrait image.Point
}

// PixelMetrics returns the measures of the ready pixel theme, which suit a screen of about 320x180.
func PixelMetrics() Metrics {
	return Metrics{Pixelated: true, Padding: 7, LineSpacing: 1.17, Rows: 3, Choices: ChoiceList}
}

// ChoiceStyle is a way to set out choices.
type ChoiceStyle uint8

// The styles.
const (
	// ChoiceCards gives each choice a card of its own, beside the box.
	ChoiceCards ChoiceStyle = iota
	// ChoiceList packs them into one small panel, beside the box.
	ChoiceList
	// ChoiceInside lists them under their question, in the box, which grows to hold them.
	ChoiceInside
)

// View is the setting in which a box is shown.
type View struct {
	Screen image.Rectangle
	// Bounds is where the box goes, name plate included. If empty, it sits at the bottom of the screen.
	Bounds image.Rectangle
	// Scale is the device's, and TextScale the player's choice of text size. 0 is 1.
	Scale, TextScale float64
	// Portrait leaves room for one, and RightToLeft mirrors the box.
	Portrait, RightToLeft bool
	// Page gives the text the whole screen, whatever the bounds, and shows no portrait.
	Page bool
}

// Frame is the geometry of a box.
type Frame struct {
	// Em is the size of normal text, which the box's other measures follow.
	Em float32
	// Safe is the screen less its margin.
	Safe Rect
	// Panel is the background, around Text and Portrait.
	Panel, Text, Portrait Rect
	// Plate is the most that the name plate may take, and Choices the most that the choices may.
	Plate, Choices Rect
	// Button is the outermost button. Each other is ButtonStep further to the right, which may be negative.
	Button     Rect
	ButtonStep float32
	// ChoiceStyle is the style in force. ChoicePadding is the room at each side of a choice's
	// text and above and below it, and ChoiceBorder that around all of them in a list's panel.
	ChoiceStyle   ChoiceStyle
	ChoicePadding struct{ X, Y float32 }
	ChoiceBorder  float32
	// Line, Choice and Name lay out those three. A choice or a name that needs a second page does not fit.
	Line, Choice, Name Params
}

// Params returns the parameters of normal text in a view, with no limit on its width or height.
func (m *Metrics) Params(view View) Params {
	size := m.fixedSize() * or(view.Scale, 1)
	if !(size > 0) {
		// 12 at 320x240 and 36 at 1920x1080: small screens need larger text for their size.
		size = 6.3 + 0.0206*math.Sqrt(float64(view.Screen.Dx())*float64(view.Screen.Dy()))
	}
	size = min(max(size*or(view.TextScale, 1), 4), 1024)
	return Params{Fonts: m.Fonts, Size: m.drawnSize(float32(size)), LineSpacing: float32(or(m.LineSpacing, 1.45)), Pixelated: m.Pixelated}
}

// fixedSize returns the text's size if the theme or its first font gives one, and otherwise 0.
func (m *Metrics) fixedSize() float64 { return or(m.TextSize, float64(m.Fonts.first().size)) }

// drawnSize returns the size that the first font draws when asked for one. A bitmap font has only a few.
func (m *Metrics) drawnSize(size float32) float32 {
	_, drawn := m.Fonts.first().strikeFor(round(size), m.Pixelated)
	return drawn
}

func or(value, otherwise float64) float64 {
	if value > 0 {
		return value
	}
	return otherwise
}

// padding is the room between the panel's edges and its text. The top leaves room for half the name plate.
type padding struct{ side, top, bottom float32 }

// Frame returns the geometry of the box in a view.
func (m *Metrics) Frame(view View) Frame {
	params := m.Params(view)
	em := params.Size
	f := Frame{Em: em, Line: params, Choice: params, Name: params, ChoiceStyle: m.Choices}
	f.Safe = RectOf(view.Screen).Inset(round(em*0.6), round(em*0.6))
	f.Plate.H = 2 * round(em*0.75)
	pad := padding{side: round(em * 1.1), bottom: round(em * 0.85)}
	if m.Padding > 0 {
		pad.side = round(float32(m.Padding * or(view.Scale, 1)))
		pad.bottom = pad.side
	}
	pad.top = max(pad.bottom, f.Plate.H/2+round(em*0.15))

	f.placePanel(view, m.Rows, pad)
	f.Text = Rect{f.Panel.X + pad.side, f.Panel.Y + pad.top, max(f.Panel.W-2*pad.side, 1), max(f.Panel.H-pad.top-pad.bottom, 1)}
	if view.Portrait && !view.Page {
		f.placePortrait(m)
	}
	f.placeChoices(view, pad)
	f.placeTopEdge(m.Buttons, pad)
	if view.RightToLeft {
		for _, part := range []*Rect{&f.Text, &f.Portrait, &f.Plate, &f.Button, &f.Choices} {
			*part = part.MirroredIn(f.Panel)
		}
		f.ButtonStep = -f.ButtonStep
	}

	if strike, _ := m.Fonts.first().strikeFor(em, m.Pixelated); strike == 0 && !m.Pixelated {
		f.Name.Size, f.Name.MinSize = round(em*0.88), round(em*0.65)
	}
	f.Name.Width, f.Name.Height = max(f.Plate.W-f.Plate.H, 1), rowHeight(f.Name.Size, params.LineSpacing)
	// One larger word may reach into the padding, and not cost the page a row.
	f.Line.Width, f.Line.Height = f.Text.W, f.Text.H+min(round(pad.bottom*0.6), round(em/2))
	if view.Page {
		// A speaker's words are indented under their name, and must leave room for choices.
		f.Line.Width, f.Line.Height = max(f.Text.W-em, 1), max(f.Text.H-f.Name.Height-f.Choices.H, f.Row())
	}
	choice := f.Choices.Inset(f.ChoicePadding.X+f.ChoiceBorder, f.ChoicePadding.Y+f.ChoiceBorder)
	f.Choice.Width, f.Choice.Height = choice.W, choice.H
	return f
}

// Row returns the height of a row of normal text.
func (f *Frame) Row() float32 { return rowHeight(f.Em, f.Line.LineSpacing) }

func (f *Frame) placePanel(view View, wantedRows int, pad padding) {
	if !view.Bounds.Empty() && !view.Page {
		f.Panel = RectOf(view.Bounds)
		f.Panel.Y, f.Panel.H = f.Panel.Y+f.Plate.H/2, max(f.Panel.H-f.Plate.H/2, 1)
		return
	}
	f.Panel.W = min(f.Safe.W, 40*f.Em)
	rows := float32(wantedRows)
	if rows <= 0 {
		rows = 3
		if f.Panel.W < 24*f.Em {
			rows = 4
		}
	}
	// However large the text, half the screen is left to the choices.
	rows = max(min(rows, float32(int((f.Safe.H/2-pad.top-pad.bottom)/f.Row()))), 1)
	f.Panel.H = rows*f.Row() + pad.top + pad.bottom
	if view.Page {
		f.Panel.H = max(f.Safe.H-round(f.Em*0.3), 1)
	}
	f.Panel.X, f.Panel.Y = f.Safe.X+round((f.Safe.W-f.Panel.W)/2), f.Safe.Bottom()-f.Panel.H
}

// placePortrait takes a square from the start of the text. A pixelated portrait that
// is too tall for it keeps its size, and rises above the panel.
func (f *Frame) placePortrait(m *Metrics) {
	inset, widest := round(f.Em*0.45), round(f.Panel.W*0.28)
	side := max(min(f.Panel.H-2*inset, widest), 1)
	f.Portrait = Rect{f.Panel.X + inset, f.Panel.Y + inset, side, side}
	if own := RectOf(image.Rectangle{Max: m.Portrait}); m.Pixelated && own.W <= widest {
		f.Portrait.W, f.Portrait.H = max(side, own.W), max(side, own.H)
		f.Portrait.Y = min(f.Portrait.Y, f.Panel.Bottom()-inset-f.Portrait.H)
	}
	left := f.Portrait.Right() + round(f.Em*0.8)
	f.Text.X, f.Text.W = left, max(f.Text.Right()-left, 1)
}

// placeTopEdge puts the buttons at the end of the panel's top edge, and gives the name plate the rest.
func (f *Frame) placeTopEdge(moreButtons int, pad padding) {
	em := f.Em
	f.Button = Rect{f.Panel.Right() - pad.side - round(em*1.8), f.Panel.Y - round(em*0.55), round(em * 1.8), 2 * round(em*0.55)}
	f.ButtonStep = -f.Button.W - round(em*0.3)
	end := f.Button.X + float32(moreButtons)*f.ButtonStep
	f.Plate = Rect{f.Text.X - round(em*0.2), f.Panel.Y - f.Plate.H/2, max(end-f.Text.X, 1), f.Plate.H}
}

// placeChoices gives the choices the larger side of the panel. They go inside it
// if their style says so, on a page, and where neither side holds two of them.
func (f *Frame) placeChoices(view View, pad padding) {
	gap := round(f.Em * 0.5) // holds the bar of a time limit
	width := min(f.Panel.W, 28*f.Em)
	above := Rect{f.Panel.Right() - width, f.Safe.Y, width, f.Panel.Y - f.Plate.H/2 - gap - f.Safe.Y}
	below := Rect{above.X, f.Panel.Bottom() + gap, width, f.Safe.Bottom() - f.Panel.Bottom() - 2*gap}
	f.Choices = above
	if below.H > above.H {
		f.Choices = below
	}
	if view.Page || f.Choices.H < 2*(f.Row()+2*round(f.Em*0.22)) && f.Choices.H < f.Text.H/2 {
		f.ChoiceStyle = ChoiceInside
	}
	f.ChoicePadding.X, f.ChoicePadding.Y = round(f.Em*1.1), float32(int(f.Em*0.08))
	switch f.ChoiceStyle {
	case ChoiceCards:
		f.ChoicePadding.X, f.ChoicePadding.Y = round(f.Em*1.3), round(f.Em*0.22)
	case ChoiceList:
		f.ChoiceBorder = max(round(pad.bottom*0.6), 2)
	default:
		f.placeChoicesInside(view, above.H+gap)
	}
	f.Choices.H = max(f.Choices.H, 1)
}

// placeChoicesInside finds the room that the choices have under the longest question.
// A box with no bounds can grow upward for them, by so much.
func (f *Frame) placeChoicesInside(view View, growth float32) {
	whole := f.Text
	switch {
	case view.Page:
		f.Choices.H = min(3*(f.Row()+2*f.ChoicePadding.Y), round(whole.H/2))
	case view.Bounds.Empty():
		f.Choices.H = growth
	default:
		f.Text.H = max(float32(int(whole.H/2/f.Row())), 1) * f.Row()
		f.Choices.H = whole.H - f.Text.H
	}
	f.Choices = Rect{whole.X, whole.Bottom() - f.Choices.H, whole.W, f.Choices.H}
}

// Grow moves the panel's top edge up, with all that hangs from it.
func (f *Frame) Grow(by float32) {
	for _, part := range [...]*Rect{&f.Panel, &f.Text, &f.Portrait, &f.Plate, &f.Button} {
		part.Y -= by
	}
	f.Panel.H += by
	f.Text.H += by
}

// Bubble returns the parameters of a speech bubble's text in a view.
func (m *Metrics) Bubble(view View) Params {
	params := m.Params(view)
	if !(m.fixedSize() > 0) {
		params.Size = m.drawnSize(max(params.Size*0.8, min(params.Size, 11)))
	}
	params.Width = max(min(15*params.Size, float32(view.Screen.Dx())-3*params.Size), 1)
	params.Height = 3 * rowHeight(params.Size, params.LineSpacing)
	params.Align, params.Balance = AlignCenter, true
	return params
}
