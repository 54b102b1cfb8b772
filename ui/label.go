package ui

import (
	"image"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// assumedScreen stands in until the first Draw tells the real size.
var assumedScreen = image.Rect(0, 0, 640, 480)

// LabelOptions configures a [Label].
type LabelOptions struct {
	Theme Theme
	// Settings may be shared with a box. With Instant, the label shows text whole, and needs no Update but for effects.
	Settings *Settings
	Align    layout.Align
	// OnMarker is told of each marker that the typewriter passes, typed or skipped.
	OnMarker func(dialogue.Span)
	// OnType is told of each character but a space as it is typed, as for a blip.
	OnType func(Typed)
}

// Label is rich text with a typewriter and no background, for a game's own box.
type Label struct {
	// Bounds is where the text goes: rows break at its width, and pages at its height. If empty, it is the screen.
	Bounds image.Rectangle
	// Scale is the device's, by which a theme's sizes in pixels are multiplied. 0 is 1.
	Scale    float64
	Settings *Settings

	look     *look
	align    layout.Align
	onMarker func(dialogue.Span)
	onType   func(Typed)
	speaker  string
	writer   typewriter
	screen   image.Rectangle
	laidFor  layout.View
	params   layout.Params
	time     float64
}

// NewLabel returns an empty label. The options may be nil.
func NewLabel(options *LabelOptions) *Label {
	if options == nil {
		options = &LabelOptions{}
	}
	l := &Label{
		Settings: settingsOrDefault(options.Settings),
		look:     newLook(options.Theme, slog.Default), align: options.Align, screen: assumedScreen,
		onMarker: options.OnMarker, onType: options.OnType,
	}
	l.writer.start(&layout.Text{})
	return l
}

// Set replaces the text and starts typing it. For text without markup, pass dialogue.Speech{Text: text}.
func (l *Label) Set(speech dialogue.Speech) {
	l.speaker = speech.Speaker
	l.writer.start(l.look.metrics.Text(speech))
}

// Append adds to the text, after a space if spaced, and goes on typing.
func (l *Label) Append(speech dialogue.Speech, spaced bool) {
	l.speaker = speech.Speaker
	l.writer.extend(l.writer.text.Append(l.look.metrics.Text(speech), spaced), false)
}

// Update types and animates. Call it once a tick.
func (l *Label) Update() {
	l.time += tickSeconds()
	l.laidOut().update(tickSeconds(), l.Settings)
	l.writer.deliverTyped(l.onType, Typed{Speaker: l.speaker})
	l.writer.deliver(l.onMarker)
}

// Typing reports whether the page is still being typed.
func (l *Label) Typing() bool { return l.laidOut().typing() }

// Advance does what a press should: it completes the page, or else turns it.
// It returns false if the last page was complete already.
func (l *Label) Advance() bool {
	defer l.writer.deliver(l.onMarker)
	if !l.Typing() {
		return l.writer.turnPage()
	}
	l.writer.completePage()
	return true
}

// Page returns the page that shows, from 0, and how many there are.
func (l *Label) Page() (index, count int) {
	writer := l.laidOut()
	return writer.page, len(writer.view.Pages)
}

// Size returns the room that the page takes once it is typed.
func (l *Label) Size() (width, height float64) {
	extent := l.laidOut().view.Extent(l.writer.page)
	return float64(extent.W), float64(extent.H)
}

// LinkAt returns the value of the revealed link at a point of the screen.
func (l *Label) LinkAt(x, y int) (string, bool) {
	area := l.area()
	return l.laidOut().linkAt(float32(x)-area.X, float32(y)-area.Y)
}

// Draw draws what is revealed.
func (l *Label) Draw(screen *ebiten.Image) {
	l.screen = screen.Bounds()
	writer, area := l.laidOut(), l.area()
	if l.Settings.Instant {
		writer.completePage()
	}
	c := begin(screen, &l.look.Theme, l.Scale)
	writer.draw(c, pen{area.X, area.Y, l.look.ink, l.time, l.Settings.ReducedMotion})
	c.flush()
}

func (l *Label) area() layout.Rect {
	if l.Bounds.Empty() {
		return layout.RectOf(l.screen)
	}
	return layout.RectOf(l.Bounds)
}

func (l *Label) laidOut() *typewriter {
	// Moving the label needs no new layout.
	view := layout.View{Screen: l.screen, Bounds: l.Bounds.Sub(l.Bounds.Min), Scale: l.Scale, TextScale: l.Settings.TextScale}
	if view != l.laidFor {
		params := l.look.metrics.Params(view)
		params.Width, params.Height, params.Align = l.area().W, l.area().H, l.align
		// The first Draw tells the screen's size, which seldom matters to a label with a size and bounds of its own.
		if params.Size != l.params.Size || params.Width != l.params.Width || params.Height != l.params.Height {
			l.writer.view = nil
		}
		l.laidFor, l.params = view, params
	}
	if l.writer.view == nil {
		l.writer.lay(l.params, l.look, l.look.ink)
	}
	return &l.writer
}
