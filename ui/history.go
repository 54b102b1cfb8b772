package ui

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// Entry is a line or a picked choice in the history.
type Entry struct {
	// Speaker is the name that was shown. Text has no markup, and includes what was appended.
	Speaker, Text string
	IsChoice      bool
}

// history keeps the latest lines and picks, and shows them over the whole screen.
type history struct {
	records []record // oldest first
	limit   int
	// staged counts the newest parts that the box still shows. A reload or a new language rewords only those.
	staged int
	open   bool
	fader  fader
	// scroll is how far back from the newest the player has gone.
	scroll float32
	// laid counts the newest records that have views, which are height tall together.
	laid        int
	height      float32
	panel, area layout.Rect
}

type record struct {
	// parts holds a line and those appended to it, which text joins.
	parts      []part
	speaker    string
	name, text *layout.Text
	isChoice   bool

	nameView, view *paragraph
}

type part struct {
	// place tells which stop of the script this was, in a way that outlasts a change of language.
	place  place
	text   *layout.Text
	spaced bool
}

func (r *record) join() {
	r.text = r.parts[0].text
	for _, more := range r.parts[1:] {
		r.text = r.text.Append(more.text, more.spaced)
	}
}

type place struct {
	file, node string
	line       int
}

func placeOf(origin dialogue.Origin) (p place) {
	p.file, p.node, p.line = origin.Position()
	return p
}

const defaultHistoryLimit = 200

func (h *history) last() *record {
	if len(h.records) == 0 {
		return nil
	}
	return &h.records[len(h.records)-1]
}

func (h *history) add(r record) {
	if h.limit < 0 {
		return
	}
	if len(h.records) == h.limit {
		h.records = slices.Delete(h.records, 0, 1)
	}
	h.records = append(h.records, r)
}

// addLine records a line. One that is shown again takes the place of its earlier record.
func (h *history) addLine(line *dialogue.Line, name, text *layout.Text, cause dialogue.Cause, inPlace bool) {
	h.forgetLayout()
	next := part{placeOf(line.Origin), text, line.Spaced}
	if cause == dialogue.Rewound {
		h.rewind(next.place)
	}
	if !line.Append {
		h.staged = 1
	} else if !inPlace {
		h.staged++
	}
	last := h.last()
	switch {
	case last == nil:
	case inPlace && !last.isChoice:
		last.speaker, last.name, last.parts[len(last.parts)-1] = line.Speaker, name, next
		last.join()
		return
	case line.Append && !last.isChoice && last.speaker == line.Speaker && len(last.parts) < mostOnStage &&
		len(last.text.Shown)+len(last.text.Markers) < longestStage:
		last.parts, last.text = append(last.parts, next), last.text.Append(text, line.Spaced)
		return
	case last.text.Shown == "":
		h.staged = min(h.staged, 1)
		h.keep(len(h.records) - 1)
	}
	h.add(record{parts: []part{next}, speaker: line.Speaker, name: name, text: text})
}

// restage takes the lines that the box shows again. After a load they begin the
// history; after a reload or a change of language they replace their older wording.
func (h *history) restage(lines []dialogue.Line, cause dialogue.Cause, l *look) {
	switch {
	case cause == dialogue.Loaded:
		for i := range lines {
			h.addLine(&lines[i], l.metrics.Name(lines[i].Speech), l.metrics.Text(lines[i].Speech), cause, false)
		}
	case !isRewording(cause):
		h.staged = len(lines)
	case h.staged == len(lines):
		h.forgetLayout()
		for i := len(h.records) - 1; i >= 0 && len(lines) > 0; i-- {
			r := &h.records[i]
			for k := len(r.parts) - 1; k >= 0 && len(lines) > 0 && !r.isChoice; k-- {
				line := lines[len(lines)-1]
				r.speaker, r.name = line.Speaker, l.metrics.Name(line.Speech)
				r.parts[k], lines = part{placeOf(line.Origin), l.metrics.Text(line.Speech), line.Spaced}, lines[:len(lines)-1]
			}
			r.join()
		}
	}
}

func (h *history) addChoice(choice *dialogue.Choice, l *look) {
	h.forgetLayout()
	text := l.metrics.Text(choice.Speech)
	h.add(record{parts: []part{{place: placeOf(choice.Origin), text: text}}, name: &layout.Text{}, text: text, isChoice: true})
}

