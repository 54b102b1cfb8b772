package examples

import (
	"image"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/internal/testing/browsertest"
)

// onRoad returns someone in the pixel game, which shows at twice its size.
func onRoad(key string, x int) villager { return villager{key, image.Pt(2*x, 160)} }

var pixelStart, bram = onRoad("", 60), onRoad("Bram", 110)

// comeToThePrompt plays the pixel game until a guard asks for a name.
func comeToThePrompt(t *testing.T, p player) {
	t.Helper()
	until(t, p, `^\[intro.rep\] \(completed\)`, p.confirm)
	after(t, p, `^\[Bram\] Guard: Halt!`, func() { p.approach(pixelStart, bram) })
	until(t, p, `^\[Bram\] >> ask`, p.confirm)
}

// settle waits half a second or more, for what prints nothing when it is over.
func settle(p player) {
	for range 10 {
		p.idle()
	}
}

func playPixel(t *testing.T, p player) {
	t.Helper()
	var (
		// Where a pad moves, a pointer taps the corner, which does nothing.
		goUp      = button{ebiten.KeyArrowUp, ebiten.StandardGamepadButtonLeftTop, image.Pt(2, 2)}
		goLeft    = button{ebiten.KeyArrowLeft, ebiten.StandardGamepadButtonLeftLeft, image.Pt(2, 2)}
		confirmAt = func(x, y int) {
			p.press(button{ebiten.KeyEnter, ebiten.StandardGamepadButtonRightBottom, image.Pt(x, y)})
		}
		at     = bram
		talkTo = func(to villager, opening string) {
			t.Helper()
			after(t, p, `^\[`+to.script+`\] `+opening, func() { p.approach(at, to) })
			at = to
		}
		finish = func() { until(t, p, `^\[`+at.script+`\] \(completed\)`, p.confirm) }
	)
	comeToThePrompt(t, p)
	p.press(goUp)
	p.press(goLeft)
	until(t, p, `Guard: Ash\. I never`, func() { confirmAt(500, 284) })
	finish()

	talkTo(onRoad("Pim", 176), `Pim: You have 12`)
	until(t, p, `-> Oak staff, 7 coins  -> Honey bun`, p.confirm)
	until(t, p, `Pim: One Oak staff`, func() { confirmAt(580, 62) })
	until(t, p, `^\[Pim\] -> Honey bun`, p.confirm)
	p.press(goUp)
	until(t, p, `Pim: Mind how`, func() { confirmAt(580, 174) })
	finish()

	talkTo(onRoad("Odile", 240), `Guard: We have not met. You must be Ash`)
	finish()
	p.approach(at, onRoad("", 300))
	settle(p)
	settle(p)
	at = onRoad("", 20)
	talkTo(onRoad("Bram", 100), `Guard: Ash again! That makes 2 `)
	finish()

	talkTo(onRoad("Rook", 220), `Rook: This is my road`)
	until(t, p, `^\[taunt\] \(completed\)`, p.confirm)
	until(t, p, `^\[Rook\] The road is open`, p.confirm)
	finish()
}

func TestThePromptTakesKeysAndAnIMEInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("this builds an example for the browser")
	}
	browsertest.Require(t)
	address := serve(t, goBuild(t, "web"), "pixel")
	b := open(browsertest.Start(t), t, address)
	done := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		b.idle()
	}
	press := func(code, key, text string) {
		done(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: code, Key: key, Text: text}))
		done(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: code, Key: key}))
	}
	comeToThePrompt(t, b)
	settle(b)
	press("Backspace", "Backspace", "")
	// Elsewhere these two open the history and confirm.
	press("KeyH", "H", "H")
	press("Space", " ", " ")
	done(chromedp.Call(b.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "はな", SelectionStart: 2, SelectionEnd: 2}))
	done(chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: "花"}))
	after(t, b, `Guard: AsH 花\. I never`, func() { press("Enter", "Enter", "\r") })
}
