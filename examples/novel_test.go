package examples

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/internal/testing/browsertest"
)

// reader is someone at the novel, with a keyboard and a pointer.
type reader struct {
	player
	t *testing.T
	// key presses or releases a key, and tap points at the screen.
	key    func(key ebiten.Key, down bool)
	tap    func(image.Point)
	screen func() image.Image
}

func (r reader) hit(keys ...ebiten.Key) {
	for _, key := range keys {
		r.key(key, true)
		r.idle()
		r.key(key, false)
		r.idle()
	}
}

// choose moves down a menu, or up from its end, and picks.
func (r reader) choose(index int, pattern string) {
	r.t.Helper()
	for range index {
		r.hit(ebiten.KeyArrowDown)
	}
	for range -index {
		r.hit(ebiten.KeyArrowUp)
	}
	before := r.output()
	until(r.t, r, pattern, func() {
		if r.output() == before { // a menu ignores a press in its first moments
			r.hit(ebiten.KeyEnter)
		}
		r.idle()
	})
}

// skipTo holds the Skip key, and takes each first choice.
func (r reader) skipTo(pattern string) {
	r.t.Helper()
	r.key(ebiten.KeyControlLeft, true)
	until(r.t, r, pattern, func() {
		if stops := boxStop.FindAllString(r.output(), -1); strings.Contains(stops[len(stops)-1], "-> ") {
			r.hit(ebiten.KeyEnter)
		}
		r.idle()
	})
	r.key(ebiten.KeyControlLeft, false)
	r.idle()
}

// giveName taps a letter of the prompt, and accepts it.
func (r reader) giveName() {
	r.tap(image.Pt(320, 190))
	r.hit(ebiten.KeyEnter)
}

// seesSky waits until the top of the screen is, or is not, the night sky above the platform.
func (r reader) seesSky(want bool) {
	r.t.Helper()
	for range 50 {
		screen := r.screen()
		red, _, blue, _ := screen.At(screen.Bounds().Dx()*12/100, screen.Bounds().Dy()*14/100).RGBA() // a shelf, in the office
		if want && blue > red+0x2000 || !want && red > blue {
			return
		}
		r.idle()
	}
	r.t.Fatalf("the sky should show: %v\n%s", want, r.output())
}

// goOnAndBack leaves the platform, gives a name and takes it back.
func (r reader) goOnAndBack() {
	r.skipTo(`>> ask`)
	r.seesSky(false)
	until(r.t, r, `Vesper: \w+! The \w+\?`, r.giveName)
	after(r.t, r, `Name\? \(rewound\)`, func() { r.hit(ebiten.KeyBackspace) })
}

// playNovel saves in the first transition, changes the language, loads, and plays to the end.
func (r reader) playNovel(beforeLoading func()) {
	t := r.t
	const inTransition, menuButton = `^\[main.rep\] >> background\[platform fade 2\]`, 16
	r.seesSky(true)
	// A busy browser may let the fade end before the menu opens.
	for tries := 0; ; tries++ {
		before := len(r.output())
		until(t, r, inTransition, func() { r.key(ebiten.KeyEnter, true); r.idle(); r.key(ebiten.KeyEnter, false) })
		after(t, r, `^\[menu\] -> Resume`, func() { r.tap(image.Pt(menuButton, menuButton)) })
		if !strings.Contains(r.output()[before:], "The 11:52") || tries == 3 {
			break
		}
		r.choose(-1, `^\[menu\] -> Continue`)
		r.hit(ebiten.KeyArrowDown)
	}
	r.choose(1, `^\[menu\] -> 1 · Empty`)
	r.choose(0, `^\[menu\] -> 1 · 20`)
	after(t, r, `^\[main.rep\] The 11:52`, func() { r.hit(ebiten.KeyEscape) })
	beforeLoading()

	after(t, r, `^\[menu\] -> Resume`, func() { r.hit(ebiten.KeyEscape) })
	r.choose(3, `^\[menu\] -> Language`)
	r.choose(0, `^\[heading\] Réglages`)
	r.choose(-1, `^\[menu\] -> Reprendre`)
	r.choose(2, `^\[menu\] -> 1 · 20`)
	r.choose(0, inTransition+` \(loaded\)(?s:.*)^\[main.rep\] Le train de 23`)
	r.seesSky(true)

	r.skipTo(`>> ask`)
	until(t, r, `Vesper: \w+.! Enfin`, r.giveName)
	r.skipTo(`La cuisine d’Ellerby(?s:.*)^\[main.rep\] Fin\.(?s:.*)^\[main.rep\] \(completed\)(?s:.*)^\[menu\] -> Continuer`)
	if found := complaint.FindAllString(r.output(), -1); found != nil {
		t.Errorf("the novel complained:\n%s", strings.Join(found, "\n"))
	}
}

