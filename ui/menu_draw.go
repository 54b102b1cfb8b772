package ui

import "github.com/ebreplique/replique/ui/layout"

// draw draws the choices, lower by at.y. left is the share of a time limit that remains.
func (m *menu) draw(c *canvas, frame *layout.Frame, l *look, left float32, at pen) {
	area, em := m.area, frame.Em
	area.Y += at.y
	outer := area.Inset(-frame.ChoiceBorder, -frame.ChoiceBorder)
	if frame.ChoiceStyle == ChoiceList {
		l.panel(c, outer, em)
	}
	for i := m.first; i < m.end; i++ {
		r := m.rect(i)
		r.Y += at.y
		m.drawItem(c, &m.items[i], r, frame, l, at)
	}
	thickness := max(round(em*0.2), 2)
	if m.height > area.H {
		track := layout.Rect{X: area.Right() - thickness, Y: area.Y, W: thickness, H: area.H}
		if frame.ChoiceStyle == ChoiceCards {
			track.X = area.Right() + round(em*0.15)
		}
		if m.rightToLeft {
			track = track.MirroredIn(area)
		}
		thumb := track
		thumb.H = min(max(round(area.H*area.H/m.height), em), area.H)
		thumb.Y += round((area.H - thumb.H) * float32(m.first) / float32(max(m.first+len(m.items)-m.end, 1)))
		l.bar(c, track, thumb, l.accent)
	}
	if m.group.Seconds > 0 {
		track := layout.Rect{X: outer.X, Y: outer.Bottom() + round(em*0.17), W: outer.W, H: thickness}
		filled := track
		filled.W *= left
		if m.rightToLeft {
			filled = filled.MirroredIn(track)
		}
		urgency := min(max(1.5-3*left, 0), 1)
		if l.Pixelated {
			urgency = round(urgency)
		}
		l.bar(c, track, filled, l.accent.mix(hex(0xff5d52), urgency))
	}
}

func (m *menu) drawItem(c *canvas, item *menuItem, r layout.Rect, frame *layout.Frame, l *look, at pen) {
	em, selected, isCard := frame.Em, item.choice.Index == m.selected, frame.ChoiceStyle == ChoiceCards
	switch {
	case selected && l.SelectedChoice.isSet():
		c.frame(l.SelectedChoice, r)
	case l.Choice.isSet():
		c.frame(l.Choice, r)
	case selected && isCard:
		l.card(c, r, em, round(em*0.45), l.raised, l.accent)
		if !l.Pixelated {
			c.rounded(ring, r, round(em*0.45), round(em/11), l.accent, l.accent)
		}
	case isCard:
		l.card(c, r, em, round(em*0.45), l.paper, l.dim(l.border, 0.7))
	case selected:
		c.rounded(disc, r, round(em*0.15), 0, l.raised, l.raised)
	}
	if selected {
		spot := layout.Rect{X: r.X + round(frame.ChoicePadding.X/2)}
		if m.rightToLeft {
			spot = spot.MirroredIn(r)
		}
		l.cursor(c, spot.X, r.Y+r.H/2, em, m.rightToLeft)
	}
	if !item.choice.Available {
		at.ink = l.dim(at.ink, 0.42)
	}
	at.x, at.y = r.X+frame.ChoicePadding.X, r.Y+floor((r.H-item.view.Pages[0].Height)/2)
	if item.view.RightToLeft {
		// The text was laid out against the right edge of the widest possible choice.
		at.x = r.Right() - frame.ChoicePadding.X - frame.Choice.Width
	}
	item.view.drawAll(c, at)
}
