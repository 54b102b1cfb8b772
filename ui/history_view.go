package ui

import "github.com/ebreplique/replique/ui/layout"

// historyView shows the history over the whole screen.
type historyView struct {
	open bool
	// justOpened is true until its first update.
	justOpened bool
	fader      fader
	// scroll is how far back from the newest the player has gone.
	scroll float32
	// laid holds the newest records, the newest first, as of one version of the history.
	// They are height tall together, and hasOlder says that there are more.
	laid     []laidRecord
	version  int
	height   float32
	hasOlder bool

	panel, area, closeButton layout.Rect
}

// update scrolls, and closes on History, Cancel, Confirm or a tap.
func (v *historyView) update(g *gestures, em float32) {
	if v.justOpened {
		v.justOpened = false
		g.forget() // The press with which a game's menu opens it must not close it.
	}
	if g.pressed&(History|Cancel|Confirm) != 0 || g.tapped {
		v.open = false
		return
	}
	v.scroll += g.scroll
	if g.pressed&Up != 0 {
		v.scroll += emsPerNotch * em
	}
	if g.pressed&Down != 0 {
		v.scroll -= emsPerNotch * em
	}
	v.scroll = max(v.scroll, 0)
}

func (v *historyView) forgetLayout() {
	v.laid = nil
	v.height = 0
}

// lay lays out only as far back as the player has scrolled.
func (v *historyView) lay(h *history, frame *layout.Frame, l *look) {
	if v.version != h.version {
		v.version = h.version
		v.forgetLayout()
	}
	em := frame.Em
	v.panel = frame.Safe.Inset(max(round((frame.Safe.W-40*em)/2), 0), 0)
	v.area = v.panel.Inset(round(em*1.4), round(em*1.1))
	v.closeButton = layout.Rect{X: v.panel.Right() - round(em*1.4), Y: v.panel.Y - round(em*0.3), W: 2 * round(em*0.8), H: 2 * round(em*0.8)}
	records := h.shown()
	for len(v.laid) < len(records) && v.height <= v.scroll+v.area.H {
		laid := layRecord(records[len(records)-1-len(v.laid)], frame, v.area.W, l)
		v.laid = append(v.laid, laid)
		v.height += laid.height()
	}
	v.scroll = min(v.scroll, max(v.height-v.area.H, 0))
	v.hasOlder = len(v.laid) < len(records) || v.height > v.scroll+v.area.H
}

func (v *historyView) draw(c *canvas, screen layout.Rect, em float32, l *look, g *gestures) {
	if !l.Pixelated {
		c.fill(screen, black.faded(0.45))
	}
	l.panel(c, v.panel, em)
	middle, radius := round(v.panel.X+v.panel.W/2), round(em*0.33)
	if v.hasOlder {
		signOr(c, l.ScrollUp, arrowUp, middle, v.panel.Y+round(em*0.65), radius, l.accent)
	}
	if v.scroll > 0 {
		signOr(c, l.ScrollDown, arrowDown, middle, v.panel.Bottom()-round(em*0.65), radius, l.accent)
	}
	c.clip(v.area)
	column := v.area
	column.Y += min(v.height, v.area.H) + round(v.scroll)
	for i := 0; i < len(v.laid) && column.Y > v.area.Y; i++ {
		column.Y -= v.laid[i].height()
		if column.Y < v.area.Bottom() {
			v.laid[i].draw(c, column, l, pen{ink: l.ink, still: true})
		}
	}
	c.unclip()
	state := buttonOff
	if v.closeButton.Contains(g.x, g.y) {
		state = buttonActive
	}
	l.actionButton(c, Cancel, v.closeButton, em, state)
}
