package ui

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/basicfont"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/internal/fixture"
	"github.com/ebreplique/replique/ui/layout"
)

const (
	terminusOutlines = "/usr/share/fonts/truetype/terminus/TerminusTTF-4.46.0.ttf"
	terminusBitmaps  = "/usr/share/fonts/opentype/terminus/terminus-normal.otb"
)

func pixelTheme() Theme { return PixelTheme(FontOfFace(bitmapfont.Face)) }

func textFace(t *testing.T, path string, size float64) *text.GoTextFace {
	file, err := os.ReadFile(path)
	if err != nil {
		fixture.Lacking(t, "the font "+path)
	}
	source, err := text.NewGoTextFaceSource(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return &text.GoTextFace{Source: source, Size: size}
}

// inkOf returns a picture's pixels as rows of signs, cropped to the ink, with ? for a blended one.
func inkOf(picture *image.RGBA) string {
	var rows strings.Builder
	around := find(picture, func(c color.RGBA) bool { return c.A > 0 })
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			switch picture.RGBAAt(x, y).A {
			case 0:
				rows.WriteByte(' ')
			case 0xff:
				rows.WriteByte('#')
			default:
				rows.WriteByte('?')
			}
		}
		rows.WriteByte('\n')
	}
	return rows.String()
}

func inkOfLabel(t *testing.T, line string, theme Theme) string {
	return inkOf(render(newLabel(t, line, LabelOptions{Theme: theme, Settings: &Settings{Instant: true}}).Draw))
}

func TestBitmapsMatchTextV2(t *testing.T) {
	needDisplay(t)
	for name, face := range map[string]text.Face{
		"basicfont":       text.NewGoXFace(basicfont.Face7x13),
		"bitmapfont":      text.NewGoXFace(bitmapfont.Face),
		"Terminus ttf 12": textFace(t, terminusOutlines, 12),
		"Terminus ttf 16": textFace(t, terminusOutlines, 16),
		"Terminus otb 12": textFace(t, terminusBitmaps, 12),
		"Terminus otb 24": textFace(t, terminusBitmaps, 24),
	} {
		const line = "Sphinx of quartz, judge my 3 vows!"
		font, err := FontOfTextFace(face)
		if err != nil {
			t.Fatal(err)
		}
		want := inkOf(render(func(target *ebiten.Image) { text.Draw(target, line, face, nil) }))
		if got := inkOfLabel(t, line, Theme{Fonts: []*Font{font}}); got != want || !strings.Contains(got, "#") {
			t.Errorf("%s draws\n%s\nand text/v2\n%s", name, got, want)
		}
	}
}

func TestAFaceThatHidesItsFontsIsRefused(t *testing.T) {
	multi, err := text.NewMultiFace(text.NewGoXFace(basicfont.Face7x13))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := FontOfTextFace(multi); err == nil || !strings.Contains(err.Error(), "Theme.Fonts") {
		t.Errorf("got %v", err)
	}
}

func TestBitmapsTakeMarkupInWholePixels(t *testing.T) {
	needDisplay(t)
	for name, theme := range map[string]Theme{
		"a face":  {Fonts: []*Font{FontOfFace(basicfont.Face7x13)}},
		"strikes": {Fonts: fixture.Fonts(t, terminusBitmaps), TextSize: 13},
	} {
		seen := map[string]bool{}
		for _, line := range []string{"Him", "<b>Him</b>", "<i>Him</i>", "<b><i>Him</i></b>", "<size=2>Him</size>", "<u>Him</u>"} {
			ink := inkOfLabel(t, line, theme)
			if seen[ink] || ink == "" || strings.Contains(ink, "?") {
				t.Errorf("with %s, %s draws\n%s", name, line, ink)
			}
			seen[ink] = true
		}
	}
}

