package recipes

import (
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

func updatePause(talk *ebreplique.Plugin, box *ui.Box, pressed func(ebiten.Key) bool) {
	switch {
	case pressed(ebiten.KeyEscape) && !box.TookInput():
		talk.SetPaused(!talk.Paused())
	case pressed(ebiten.KeyN) && talk.Paused():
		talk.Reset()
		talk.SetPaused(false)
	}
}

func drawPause(talk *ebreplique.Plugin, screen *ebiten.Image) {
	if talk.Paused() {
		size := screen.Bounds().Size()
		vector.FillRect(screen, 0, 0, float32(size.X), float32(size.Y), color.RGBA{A: 0xb0}, false)
		ebitenutil.DebugPrintAt(screen, "PAUSED\n\nEsc: go on\nN: new game", 60, 100)
	}
}

func TestAPauseStopsTheClock(t *testing.T) {
	g := newGame(t, "fuse.rep", nil)
	press := func(key ebiten.Key) {
		updatePause(g.talk, g.box, func(asked ebiten.Key) bool { return asked == key })
		drawPause(g.talk, ebiten.NewImage(640, 480))
	}
	const sixSeconds = 6 * 60
	g.talk.Attach(nil, "fuse.rep", nil).Start("start")
	g.reads("The fuse is lit!")
	g.press(ui.Confirm)
	press(ebiten.KeyEscape)
	g.wait(sixSeconds)
	if len(g.box.Choices()) != 2 {
		t.Fatalf("the choices went while the game was paused, for %q", g.box.Text())
	}
	press(ebiten.KeyEscape)
	g.wait(sixSeconds)
	g.reads("Too late.")
	press(ebiten.KeyEscape)
	press(ebiten.KeyN)
	g.isOver()
}
