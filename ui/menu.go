package ui

import (
	"math/rand/v2"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// menu is a group of choices on screen. It scrolls by whole choices, so none is ever cut through.
type menu struct {
	group dialogue.Group
	// order lists the group's choices as they are shown.
	order []int
	items []menuItem
	// selected is the Index of a choice, which outlasts a new layout, or -1.
	selected int
	// area shows the items from first up to end. All of them are height tall together.
	area       layout.Rect
	first, end int
	height     float32
	// dragged is the scrolling that has not yet come to a whole choice.
	dragged     float32
	rightToLeft bool
	// appeared is false while the question is still being typed.
	appeared bool
	// age is the seconds for which the player has had the choices in view.
	age float64
	// finger is the height that a choice needs on a touch screen. It is fixed
	// as they open, so that they do not move under the first touch.
	finger float32
}

type menuItem struct {
	choice      *dialogue.Choice
	view        *paragraph
	top, height float32
}

func (item *menuItem) bottom() float32 { return item.top + item.height }

// change puts a group in place of its earlier form, and keeps the selection. If more than the words
// have changed, something else may now be under the player's finger, so presses are ignored again.
func (m *menu) change(group dialogue.Group, random *rand.Rand) {
	before := m.group.Choices
	if !slices.EqualFunc(before, group.Choices, func(a, b dialogue.Choice) bool { return a.Available == b.Available && a.Hidden == b.Hidden }) {
		m.age = 0
	}
	if len(group.Choices) == len(before) {
		m.group = group
		m.items = nil
		return
	}
	was := slices.IndexFunc(before, func(c dialogue.Choice) bool { return c.Index == m.selected })
	m.selected = -1
	for _, choice := range group.Choices {
		if was >= 0 && choice.Text == before[was].Text {
			m.selected = choice.Index
		}
	}
	m.setGroup(group, random)
}

func (m *menu) setGroup(group dialogue.Group, random *rand.Rand) {
	m.group = group
	m.items = nil
	m.order = make([]int, len(group.Choices))
	for i := range m.order {
		m.order[i] = i
	}
	if group.Shuffle {
		random.Shuffle(len(m.order), func(i, j int) { m.order[i], m.order[j] = m.order[j], m.order[i] })
	}
}

// lay lays out the choices, and sizes their area to at most room high. The caller then places it.
func (m *menu) lay(frame *layout.Frame, l *look, hideUnavailable bool, room float32) {
	params, padding := frame.Choice, frame.ChoicePadding
	params.Height = 0
	m.items = make([]menuItem, 0, len(m.order))
	m.rightToLeft = false
	width, gap := min(3*frame.Em, params.Width), float32(0)
	if frame.ChoiceStyle == ChoiceCards {
		width, gap = min(9*frame.Em, params.Width), round(frame.Em*0.22)
	}
	for _, i := range m.order {
		choice := &m.group.Choices[i]
		if choice.Hidden || hideUnavailable && !choice.Available {
			continue
		}
		view := newParagraph(l.metrics.Text(choice.Speech), params, l, l.ink)
		m.items = append(m.items, menuItem{choice: choice, view: view, height: max(view.Pages[0].Height, frame.Row()) + 2*padding.Y})
		width = max(width, view.Width)
		m.rightToLeft = m.rightToLeft || view.RightToLeft
	}
	m.stack(0, gap)
	m.enlargeForFinger(room, gap)
	m.area = layout.Rect{W: min(floor(width)+1, params.Width) + 2*padding.X, H: m.tallestView(room)}
	if at := m.position(); at < 0 || !m.items[at].choice.Available {
		m.selected = -1
		m.move(1)
	}
	m.reveal()
}

// stack puts the items one under another, each at least so high.
func (m *menu) stack(least, gap float32) {
	var top float32
	m.height = 0
	for i := range m.items {
		item := &m.items[i]
		item.top, item.height = top, max(item.height, least)
		m.height = item.bottom()
		top = item.bottom() + gap
	}
}

// enlargeForFinger makes the items as high as a finger needs, but never makes a list scroll that would not.
func (m *menu) enlargeForFinger(room, gap float32) {
	least := m.finger
	for m.height <= room && least > 0 {
		growth := float32(0)
		for _, item := range m.items {
			growth += max(least-item.height, 0)
		}
		if m.height+growth <= room {
			break
		}
		least--
	}
	m.stack(least, gap)
}

// endFrom returns the end of the items that fit in a height from one on. That one shows even if it is too tall.
func (m *menu) endFrom(first int, height float32) int {
	end := min(first+1, len(m.items))
	for end < len(m.items) && m.items[end].bottom()-m.items[first].top <= height {
		end++
	}
	return end
}

// tallestView returns the most height that whole items take in some room, however far they are scrolled.
func (m *menu) tallestView(room float32) (tallest float32) {
	for first := range m.items {
		tallest = max(tallest, m.items[m.endFrom(first, room)-1].bottom()-m.items[first].top)
	}
	return tallest
}

// align places the area across a span of the screen.
func (m *menu) align(span layout.Rect, align ChoiceAlign) {
	share := float32(align-ChoicesAtStart) / 2
	if m.rightToLeft {
		share = 1 - share
	}
	m.area.X = span.X + round((span.W-m.area.W)*share)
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

// reveal scrolls to the selected choice and, if there is room, to its neighbours, so that the player knows of them.
func (m *menu) reveal() {
	m.scrollTo(m.first)
	at := m.position()
	if at < 0 {
		return
	}
	for _, wanted := range [...]int{max(at-1, 0), min(at+1, len(m.items)-1), at} {
		m.scrollTo(min(m.first, wanted))
		for m.end <= wanted {
			m.scrollTo(m.first + 1)
		}
	}
}

// scrollTo makes an item the first shown, as nearly as leaves no room empty.
func (m *menu) scrollTo(first int) {
	first = max(min(first, len(m.items)-1), 0)
	for first > 0 && m.height-m.items[first-1].top <= m.area.H {
		first--
	}
	m.first, m.end = first, m.endFrom(first, m.area.H)
}

// scrollBy follows a drag or the wheel. The selection comes along, so that Confirm never picks what is out of view.
func (m *menu) scrollBy(distance float32) {
	if distance == 0 || len(m.items) == 0 {
		return
	}
	m.dragged += distance
	step := m.height / float32(len(m.items))
	steps := int(m.dragged / step)
	m.dragged -= float32(steps) * step
	m.scrollTo(m.first + steps)
	shown := m.items[m.first:m.end]
	available := slices.IndexFunc(shown, func(item menuItem) bool { return item.choice.Available })
	if available >= 0 && !m.shows(m.position()) {
		m.selected = shown[available].choice.Index
	}
}

func (m *menu) shows(item int) bool { return m.first <= item && item < m.end }

// rect returns an item's place on the screen, which is empty while it is scrolled out of view.
func (m *menu) rect(index int) layout.Rect {
	if !m.shows(index) {
		return layout.Rect{}
	}
	item := &m.items[index]
	return layout.Rect{X: m.area.X, Y: m.area.Y + item.top - m.items[m.first].top, W: m.area.W, H: item.height}
}

// update follows the player, and returns the choice picked, if any.
func (m *menu) update(g *gestures) *dialogue.Choice {
	m.scrollBy(-g.scroll)
	switch {
	case g.pressed&Up != 0:
		m.move(-1)
	case g.pressed&Down != 0:
		m.move(1)
	case g.pressed&Confirm != 0 && m.shows(m.position()):
		return m.items[m.position()].choice
	case g.moved || g.tapped || g.scroll != 0:
		for i := m.first; i < m.end; i++ {
			if choice := m.items[i].choice; choice.Available && m.rect(i).Contains(g.x, g.y) {
				m.selected = choice.Index
				if g.tapped {
					return choice
				}
			}
		}
	}
	return nil
}