// rewind forgets the latest stop written at one of these places, and all that follow.
func (h *history) rewind(places ...place) {
	for i := len(h.records) - 1; i >= 0; i-- {
		for k, held := range slices.Backward(h.records[i].parts) {
			if !slices.Contains(places, held.place) {
				continue
			}
			h.keep(i + min(k, 1))
			if k > 0 {
				h.last().parts = h.last().parts[:k]
				h.last().join()
			}
			return
		}
	}
}

// keep forgets all but the oldest n records.
func (h *history) keep(n int) {
	h.forgetLayout()
	h.records = slices.Delete(h.records, n, len(h.records))
}

func (h *history) forgetLayout() {
	for i := len(h.records) - h.laid; i < len(h.records); i++ {
		h.records[i].nameView, h.records[i].view = nil, nil
	}
	h.laid, h.height = 0, 0
}

func (h *history) setOpen(open bool) {
	h.open = open && h.limit > 0
	if h.open {
		h.scroll = 0
	}
}

// update scrolls, and closes on History, Confirm or a tap.
func (h *history) update(g *gestures, em float32) {
	if g.pressed&(History|Confirm) != 0 || g.tapped {
		h.setOpen(false)
		return
	}
	steps := float32(g.notches)
	if g.pressed&Up != 0 {
		steps++
	}
	if g.pressed&Down != 0 {
		steps--
	}
	h.scroll = max(h.scroll+g.drag+round(steps*3*em), 0)
}

// lay lays out only as far back as the player has scrolled.
func (h *history) lay(frame *layout.Frame, screen layout.Rect, l *look) {
	em := frame.Em
	h.panel = screen.Inset(max(round((screen.W-40*em)/2), round(em*0.6)), round(em*0.6))
	h.area = h.panel.Inset(round(em*1.4), round(em*1.1))
	params, nameParams := frame.Line, frame.Name
	params.Width, params.Height, nameParams.Width = h.area.W, 0, h.area.W
	for ; h.laid < len(h.records) && h.height <= h.scroll+h.area.H; h.laid++ {
		r, params := &h.records[len(h.records)-1-h.laid], params
		if r.isChoice {
			params.Width = max(params.Width-em, 1)
		}
		r.nameView, r.view = newParagraph(r.name, nameParams, l, l.ink), newParagraph(r.text, params, l, l.ink)
		h.height += r.height()
	}
	h.scroll = min(h.scroll, max(h.height-h.area.H, 0))
}

func (r *record) height() float32 {
	return r.nameView.Pages[0].Height + r.view.Pages[0].Height + round(r.view.em*0.5)
}

func (h *history) draw(c *canvas, em float32, screen layout.Rect, l *look, scale float32) {
	c.fill(screen, black.faded(0.45))
	l.panel(c, h.panel, em, scale)
	middle := round(h.panel.X + h.panel.W/2)
	if h.height > h.scroll+h.area.H || h.laid < len(h.records) {
		c.arrow(arrowUp, middle, h.panel.Y+round(em*0.65), round(em*0.33), l.accent)
	}
	if h.scroll > 0 {
		c.arrow(arrowDown, middle, h.panel.Bottom()-round(em*0.65), round(em*0.33), l.accent)
	}
	c.clip(h.area)
	y := h.area.Y + min(h.height, h.area.H) + h.scroll
	for i := len(h.records) - 1; i >= len(h.records)-h.laid && y > h.area.Y; i-- {
		r := &h.records[i]
		y -= r.height()
		if y < h.area.Bottom() {
			r.draw(c, h.area, y, l)
		}
	}
	c.unclip()
}

func (r *record) draw(c *canvas, area layout.Rect, y float32, l *look) {
	name, em := l.speakerColor(r.speaker), r.view.em
	if name.isLight() == l.paper.isLight() {
		name = name.mix(l.ink, 0.6)
	}
	r.nameView.drawAll(c, pen{x: area.X, y: y, ink: name, still: true})
	at := pen{x: area.X, y: y + r.nameView.Pages[0].Height, ink: l.ink, still: true}
	if r.isChoice && len(r.view.Rows) > 0 {
		kind, x := arrowLeft, area.Right()-round(em*0.25)
		if !r.view.RightToLeft {
			kind, x, at.x = arrowRight, area.X+round(em*0.25), at.x+em
		}
		c.arrow(kind, x, at.y+round(r.view.Rows[0].Height/2), round(em*0.3), l.accent)
		at.ink = l.accent
	}
	r.view.drawAll(c, at)
}
