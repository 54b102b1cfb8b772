package main

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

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

func (h *hud) hasButtonAt(point image.Point) bool {
	return slices.ContainsFunc(h.buttons, func(b button) bool { return point.In(b.Bounds) })
}

// press acts on the button that the player has just pressed, and reports whether there was one.
func (h *hud) press() bool {
	point, pointed := window.Pointed()
	for _, b := range h.buttons {
		if window.KeyJustPressed(b.key) || window.ButtonJustPressed(b.pad) || pointed && point.In(b.Bounds) {
			b.press()
			return true
		}
	}
	return false
}

// read takes the captions' text from the last update.
func (h *hud) read(quest string) {
	h.noticeLeft = max(h.noticeLeft-1, 0)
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

// draw puts the buttons in a row, and the goal under them. They have one
// width in every language, so that a second tap finds the same button.
func (h *hud) draw(screen *ebiten.Image) {
	gap, size := window.Gap(screen), screen.Bounds().Size()
	width := min((size.X-gap)/len(h.buttons)-gap, 15*gap)
	for i, b := range h.buttons {
		b.Width = width
		b.Draw(screen, image.Pt(gap+i*(width+gap), gap))
	}
	at := image.Pt(gap, h.buttons[0].Bounds.Max.Y+gap)
	if h.noticeLeft > 0 {
		h.notice.Draw(screen, at)
	} else {
		h.goal.Draw(screen, at)
	}
}
