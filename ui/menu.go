package ui

import (
	"math/rand/v2"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// menu is a group of choices on screen.
type menu struct {
	group dialogue.Group
	// order lists the group's choices as they are shown.
	order []int
	items []menuItem
	// selected is the Index of a choice, which outlasts a new layout, or -1.
	selected int
	// area shows the items, which are height tall together, from scroll down.
	area           layout.Rect
	height, scroll float32
	rightToLeft    bool
	// appeared is false while the question is still being typed.
	appeared bool
}

type menuItem struct {
	choice      *dialogue.Choice
	view        *paragraph
	top, height float32
}

// open shows a group. The same group in other words keeps its order and its selection.
func (m *menu) open(group dialogue.Group, reworded bool, random *rand.Rand) {
	if reworded && len(group.Choices) == len(m.order) {
		m.group, m.items = group, nil
		return
	}
	*m = menu{group: group, order: make([]int, len(group.Choices)), selected: -1}
	for i := range m.order {
		m.order[i] = i
	}
	if group.Shuffle {
		random.Shuffle(len(m.order), func(i, j int) { m.order[i], m.order[j] = m.order[j], m.order[i] })
	}
}

// lay stacks the choices against the panel or, with no panel, where it would be.
func (m *menu) lay(frame *layout.Frame, l *look, hideUnavailable, hasPanel bool) {
	params, padding, room := frame.Choice, frame.ChoicePadding, frame.Choices
	params.Height = 0
	m.items, m.height, m.rightToLeft = make([]menuItem, 0, len(m.order)), 0, false
	width, gap := min(9*frame.Em, params.Width), round(frame.Em*0.22)
	for _, i := range m.order {
		choice := &m.group.Choices[i]
		if choice.Hidden || hideUnavailable && !choice.Available {
			continue
		}
		view := newParagraph(l.metrics.Text(choice.Speech), params, l, l.ink)
		height := max(view.Pages[0].Height, round(params.Size*params.LineSpacing)) + 2*padding.Y
		m.items = append(m.items, menuItem{choice, view, m.height, height})
		m.height, width = m.height+height+gap, max(width, view.Width)
		m.rightToLeft = m.rightToLeft || view.RightToLeft
	}
	m.height = max(m.height-gap, 0)
	m.area = layout.Rect{Y: room.Y, W: min(floor(width)+1+2*padding.X, room.W), H: min(m.height, room.H)}
	m.area.X = room.Right() - m.area.W
	if m.rightToLeft {
		m.area.X = room.X
	}
	switch {
	case room.Y >= frame.Panel.Y:
	case hasPanel:
		m.area.Y = room.Bottom() - m.area.H
	default:
		m.area.X, m.area.Y = frame.Panel.X+round((frame.Panel.W-m.area.W)/2), frame.Panel.Bottom()-round(frame.Em/2)-m.area.H
	}
	if at := m.position(); at < 0 || !m.items[at].choice.Available {
		m.selected = -1
		m.move(1)
	}
	m.reveal()
}

// position returns the selected item's place in the list, or -1.
func (m *menu) position() int {
	return slices.IndexFunc(m.items, func(item menuItem) bool { return item.choice.Index == m.selected })
}

// move selects the next available choice in a direction, and goes round at the ends.
func (m *menu) move(step int) {
	at := m.position()
	for range m.items {
		at = (at + step + len(m.items)) % len(m.items)
		if m.items[at].choice.Available {
			m.selected = m.items[at].choice.Index
			m.reveal()
			return
		}
	}
}

// reveal scrolls to the selected choice, and shows a little of its neighbours so that the player knows of them.
func (m *menu) reveal() {
	if at := m.position(); at >= 0 {
		item := &m.items[at]
		peek := min(max((m.area.H-item.height)/2, 0), round(item.view.em*1.3))
		m.scroll = min(max(m.scroll, item.top+item.height+peek-m.area.H), item.top-peek)
	}
	m.scrollBy(0)
}

func (m *menu) scrollBy(distance float32) {
	m.scroll = round(min(max(m.scroll+distance, 0), m.height-m.area.H))
}

func (m *menu) rect(item *menuItem) layout.Rect {
	return layout.Rect{X: m.area.X, Y: m.area.Y + item.top - m.scroll, W: m.area.W, H: item.height}
}

// update follows the player, and returns the choice picked, if any.
func (m *menu) update(g *gestures, em float32) *dialogue.Choice {
	m.scrollBy(-g.drag - float32(g.notches)*2*em)
	switch {
	case g.pressed&Up != 0:
		m.move(-1)
	case g.pressed&Down != 0:
		m.move(1)
	case g.pressed&Confirm != 0 && m.selected >= 0:
		return m.items[m.position()].choice
	case (g.moved || g.tapped || g.notches != 0) && m.area.Contains(g.x, g.y):
		for i := range m.items {
			if item := &m.items[i]; item.choice.Available && m.rect(item).Contains(g.x, g.y) {
				m.selected = item.choice.Index
				if g.tapped {
					return item.choice
				}
			}
		}
	}
	return nil
}

// draw draws the choices, lower by at.y. left is the share of a time limit that remains.
func (m *menu) draw(c *canvas, frame *layout.Frame, l *look, scale, left float32, at pen) {
	area, em := m.area, frame.Em
	area.Y += at.y
	if m.height > area.H {
		bar := layout.Rect{X: area.Right() + round(em*0.15), W: max(round(em*0.2), 2), H: max(round(area.H*area.H/m.height), em)}
		bar.Y = area.Y + round((area.H-bar.H)*m.scroll/(m.height-area.H))
		if m.rightToLeft {
			bar = bar.MirroredIn(area)
		}
		c.rounded(disc, bar, bar.W, 0, l.accent, l.accent)
		c.clip(area)
	}
	for i := range m.items {
		r := m.rect(&m.items[i])
		r.Y += at.y
		if r.Bottom() > area.Y && r.Y < area.Bottom() {
			m.drawItem(c, &m.items[i], r, frame, l, scale, at)
		}
	}
	c.unclip()
	if m.group.Seconds > 0 {
		track := layout.Rect{X: area.X, Y: area.Bottom() + round(em*0.17), W: area.W, H: max(round(em*0.24), 2)}
		c.rounded(disc, track, track.H, 0, l.paper, l.paper)
		bar, color := track, l.accent.mix(hex(0xff5d52), min(max(1.5-3*left, 0), 1))
		bar.W *= left
		if m.rightToLeft {
			bar = bar.MirroredIn(track)
		}
		c.rounded(disc, bar, bar.H, 0, color, color)
	}
}

func (m *menu) drawItem(c *canvas, item *menuItem, r layout.Rect, frame *layout.Frame, l *look, scale float32, at pen) {
	em, selected := frame.Em, item.choice.Index == m.selected
	switch {
	case selected && l.SelectedChoice.isSet():
		c.frame(l.SelectedChoice, r, scale, white)
	case l.Choice.isSet():
		c.frame(l.Choice, r, scale, white)
	case selected:
		l.card(c, r, em, round(em*0.45), l.raised, l.accent)
		c.rounded(ring, r, round(em*0.45), round(em/11), l.accent, l.accent)
	default:
		l.card(c, r, em, round(em*0.45), l.paper, l.border.faded(0.7))
	}
	if selected {
		kind, x := arrowRight, r.X+round(frame.ChoicePadding.X*0.5)
		if m.rightToLeft {
			kind, x = arrowLeft, r.Right()-round(frame.ChoicePadding.X*0.5)
		}
		c.arrow(kind, x, round(r.Y+r.H/2), round(em*0.3), l.accent)
	}
	if !item.choice.Available {
		at.ink = at.ink.faded(0.42)
	}
	at.x, at.y = r.X+frame.ChoicePadding.X, r.Y+frame.ChoicePadding.Y
	if item.view.RightToLeft {
		// The text was laid out against the right edge of the widest possible choice.
		at.x -= frame.Choices.W - r.W
	}
	item.view.drawAll(c, at)
}
