package scene

import (
	"image"
	"image/color"
	"os"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/ui/internal/fixture"
)

// host runs the tests inside its one Update, where pixels can be read.
type host struct{ run func() }

func (h host) Update() error            { h.run(); return ebiten.Termination }
func (host) Draw(*ebiten.Image)         {}
func (host) Layout(int, int) (int, int) { return 1, 1 }

func TestMain(m *testing.M) {
	if ebiten.Monitor() == nil {
		os.Exit(m.Run())
	}
	code := 1
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(host{func() { code = m.Run() }}); err != nil {
		panic(err)
	}
	os.Exit(code)
}

func (th *theatre) picture(width, height int) *image.RGBA {
	if ebiten.Monitor() == nil {
		fixture.Lacking(th.t, "a display: run the tests under xvfb-run")
	}
	screen := ebiten.NewImage(width, height)
	defer screen.Deallocate()
	th.Draw(screen)
	pixels := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(pixels.Pix)
	return pixels
}

func near(a, b color.RGBA) bool {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)) < 16
}

func TestWhatIsDrawn(t *testing.T) {
	const start = ">> background(red, cut)\n"
	for _, c := range []struct {
		script string
		// The colours at x = 130 and x = 190 of 320, half a second in.
		left, right color.RGBA
	}{
		{">> background(blue_sea, cut)", blue, blue},
		{">> background(blue_sea, 1)", color.RGBA{0x80, 0, 0x80, 0xff}, color.RGBA{0x80, 0, 0x80, 0xff}},
		{">> background(blue_sea, fade, 1)", color.RGBA{A: 0xff}, color.RGBA{A: 0xff}},
		{">> background(blue_sea, slide, 1)", red, blue},
		{">> background(none, cut)", color.RGBA{}, color.RGBA{}},
		{">> show(Mira)", white, green},
		{">> show(Mira)\n>> turn(Mira, left)", green, white},
		{">> show(Mira, left)", red, red},
		{">> show(Mira, slide, 4)", red, red},
		{">> show(Mira)\nMira: #sad Oh.", blue, blue},
		{">> show(Mira)\n>> show(\"Old Tom\", far_left)\nOld Tom: Oh.", color.RGBA{0xa8, 0xa8, 0xa8, 0xff}, color.RGBA{0, 0xa8, 0, 0xff}},
		{">> show(Mira)\n>> tint(\"#08f\", 0.2)", color.RGBA{0, 0x88, 0xff, 0xff}, color.RGBA{0, 0x88, 0, 0xff}},
		{">> show(nobody)", color.RGBA{0x7a, 0x3b, 0x6e, 0xff}, color.RGBA{0x7a, 0x3b, 0x6e, 0xff}},
	} {
		th := play(t, start+"Wait.\n"+c.script+"\nWait.")
		th.advance()
		th.tick(29)
		pixels := th.picture(320, 180)
		if left, right := pixels.RGBAAt(130, 120), pixels.RGBAAt(190, 120); !near(left, c.left) || !near(right, c.right) {
			t.Errorf("%s\ngives %v and %v", c.script, left, right)
		}
	}
}

func TestTheBackgroundCoversAnyScreenEvenInAShake(t *testing.T) {
	th := play(t, ">> background(red, cut)\n>> shake(1)\nWait.")
	for _, size := range []image.Point{{390, 844}, {1000, 200}, {1, 1}} {
		th.tick(3)
		pixels := th.picture(size.X, size.Y)
		for _, corner := range []image.Point{{}, size.Sub(image.Pt(1, 1))} {
			if got := pixels.RGBAAt(corner.X, corner.Y); !near(got, red) {
				t.Errorf("on %v, %v is %v", size, corner, got)
			}
		}
	}
}

func TestPixelArtIsEnlargedByWholeNumbers(t *testing.T) {
	script := text(node(">> background(red, cut)\n>> show(Mira, cut)\nWait."))
	th := open(t, "main.rep", fstest.MapFS{"main.rep": script, "scene.toml": text("pixelated = true")}, Options{})
	pixels, counts := th.picture(107, 61), map[color.RGBA]int{}
	for i := range 107 * 61 {
		counts[pixels.RGBAAt(i%107, i/107)]++
	}
	if len(counts) != 3 || counts[white] != 4*4*61 {
		t.Error(counts)
	}
}

func TestPixelArtKeepsItsSizeWhateverIsBehind(t *testing.T) {
	for _, behind := range []string{"red", "map", "none"} {
		script := text(node(">> background(" + behind + ", cut)\n>> show(Mira, cut)\nWait."))
		files := fstest.MapFS{"main.rep": script, "scene.toml": text("pixelated = true"), "backgrounds/map.png": stripes(640, 360, blue, red, red, red)}
		pixels, width := open(t, "main.rep", files, Options{}).picture(160, 90), 0
		for x := range 160 {
			if pixels.RGBAAt(x, 80) == white {
				width++
			}
		}
		if width != 4*5 {
			t.Errorf("before %s, four pixels take %d", behind, width)
		}
		if edge := pixels.RGBAAt(5, 5); behind == "map" && !near(edge, blue) {
			t.Errorf("a picture larger than the screen is cut off: its edge is %v", edge)
		}
	}
}

func TestAPropIsNotShaded(t *testing.T) {
	script := text(node(">> show(Mira, cut)\n>> show(\"Old Tom\", far_left)\nOld Tom: Oh."))
	th := open(t, "main.rep", fstest.MapFS{"main.rep": script, "scene.toml": text("props = ['Mira']")}, Options{})
	th.tick(30)
	if got := th.picture(320, 180).RGBAAt(130, 120); !near(got, white) {
		t.Error(got)
	}
}

func TestAnIdleFrameAllocatesNothing(t *testing.T) {
	th := play(t, ">> background(red)\n>> show(Mira)\nMira: Wait.")
	th.tick(100)
	screen := ebiten.NewImage(320, 180)
	// Ebitengine's own queue grows for as long as the frame lasts.
	queued := testing.AllocsPerRun(200, func() {
		screen.DrawImage(th.view.background.new.image, nil)
		screen.DrawImage(th.view.figures[0].face.new.image, nil)
	})
	if updating, drawing := testing.AllocsPerRun(200, th.Update), testing.AllocsPerRun(200, func() { th.Draw(screen) }); updating > 0 || drawing > queued {
		t.Errorf("%v allocations to update, and %v to draw, against %v", updating, drawing, queued)
	}
}