func TestTheNovelPlaysToItsEndOnTheDesktop(t *testing.T) {
	needDisplay(t)
	g := startGuest(t, buildGuest(t, "novel"))
	finger := devices["touch"](g).(pointer)
	r := reader{finger, t, func(key ebiten.Key, down bool) {
		if down {
			g.PressKey(key)
		} else {
			g.ReleaseKey(key)
		}
	}, finger.tap, func() image.Image { return g.screen }}
	r.playNovel(r.goOnAndBack)
}

func TestTheNovelShadesThePictureBehindItsTitle(t *testing.T) {
	needDisplay(t)
	g := startGuest(t, buildGuest(t, "novel"))
	r := reader{player: devices["touch"](g), t: t, screen: func() image.Image { return g.screen }}
	r.seesSky(true)
	size := g.screen.Bounds().Size()
	aboveTheLetters := size.Y / 16
	_, _, beside, _ := g.screen.At(2, aboveTheLetters).RGBA()
	_, _, behind, _ := g.screen.At(size.X/2, aboveTheLetters).RGBA()
	if behind > beside*3/4 {
		t.Errorf("the sky's blue is %#x beside the title, and %#x behind it", beside, behind)
	}
}

func TestTheNovelPlaysToItsEndInABrowserAndRemembers(t *testing.T) {
	if testing.Short() {
		t.Skip("this builds an example for the browser")
	}
	browsertest.Require(t)
	address := serve(t, goBuild(t, "web"), "novel")
	b := open(browsertest.Start(t), t, address)
	r := reader{b, t, func(key ebiten.Key, down bool) {
		event := input.DispatchKeyEventParams{Type: "keyUp", Code: key.String(), Key: key.String()}
		if down {
			event.Type = "keyDown"
		}
		if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event); err != nil {
			t.Fatal(err)
		}
	}, b.click, func() image.Image {
		return must[image.Image](t)(png.Decode(bytes.NewReader(must[[]byte](t)(chromedp.Run(b.ctx, chromedp.CaptureScreenshot())))))
	}}
	if title := must[string](t)(chromedp.Run(b.ctx, chromedp.Title())); title != "Lost Property" {
		t.Errorf("the tab is called %q", title)
	}
	r.playNovel(func() {}) // a browser is slow, and the desktop has that covered

	// The player leaves at the first line, with no choice made and no menu opened.
	r.choose(1, `^\[main.rep\] Le train de 23`)
	for range 20 {
		r.idle()
	}
	after(t, r, `^\[menu\] -> Continuer`, func() { b.do(chromedp.Navigate(address)) })
	r.choose(0, `^\[main.rep\] Le train de 23.*\(loaded\)`)
}

func TestTheNovelTakesLittleGo(t *testing.T) {
	lines := 0
	for _, name := range must[[]string](t)(filepath.Glob("novel/*.go")) {
		if !strings.HasSuffix(name, "_test.go") {
			lines += bytes.Count(must[[]byte](t)(os.ReadFile(name)), []byte("\n"))
		}
	}
	if lines > 350 {
		t.Errorf("it has %d lines", lines)
	}
}
