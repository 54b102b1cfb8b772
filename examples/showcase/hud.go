package main

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/examples/shared/window"
	"github.com/ebreplique/replique/ui"
)

const noticeLasts = 150 // ticks

// caption shows a node of signs.rep. Its runner stays at the line, so an edit
// or another language reaches it as it reaches the box.
type caption struct {
	*window.Sign
	runner *ebreplique.Runner
	node   string
}

func (c *caption) show(node string) {
	c.node = node
	c.runner.Restart(node)
}

type button struct {
	*caption
	key   ebiten.Key
	pad   ebiten.StandardGamepadButton
	press func()
}

// hud holds the buttons, the player's goal, and a notice that takes its place for a moment.
type hud struct {
	talk         *ebreplique.Plugin
	theme        ui.Theme
	captions     []*caption
	buttons      []button
	goal, notice *caption
	noticeLeft   int
	// quest is the stage that goal was written for.
	quest string
}

func newHUD(g *game, theme ui.Theme) *hud {
	h := &hud{talk: g.talk, theme: theme}
	h.goal, h.notice = h.newCaption("goal"), h.newCaption("notice")
	h.addButton("save", ebiten.KeyK, ebiten.StandardGamepadButtonCenterLeft, g.save)
	h.addButton("load", ebiten.KeyL, ebiten.StandardGamepadButtonCenterRight, g.load)
	h.addButton("rewind", ebiten.KeyR, ebiten.StandardGamepadButtonFrontTopLeft, g.rewind)
	h.addButton("language", ebiten.KeyT, ebiten.StandardGamepadButtonRightLeft, g.nextLanguage)
	return h
}

func (h *hud) newCaption(key string) *caption {
	c := &caption{Sign: window.NewSign(h.theme), runner: h.talk.Attach(nil, "signs.rep", &ebreplique.RunnerOptions{Key: key, Transient: true})}
	h.captions = append(h.captions, c)
	return c
}

func (h *hud) addButton(node string, key ebiten.Key, pad ebiten.StandardGamepadButton, press func()) {
	b := button{h.newCaption(node), key, pad, press}
	b.show(node)
	h.buttons = append(h.buttons, b)
}

// tell shows a node of signs.rep for a moment.
func (h *hud) tell(node string) {
	h.notice.show(node)
	h.noticeLeft = noticeLasts
}

// guard keeps clicks and touches on the buttons from the box.
func (h *hud) guard(input ui.Input) ui.Input {
	return ui.InputFunc(func() ui.Controls {
		controls := input.Read()
		if slices.ContainsFunc(h.buttons, func(b button) bool { return controls.Pointer.In(b.Bounds) }) {
			controls.PointerDown = false
		}
		return controls
	})
}

// update reports whether a button was pressed.
func (h *hud) update() bool {
	h.noticeLeft = max(h.noticeLeft-1, 0)
	point, pointed := window.Pointed()
	for _, b := range h.buttons {
		if inpututil.IsKeyJustPressed(b.key) || window.ButtonJustPressed(b.pad) || pointed && point.In(b.Bounds) {
			b.press()
			return true
		}
	}
	return false
}

// read takes the captions' text from the last update.
func (h *hud) read(quest string) {
	if quest != h.quest {
		h.quest = quest
		h.goal.show("goal")
	}
	for m := range h.talk.Messages() {
		for _, c := range h.captions {
			switch {
			case m.Runner != c.runner:
			case m.Kind == ebreplique.LineMessage:
				c.Set(m.Line.Speech)
			case m.Kind == ebreplique.FinishedMessage && m.Cause == ebreplique.Loaded && !c.runner.Running():
				c.show(c.node) // a load resets the runners that are not in the save
			}
		}
	}
}

// draw puts the signs in a row, and the goal under them if the screen is narrow.
func (h *hud) draw(screen *ebiten.Image) {
	gap := window.Gap(screen)
	at := image.Pt(gap, gap)
	for _, b := range h.buttons {
		b.Draw(screen, at)
		at.X = b.Bounds.Max.X + gap
	}
	at.X += gap
	if at.X > screen.Bounds().Dx()/2 {
		at = image.Pt(gap, h.buttons[0].Bounds.Max.Y+gap)
	}
	if h.noticeLeft > 0 {
		h.notice.Draw(screen, at)
	} else {
		h.goal.Draw(screen, at)
	}
}