// TestPixelatedBlendsNothing draws each frame over two backgrounds. A pixel that lets any of the background
// through differs between them, and smoothing within the box would make far more colours than a theme has.
func TestPixelatedBlendsNothing(t *testing.T) {
	needDisplay(t)
	const script = `$ mira = "Mira"
say mira "<b>Bold</b> <i>leaning</i> <wave>waving</wave> <shake>shaken</shake> <spin>spun</spin> <size=1.3>large</size> <image=coin/> ᚠ <ruby=a>b</ruby>"
say "Well?"
choice "Yes":
    say "Good."
choice "No":
    say "Pity."
choose 1 in 2 default 1
`
	checks := ebiten.NewImage(6, 6)
	checks.Fill(color.White)
	checks.SubImage(image.Rect(1, 1, 4, 3)).(*ebiten.Image).Fill(pureRed)
	inside, drawn := pixelTheme(), Theme{Pixelated: true, TextSize: 11}
	inside.Choices, inside.Frame = ChoiceInside, &NineSlice{Image: checks, Left: 2, Top: 2, Right: 2, Bottom: 2, Scale: 1.5, Tile: true}
	inside.More, inside.Cursor, inside.Tail = checks, checks, checks
	for name, theme := range map[string]Theme{"ready": pixelTheme(), "images": inside, "outlines": drawn} {
		theme.Buttons = allButtons
		theme.Images, theme.Speakers = map[string]*ebiten.Image{"coin": checks}, map[string]Speaker{"Mira": {Portrait: checks}}
		theme.Effects = map[string]Effect{"spin": func(g *Glyph) { g.X, g.Angle, g.Scale = 0.4, g.Time, 1.2 }}
		s := playRumor(t, script, BoxOptions{Theme: theme, Settings: &Settings{Speed: 400}})
		bubbles := NewBubbles(s.talk, nil, func(*ebreplique.Runner, string) (float64, float64, bool) { return 100.5, 70.5, true },
			&BubbleOptions{Theme: theme, Settings: s.Settings, HoldAuto: func(*ebreplique.Runner) bool { return true }})
		colors := map[color.RGBA]bool{}
		target := ebiten.NewImage(320, 180)
		over := func(background color.RGBA) *image.RGBA {
			target.Fill(background)
			bubbles.Draw(target)
			s.Draw(target)
			return pixels(target)
		}
		for step, action := range []Action{0, 0, 0, 0, Confirm, History, Cancel, Confirm, Confirm, 0, Down, Confirm, 0} {
			s.controls.Held = action
			for range 2 {
				bubbles.Update()
				s.tick(1)
				s.controls.Held = 0
				s.tick(1)
				green, blue := color.RGBA{0, 0xff, 0, 0xff}, color.RGBA{0, 0, 0xff, 0xff}
				first, second := over(green), over(blue)
				for at := range 320 * 180 {
					a, b := first.RGBAAt(at%320, at/320), second.RGBAAt(at%320, at/320)
					if a != b && (a != green || b != blue) {
						t.Fatalf("%s, step %d: the pixel at %d,%d is blended", name, step, at%320, at/320)
					}
					colors[a] = true
				}
			}
		}
		if len(colors) < 8 || len(colors) > 20 {
			t.Errorf("%s has %d colours", name, len(colors))
		}
	}
}

func TestPixelatedIconsKeepAWholeMultiple(t *testing.T) {
	needDisplay(t)
	for _, c := range []struct{ textSize, want int }{{6, 12}, {12, 12}, {19, 12}, {24, 24}} {
		theme := Theme{Pixelated: true, TextSize: float64(c.textSize), Images: map[string]*ebiten.Image{"gem": solid(pureRed)}}
		label := newLabel(t, "a <image=gem/> b", LabelOptions{Theme: theme, Settings: &Settings{Instant: true}})
		if got := find(render(label.Draw), isRed).Size(); got != image.Pt(c.want, c.want) {
			t.Errorf("beside text of %d it is %v", c.textSize, got)
		}
	}
}

