package window

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/layout"
)

// Sign is a short text on a dark plate.
type Sign struct {
	label *ui.Label
	text  string
	// Width, if above 0, is the plate's, whatever its text.
	Width int
	// Bounds is where it was last drawn.
	Bounds image.Rectangle
}

// NewSign returns a blank sign.
func NewSign(theme ui.Theme) *Sign {
	return &Sign{label: ui.NewLabel(&ui.LabelOptions{Theme: theme, Align: layout.AlignCenter, Settings: &ui.Settings{Instant: true, TextScale: 0.75}})}
}

// Set shows a line of a script.
func (s *Sign) Set(speech dialogue.Speech) {
	s.text = speech.Text
	s.label.Set(speech)
}

// SetText shows plain text.
func (s *Sign) SetText(text string) {
	if text != s.text {
		s.Set(dialogue.Speech{Text: text})
	}
}

// Gap returns the room to leave around signs.
func Gap(screen *ebiten.Image) int { return max(min(screen.Bounds().Dx(), screen.Bounds().Dy())/60, 3) }

// Draw draws the sign with its top left corner at a point, and breaks its text at the screen's edge, unless it has a Width.
func (s *Sign) Draw(screen *ebiten.Image, at image.Point) {
	if s.text == "" {
		s.Bounds = image.Rectangle{Min: at, Max: at}
		return
	}
	gap := Gap(screen)
	inset := image.Pt(gap, gap/2)
	s.label.Bounds = image.Rectangle{Min: at.Add(inset), Max: screen.Bounds().Max.Sub(inset.Mul(2))}
	if s.Width > 0 {
		s.label.Bounds.Max.X += screen.Bounds().Dx() // so that it stays on one row
	}
	width, height := s.label.Size()
	s.Bounds = image.Rectangle{Min: at, Max: at.Add(image.Pt(cmp.Or(s.Width, int(width)+2*inset.X), int(height)+2*inset.Y))}
	// The middle of the text is in the same place whichever way its language is written.
	s.label.Bounds = s.label.Bounds.Add(image.Pt((s.Bounds.Dx()-s.label.Bounds.Dx())/2-inset.X, 0))
	vector.FillRect(screen, float32(at.X), float32(at.Y), float32(s.Bounds.Dx()), float32(s.Bounds.Dy()), color.NRGBA{0x16, 0x1a, 0x2a, 0xd0}, false)
	s.label.Draw(screen)
}
