package ui

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/internal/fixture"
)

func render(draw func(*ebiten.Image)) *image.RGBA {
	target := ebiten.NewImage(480, 320)
	defer target.Deallocate()
	draw(target)
	return pixels(target)
}

// find returns the rectangle around the pixels that match.
func find(picture *image.RGBA, matches func(color.RGBA) bool) (around image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if matches(picture.RGBAAt(x, y)) {
				around = around.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return around
}

func isInk(c color.RGBA) bool { return c.A > 128 }

func isRed(c color.RGBA) bool { return c.R > 200 && c.G < 60 && c.B < 60 }

func solid(c color.Color) *ebiten.Image {
	picture := ebiten.NewImage(12, 12)
	picture.Fill(c)
	return picture
}

var pureRed = color.RGBA{255, 0, 0, 255}

func TestNoGlyphMovesWhileTyping(t *testing.T) {
	needDisplay(t)
	label := NewLabel(&LabelOptions{Theme: Theme{Fonts: fixture.Fonts(t, fixture.Arabic), TextSize: 28}})
	label.Set(fixture.Speech(t, "ar", "تغادر العبّارة <b>عند الفجر</b> مع Tom، والأجرة 125 قطعة لا أكثر ولا أقل."))
	before := render(label.Draw)
	for first := true; label.Typing(); first = false {
		label.Update()
		after := render(label.Draw)
		if ink := find(after, isInk); first && ink.Min.X < 440 {
			t.Fatalf("the first letter is at %v", ink)
		}
		for i := 3; i < len(after.Pix); i += 4 {
			if after.Pix[i] < before.Pix[i] {
				t.Fatalf("ink vanished after %q", label.writer.revealedText())
			}
		}
		before = after
	}
}

func TestMarkupShows(t *testing.T) {
	needDisplay(t)
	theme := Theme{
		Images:  map[string]*ebiten.Image{"ruby": solid(pureRed)},
		Effects: map[string]Effect{"sink": func(g *Glyph) { g.Y, g.Scale, g.Angle = 100, 2, 1; g.Color.Scale(1, 0, 0, 1) }},
	}
	draw := func(line string, reduced bool) *image.RGBA {
		label := newLabel(t, line, LabelOptions{Theme: theme, Settings: &Settings{Instant: true, ReducedMotion: reduced}})
		label.Update()
		return render(label.Draw)
	}
	plain := draw("Hello", false)
	for _, name := range []string{"b", "i", "u", "s", "wave", "shake", "size=2", "link=x", "color=red"} {
		line := "<" + name + ">Hello</" + strings.Split(name, "=")[0] + ">"
		if bytes.Equal(draw(line, false).Pix, plain.Pix) {
			t.Errorf("%s changes nothing", name)
		}
		if moves := name == "wave" || name == "shake"; bytes.Equal(draw(line, true).Pix, plain.Pix) != moves {
			t.Errorf("%s is wrong with reduced motion", name)
		}
	}
	if ruby := find(draw("a <image=ruby/> b", false), isRed); ruby.Dx() < 12 || ruby.Dx() != ruby.Dy() {
		t.Errorf("the image is at %v", ruby)
	}
	if sunk := find(draw("<sink>Hello</sink>", false), isRed); sunk.Min.Y < 80 {
		t.Errorf("the effect left the text at %v", sunk)
	}
	if find(draw("ᚠ", false), isInk).Empty() {
		t.Error("a missing character draws nothing")
	}
}

func TestEmojiKeepTheirColours(t *testing.T) {
	needDisplay(t)
	options := LabelOptions{Theme: Theme{Fonts: fixture.Fonts(t, fixture.Emoji), Text: color.Black, TextSize: 40}, Settings: &Settings{Instant: true}}
	yellow := find(render(newLabel(t, "🙂", options).Draw), func(c color.RGBA) bool { return c.R > 200 && c.G > 150 && c.B < 100 })
	if yellow.Dx() < 30 || yellow.Dx() > 50 {
		t.Errorf("the face is at %v", yellow)
	}
}

func TestTextSurvivesAFullAtlas(t *testing.T) {
	needDisplay(t)
	// A wave reads between pixels, where anything left in the atlas would show.
	label := newLabel(t, "<wave>Still here, and as clean as before</wave>", LabelOptions{Settings: &Settings{Instant: true}})
	want, generation := render(label.Draw), sharedCanvas.atlas.generation
	elsewhere := ebiten.NewImage(16, 16)
	got := render(func(target *ebiten.Image) {
		label.Draw(target)
		for size := 150.0; sharedCanvas.atlas.generation < generation+4; size++ {
			large := newLabel(t, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", LabelOptions{Theme: Theme{TextSize: size}, Settings: label.Settings})
			large.Bounds = image.Rect(0, 0, 9000, 9000)
			large.Draw(elsewhere)
		}
	})
	alike := func(a, b uint8) bool { return max(a, b)-min(a, b) < 8 }
	if !bytes.Equal(got.Pix, want.Pix) || !slices.EqualFunc(render(label.Draw).Pix, want.Pix, alike) {
		t.Error("the text changed")
	}
}

func TestTheBoxKeepsToItsBoundsAndCloses(t *testing.T) {
	needDisplay(t)
	options := instant()
	options.Bounds = image.Rect(40, 20, 400, 140)
	options.Theme.Frame = &NineSlice{Image: solid(pureRed), Left: 4, Top: 4, Right: 4, Bottom: 4}
	s := play(t, "Mira: Hello.", options)
	s.tick(30)
	picture := render(s.Draw)
	frame, all := find(picture, isRed), find(picture, isInk)
	if all != options.Bounds || frame.Max != options.Bounds.Max {
		t.Errorf("the frame is at %v, and all of the box at %v", frame, all)
	}
	s.press(Confirm)
	s.tick(30)
	if !find(render(s.Draw), func(c color.RGBA) bool { return c.A > 0 }).Empty() {
		t.Error("a closed box draws")
	}
}

func TestABubbleFollowsItsAnchor(t *testing.T) {
	needDisplay(t)
	talk := newTalk(t, map[string]string{"main.rep": node("Halt, traveller!")})
	talk.Attach(nil, "main.rep", nil).Start("")
	var at image.Point
	bubbles := NewBubbles(talk, nil, func(*ebreplique.Runner, string) (float64, float64, bool) { return float64(at.X), float64(at.Y), true }, nil)
	for range 30 {
		bubbles.Update()
		talk.Update()
	}
	width := 0
	for _, at = range []image.Point{{200, 200}, {300, 100}, {25, 100}} {
		bubble := find(render(bubbles.Draw), isInk)
		width = max(width, bubble.Dx())
		if bubble.Dx() != width || !at.In(bubble.Inset(-3)) || bubble.Max.Y > at.Y {
			t.Errorf("for %v it is at %v", at, bubble)
		}
	}
}

func TestImitatedStylesNeverPanic(t *testing.T) {
	fonts := fixture.Fonts(t, fixture.Japanese, fixture.Arabic, fixture.Devanagari)
	speech := fixture.Speech(t, "ja", "<b><i>鬱あ。il|_—.</i>鬱あ。il|_—. العبّارة क्षत्रिय</b>")
	target := ebiten.NewImage(2000, 2000)
	defer target.Deallocate()
	for size := 4.0; size < 400; size *= 1.15 {
		label := NewLabel(&LabelOptions{Theme: Theme{Fonts: fonts, TextSize: size}, Settings: &Settings{Instant: true}})
		label.Set(speech)
		label.Draw(target)
		if label.writer.view.sprites[0].generation == 0 {
			t.Fatalf("nothing was drawn at %v", size)
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	needDisplay(t) // With no game running, Ebitengine keeps every call for later.
	options := BoxOptions{OnMarker: func(dialogue.Span) {}, Theme: Theme{
		Speakers: map[string]Speaker{"Mira": {Portrait: solid(pureRed)}},
		Images:   map[string]*ebiten.Image{"ruby": solid(pureRed)},
		Effects:  map[string]Effect{"glow": func(g *Glyph) { g.Color.ScaleAlpha(0.5) }},
	}}
	line := "Mira: <wave>" + longLine + "</wave> <shake><u>a</u></shake> <glow>b</glow> <image=ruby/>"
	s := play(t, line+"\n-> Yes\n-> No", options)
	s.Bounds = image.Rect(0, 100, 320, 300)
	devices := NewDevices()
	bubbles := NewBubbles(s.talk, nil, func(*ebreplique.Runner, string) (float64, float64, bool) { return 300, 200, true },
		&BubbleOptions{Theme: options.Theme, Settings: &Settings{Instant: true}, HoldAuto: func(*ebreplique.Runner) bool { return true }})
	s.resize(320, 300)
	for _, step := range []Action{Confirm, Confirm, History, Confirm, Confirm} {
		s.press(step)
		frame := func() {
			devices.Read()
			bubbles.Update()
			s.tick(1)
			bubbles.Draw(s.canvas)
			s.Draw(s.canvas)
		}
		if allocations := steadyAllocations(frame); allocations > 0 {
			t.Errorf("%v allocations a frame after action %d", allocations, step)
		}
	}
}

// steadyAllocations counts once Ebitengine's own queues and pools have grown to their size.
// The count is of the whole process, and a collection empties the pools, so the least of three is taken.
func steadyAllocations(frame func()) float64 {
	least := math.Inf(1)
	for try := 0; try < 3 && least > 0; try++ {
		for range 4 {
			for range 12 {
				frame()
			}
			endFrame()
		}
		least = min(least, testing.AllocsPerRun(10, frame))
	}
	return least
}