func TestANineSliceTiles(t *testing.T) {
	needDisplay(t)
	sheet := ebiten.NewImage(20, 20)
	slice := sheet.SubImage(image.Rect(5, 5, 10, 10)).(*ebiten.Image)
	slice.Fill(color.White)
	sheet.Set(6, 6, pureRed)
	picture := render(func(target *ebiten.Image) {
		c := begin(target, &Theme{Pixelated: true}, 1)
		c.frame(&NineSlice{Image: slice, Left: 1, Top: 1, Right: 1, Bottom: 1, Tile: true}, layout.Rect{W: 40, H: 20})
		c.flush()
	})
	for y := 1; y < 19; y++ {
		for x := 1; x < 39; x++ {
			if isRed(picture.RGBAAt(x, y)) != (x%3 == 1 && y%3 == 1) {
				t.Fatalf("the pixel at %d,%d is %v", x, y, picture.RGBAAt(x, y))
			}
		}
	}
}

func TestChoicesShowWholeOnASmallScreen(t *testing.T) {
	question := "Mira: " + strings.Repeat("What will you have? ", 6) + "\n"
	for _, style := range []ChoiceStyle{ChoiceCards, ChoiceList, ChoiceInside} {
		for _, count := range []int{5, 12} {
			options := instant()
			options.Theme = pixelTheme()
			options.Theme.Choices = style
			s := play(t, question+strings.Repeat("-> A choice\n", count), options)
			s.resize(320, 180)
			s.press(Confirm, 0)
			for range count {
				height, shown := s.selected().Bounds.Dy(), 0
				for _, choice := range s.Choices() {
					if choice.Bounds.Empty() {
						continue
					}
					shown++
					text := s.frame.Text.Rectangle()
					text.Max.Y = text.Min.Y + int(s.stage.height())
					if choice.Bounds.Dy() != height || !choice.Bounds.In(s.screen) || choice.Bounds.Overlaps(text) {
						t.Fatalf("style %d: a choice is at %v, and the question at %v", style, choice.Bounds, text)
					}
				}
				if height < 12 || shown < 5 && style != ChoiceCards {
					t.Fatalf("style %d shows %d of %d choices, %d high", style, shown, count, height)
				}
				s.press(Down)
			}
		}
	}
}

func TestChoicesAlign(t *testing.T) {
	for align, want := range map[ChoiceAlign]int{ChoicesAtStart: -1, ChoicesCentered: 0, ChoicesAtEnd: 1, ChoicesAsUsual: 1} {
		options := instant()
		options.Theme.ChoiceAlign = align
		s := play(t, "Well?\n-> Yes", options)
		s.press(Confirm, 0)
		bounds := s.Choices()[0].Bounds
		if side := (bounds.Min.X + bounds.Max.X - 640) / 300; side != want {
			t.Errorf("alignment %d puts it at %v", align, bounds)
		}
	}
}

func TestEachTypedCharacterIsToldOnce(t *testing.T) {
	var told []string
	note := func(typed Typed) { told = append(told, fmt.Sprint(typed.Speaker, ":", typed.Text)) }
	const line = "Al: e\u0301 <b>a</b>!"
	want := []string{"Al:e\u0301", "Al:a", "Al:!"}

	s := play(t, line+"\nAl: Skipped.", BoxOptions{OnType: note})
	s.tick(60)
	expect(t, told, want...)
	s.press(Confirm, Confirm)
	expect(t, told[3:], "Al:S")

	told = nil
	label := NewLabel(&LabelOptions{OnType: note, Settings: &Settings{Speed: 1000}})
	label.Set(fixture.Speech(t, "en", line))
	label.Update()
	label.Update()
	expect(t, told, want...)
	label.Settings.Instant = true
	label.Set(dialogue.Speech{Text: "At once."})
	label.Update()
	expect(t, told, want...)

	told = nil
	talk := newTalk(t, map[string]string{"main.rep": node(line)})
	talk.Attach(nil, "main.rep", nil).Start("")
	bubbles := NewBubbles(talk, nil, func(*ebreplique.Runner, string) (float64, float64, bool) { return 0, 0, true }, &BubbleOptions{OnType: note})
	for range 60 {
		bubbles.Update()
		talk.Update()
	}
	expect(t, told, want...)
}
