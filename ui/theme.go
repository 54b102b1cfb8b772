package ui

import (
	"image"
	"image/color"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// Font is a parsed font.
type Font = layout.Font

// ParseFont reads a TrueType or OpenType file, or the first font of a collection.
func ParseFont(file []byte) (*Font, error) { return layout.ParseFont(file) }

// Theme is how dialogue looks. Every field may be left out.
type Theme struct {
	// Fonts are tried in order for each character, then the Go fonts. List a
	// family's bold and italic files too, in any order; a missing style is imitated.
	Fonts []*Font
	// LanguageFonts go first for text in one language, such as "ja" or "zh".
	LanguageFonts map[string][]*Font
	// TextSize and Padding are in pixels, before the device's scale. At 0 they follow the screen's size.
	TextSize, Padding float64
	// LineSpacing is the height of a row, as a multiple of the text's size.
	LineSpacing float64
	// Rows is how many rows of text the box holds, where it has no bounds.
	Rows int

	// Accent colours the selected choice, links and the "more" marker.
	Text, Background, Border, Accent color.Color
	BubbleText, BubbleBackground     color.Color
	// Colors names colours for <color=name>.
	Colors map[string]color.Color

	// These replace the drawn backgrounds. Frame also serves the history.
	Frame, NamePlate, Choice, SelectedChoice, Bubble *NineSlice
	// More replaces the marker that asks for a press.
	More *ebiten.Image
	// Pixelated draws images unsmoothed and glyphs on whole pixels, for pixel art.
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
		Images: map[string]image.Point{},
	}
	for name, picture := range t.Images {
		if picture != nil {
			metrics.Images[name] = picture.Bounds().Size()
		}
	}
	return metrics
}

// look is a theme with its defaults filled in.
type look struct {
	Theme
	logger                         func() *slog.Logger
	metrics                        layout.Metrics
	ink, paper, border, accent     rgba
	bubbleInk, bubblePaper, shadow rgba
	// raised is the paper of the selected choice.
	raised rgba
}

func newLook(theme Theme, logger func() *slog.Logger) *look {
	l := &look{Theme: theme, logger: logger, metrics: theme.Metrics()}
	dark := hex(0x141829).faded(0.95)
	if theme.Text != nil && !colorOr(theme.Text, white).isLight() {
		dark = hex(0xfbf7ee).faded(0.97)
	}
	l.paper = colorOr(theme.Background, dark)
	l.ink, l.accent = hex(0xf3f1ea), hex(0xffcf70)
	if l.paper.isLight() {
		l.ink, l.accent = hex(0x26283a), hex(0xb4541b)
	}
	l.ink, l.accent = colorOr(theme.Text, l.ink), colorOr(theme.Accent, l.accent)
	l.border = colorOr(theme.Border, l.ink.faded(0.28))
	l.bubblePaper = colorOr(theme.BubbleBackground, hex(0xfffcf4))
	l.bubbleInk = colorOr(theme.BubbleText, l.bubblePaper.contrast())
	l.raised = l.paper.opaque().mix(hex(0x8496f0), 0.22)
	if theme.Background != nil || l.paper.isLight() {
		l.raised = l.paper.opaque().mix(l.accent, 0.14)
	}
	l.shadow = black.faded(0.32)
	return l
}

var speakerColors = [...]uint32{0xffcf70, 0x8fd3ff, 0xa6e6a1, 0xffa9a0, 0xd0b4ff, 0x84e3d4, 0xffb8dc}

func (l *look) speakerColor(speaker string) rgba {
	if l.Accent != nil {
		return colorOr(l.Speakers[speaker].Color, l.accent)
	}
	var sum uint32
	for _, r := range speaker {
		sum = sum*31 + uint32(r)
	}
	return colorOr(l.Speakers[speaker].Color, hex(speakerColors[sum%uint32(len(speakerColors))]))
}

// portrait returns the picture for a speech, and whether a tag chose it.
func (l *look) portrait(speech *dialogue.Speech) (picture *ebiten.Image, tagged bool) {
	speaker := l.Speakers[speech.Speaker]
	picture = speaker.Portrait
	// The last tag wins, since a speaker's own tags come before the line's.
	for name, value := range speech.Tags.All() {
		if name == "mood" {
			name = value
		}
		if mood := speaker.Moods[name]; mood != nil {
			picture, tagged = mood, true
		}
	}
	return picture, tagged
}

// panel draws the background of the box or the history.
func (l *look) panel(c *canvas, r layout.Rect, em, scale float32) {
	if l.Frame.isSet() {
		c.frame(l.Frame, r, scale, white)
		return
	}
	l.card(c, r, em, round(em*0.6), l.paper, l.border)
}

// card draws a rounded surface, lit from above, with its shadow and its outline.
func (l *look) card(c *canvas, r layout.Rect, em, radius float32, paper, border rgba) {
	below := r
	below.Y += round(em * 0.12)
	c.rounded(shadow, below, radius, em*0.35, l.shadow.faded(paper.a), l.shadow.faded(paper.a))
	c.rounded(disc, r, radius, 0, paper.mix(hex(0x9fb0ff).faded(paper.a), 0.08), paper)
	c.rounded(ring, r, radius, round(em/18), border, border.faded(0.7))
}

// fader runs the open and close motion.
type fader struct{ progress float32 }

func (f *fader) update(open bool, l *look) {
	step := float32(tickSeconds() / positiveOr(l.MotionSeconds, 0.18))
	if l.Motion == MotionNone {
		step = 1
	}
	if !open {
		step = -step
	}
	f.progress = min(max(f.progress+step, 0), 1)
}

func (f *fader) opacity() float32 { return 1 - (1-f.progress)*(1-f.progress) }

// drop returns how far below its place the thing is.
func (f *fader) drop(em float32, l *look, settings *Settings) float32 {
	if l.Motion != MotionSlide || settings.ReducedMotion {
		return 0
	}
	return round((1 - f.opacity()) * em * 0.7)
}
