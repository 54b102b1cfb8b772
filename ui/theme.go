package ui

import (
	"image"
	"image/color"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/layout"
)

// Theme is how dialogue looks. Every field may be left out.
type Theme struct {
	// Fonts are tried in order for each character, then the Go fonts. List a
	// family's bold and italic files too, in any order; a missing style is imitated.
	Fonts []*Font
	// LanguageFonts go first for text in one language, such as "ja" or "zh".
	LanguageFonts map[string][]*Font
	// TextSize and Padding are in pixels, before the device's scale. At 0 they
	// follow the screen's size, unless the first font was made from a face, which has its own.
	TextSize, Padding float64
	// LineSpacing is the height of a row, as a multiple of the text's size.
	LineSpacing float64
	// Rows is how many rows of text the box holds, where it has no bounds.
	Rows int
	// Choices is how choices are set out, and ChoiceAlign where.
	Choices     ChoiceStyle
	ChoiceAlign ChoiceAlign
	// Buttons is the buttons on the box's edge: any of History, Auto, Skip and Back. By default it has the history's.
	Buttons Action

	// Accent colours the selected choice, links and the "more" marker.
	Text, Background, Border, Accent color.Color
	BubbleText, BubbleBackground     color.Color
	// Colors names colours for <color=name>.
	Colors map[string]color.Color

	// These replace the drawn backgrounds. Frame also serves the history, a page, a list of choices and the prompt.
	Frame, NamePlate, Choice, SelectedChoice, Bubble *NineSlice
	// PortraitFrame goes behind a portrait. ActiveButton is a button that is switched on or pointed at.
	PortraitFrame, Button, ActiveButton *NineSlice
	// Bar, in its Track, shows a time limit or how far a list has scrolled.
	Bar, Track *NineSlice
	// More asks for a press, Cursor points at the selected choice, and Tail hangs under a bubble.
	// ScrollUp and ScrollDown tell that the history has more.
	More, Cursor, Tail, ScrollUp, ScrollDown *ebiten.Image
	// Icons replaces the signs on buttons. Cancel closes the history. The prompt has
	// Confirm to accept, Left to erase, Right for a space and Up for other letters.
	Icons map[Action]*ebiten.Image
	// Pixelated blends no pixel, for pixel art: nothing is smoothed, faded or drawn between two
	// pixels, and images keep their size or a whole multiple of it.
	Pixelated bool

	// Speakers is keyed by the name in the script.
	Speakers map[string]Speaker
	// Images names pictures for <image=name/>.
	Images map[string]*ebiten.Image
	// Effects names the game's own markups. It can replace wave and shake.
	Effects map[string]Effect

	// Motion is how the box opens and closes, in MotionSeconds: 0.18 by default.
	Motion        Motion
	MotionSeconds float64
}

// NineSlice is an image whose borders keep their size while its middle stretches.
type NineSlice struct {
	Image *ebiten.Image
	// The widths of the borders, in the image's pixels.
	Left, Top, Right, Bottom int
	// Scale enlarges the borders on screen. 0 is 1.
	Scale float64
	// Tile repeats the edges and the middle in place of stretching them.
	Tile bool
}

func (n *NineSlice) isSet() bool { return n != nil && n.Image != nil }

// Speaker is how one character's lines look.
type Speaker struct {
	// Color is the name plate's. Without it, each name has a colour of its own, or the theme's Accent if that is set.
	Color    color.Color
	Portrait *ebiten.Image
	// Moods replaces the portrait on a line that has the key as a tag, or as the value of its tag mood.
	Moods map[string]*ebiten.Image
}

// ChoiceStyle is a way to set out choices.
type ChoiceStyle = layout.ChoiceStyle

// The styles: a card for each choice, one compact list, or a list under the question in the box.
const (
	ChoiceCards  = layout.ChoiceCards
	ChoiceList   = layout.ChoiceList
	ChoiceInside = layout.ChoiceInside
)

// ChoiceAlign places the choices across the box. The start is on the right for a right-to-left language.
type ChoiceAlign uint8

// The alignments. Usually choices are at the start inside the box, at the end beside it, and centred with no box.
const (
	ChoicesAsUsual ChoiceAlign = iota
	ChoicesAtStart
	ChoicesCentered
	ChoicesAtEnd
)

// Motion is a way to open and close.
type Motion uint8

// The motions.
const (
	MotionSlide Motion = iota
	MotionFade
	MotionNone
)

// Metrics returns what decides where the theme's text goes, to check with no graphics that lines fit.
func (t *Theme) Metrics() layout.Metrics {
	metrics := layout.Metrics{
		Fonts:    layout.Fonts{All: t.Fonts, ByLanguage: t.LanguageFonts},
		TextSize: t.TextSize, Padding: t.Padding, LineSpacing: t.LineSpacing, Rows: t.Rows, Pixelated: t.Pixelated,
		Choices: t.Choices, Buttons: max(bits.OnesCount(uint(t.Buttons&allButtons))-1, 0),
		Images: map[string]image.Point{},
	}
	for _, speaker := range t.Speakers {
		metrics.Portrait = largest(metrics.Portrait, speaker.Portrait)
		for _, mood := range speaker.Moods {
			metrics.Portrait = largest(metrics.Portrait, mood)
		}
	}
	for name, picture := range t.Images {
		if picture != nil {
			metrics.Images[name] = picture.Bounds().Size()
		}
	}
	return metrics
}

// largest returns a size that holds both a size and a picture, which may be nil.
func largest(size image.Point, picture *ebiten.Image) image.Point {
	if picture == nil {
		return size
	}
	return image.Pt(max(size.X, picture.Bounds().Dx()), max(size.Y, picture.Bounds().Dy()))
}
