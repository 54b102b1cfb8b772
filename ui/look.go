package ui

import (
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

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
	if theme.Pixelated {
		dark = dark.opaque()
	}
	l.paper = colorOr(theme.Background, dark)
	l.ink, l.accent = hex(0xf3f1ea), hex(0xffcf70)
	if l.paper.isLight() {
		l.ink, l.accent = hex(0x26283a), hex(0xb4541b)
	}
	l.ink, l.accent = colorOr(theme.Text, l.ink), colorOr(theme.Accent, l.accent)
	l.border = colorOr(theme.Border, l.dim(l.ink, 0.28))
	l.bubblePaper = colorOr(theme.BubbleBackground, hex(0xfffcf4))
	l.bubbleInk = colorOr(theme.BubbleText, l.bubblePaper.contrast())
	l.raised = l.paper.opaque().mix(hex(0x8496f0), 0.22)
	if theme.Pixelated {
		l.raised = l.dim(l.ink, 0.16)
	} else if theme.Background != nil || l.paper.isLight() {
		l.raised = l.paper.opaque().mix(l.accent, 0.14)
	}
	l.shadow = black.faded(0.32)
	return l
}

// dim returns a colour weakened to a share of its strength on the paper. A pixelated one stays opaque.
func (l *look) dim(color rgba, share float32) rgba {
	if l.Pixelated {
		return l.paper.opaque().mix(color, share)
	}
	return color.faded(share)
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

func (f *fader) eased() float32 { return 1 - (1-f.progress)*(1-f.progress) }

func (f *fader) opacity(l *look) float32 {
	if l.Pixelated && f.progress > 0 {
		return 1
	}
	return f.eased()
}

// drop returns how far below its place the thing is.
func (f *fader) drop(em float32, l *look, settings *Settings) float32 {
	if l.Motion != MotionSlide || settings.ReducedMotion {
		return 0
	}
	return round((1 - f.eased()) * em * 0.7)
}
