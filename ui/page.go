package ui

import (
	"slices"

	"github.com/ebreplique/replique/ui/layout"
)

// pageMode is what [Box.SetPageMode] sets. It follows the story through loads and rewinds.
type pageMode struct {
	On bool `json:"on"`
	// Turned counts the pages begun, so that the history knows which lines share one.
	Turned int `json:"turned"`
}

// number returns the number of the page that new lines go on, or 0 if they go in the box.
func (m pageMode) number() int {
	if !m.On {
		return 0
	}
	return max(m.Turned, 1)
}

// SetPageMode switches between the box and a page, on which lines pile up over the whole
// screen. It holds from the next line, which starts a fresh page. To let scripts switch:
//
//	talk.Command("page_mode", box.SetPageMode, ebreplique.Reversible)
func (b *Box) SetPageMode(on bool) { b.mode = pageMode{on, b.mode.Turned + 1} }

// PageMode reports whether new lines go on a page.
func (b *Box) PageMode() bool { return b.mode.On }

// Page returns the lines and picks above the current line on a page, oldest first.
func (b *Box) Page() (entries []Entry) {
	b.lay()
	if !b.showsPanel() {
		return nil
	}
	for _, laid := range slices.Backward(b.above) {
		entries = append(entries, laid.entry(b.look))
	}
	return entries
}

// currentRecord returns the record of the line being shown, or nil.
func (b *Box) currentRecord() *record {
	if len(b.parts) == 0 {
		return nil
	}
	return b.parts[len(b.parts)-1].record
}

// layAbove lays out what came before the current line on its page, the newest
// first, as far as fits in some room. It reports whether all of it did.
func (b *Box) layAbove(room float32) (height float32, allFit bool) {
	earlier, current := b.history.records, b.currentRecord()
	if at := slices.Index(earlier, current); at >= 0 {
		earlier = earlier[:at]
	}
	if b.startsPage || current != nil && current.top {
		return 0, true
	}
	for _, r := range slices.Backward(earlier) {
		if r.page != b.page {
			break
		}
		laid := layRecord(r, &b.frame, b.frame.Text.W, b.look)
		if height+laid.height() > room {
			return height, false
		}
		b.above = append(b.above, laid)
		height += laid.height()
		if r.top {
			break
		}
	}
	return height, true
}

// layPage moves the current line down under the earlier ones. A new line that
// does not fit there wipes the page. Choices only push the oldest lines off it.
func (b *Box) layPage(below float32) {
	f := &b.frame
	name := b.name.Pages[0].Height
	height, allFit := b.layAbove(f.Text.H - name - b.stage.height() - below)
	if current := b.currentRecord(); !allFit && b.mayWipePage && current != nil {
		current.top = true
		b.above, height = nil, 0
	}
	b.mayWipePage = false
	b.column = layout.Rect{X: f.Text.X, Y: f.Text.Y + height, W: f.Text.W}
	f.Text.X += indent(f.Em, name > 0, b.rightToLeft)
	f.Text.Y += height + name
}

// drawPage draws the earlier lines, fainter, and the name over the current one.
func (b *Box) drawPage(c *canvas, at pen) {
	column := b.column
	column.Y += at.y
	b.name.drawAll(c, pen{x: column.X, y: column.Y, ink: b.look.nameInk(b.stage.line.Speaker)})
	at.ink = b.look.dim(at.ink, 0.68)
	for i := range b.above {
		column.Y -= b.above[i].height()
		b.above[i].draw(c, column, b.look, at)
	}
}
