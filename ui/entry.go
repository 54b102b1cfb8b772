package ui

import "github.com/ebreplique/replique/ui/layout"

// laidRecord is a record laid out for the history's view or for a page. What someone says
// is indented under their name, and a pick behind a cursor, so narration stands apart from both.
type laidRecord struct {
	*record
	nameView, view *paragraph
}

// layRecord lays out a record in a column of some width.
func layRecord(r *record, frame *layout.Frame, width float32, l *look) laidRecord {
	params, nameParams := frame.Line, frame.Name
	params.Width, params.Height = max(width-frame.Em, 1), 0
	nameParams.Width = width
	name, text := r.texts(l)
	return laidRecord{r, newParagraph(name, nameParams, l, l.ink), newParagraph(text, params, l, l.ink)}
}

func recordGap(em float32) float32 { return round(em * 0.5) }

func (r *laidRecord) height() float32 {
	return r.nameView.Pages[0].Height + r.view.Pages[0].Height + recordGap(r.view.em)
}

// indent returns how far right of its column's edge a text goes, which was laid out one em narrower.
func indent(em float32, indented, rightToLeft bool) float32 {
	if indented == rightToLeft {
		return 0
	}
	return em
}

// draw draws the record at the top of a column, in the pen's ink.
func (r *laidRecord) draw(c *canvas, column layout.Rect, l *look, at pen) {
	em := r.view.em
	r.nameView.drawAll(c, pen{x: column.X, y: column.Y, ink: l.nameInk(r.speaker()), still: true})
	at.x = column.X + indent(em, r.isChoice || r.nameView.Width > 0, r.view.RightToLeft)
	at.y = column.Y + r.nameView.Pages[0].Height
	if r.isChoice && len(r.view.Rows) > 0 {
		spot := layout.Rect{X: column.X + round(em*0.35)}
		if r.view.RightToLeft {
			spot = spot.MirroredIn(column)
		}
		l.cursor(c, spot.X, at.y+r.view.Rows[0].Height/2, em, r.view.RightToLeft)
		at.ink = l.accent
	}
	r.view.drawAll(c, at)
}

// nameInk returns a speaker's colour, changed if need be to read well on the paper.
func (l *look) nameInk(speaker string) rgba {
	ink := l.speakerColor(speaker)
	if ink.isLight() == l.paper.isLight() {
		return ink.mix(l.ink, 0.6)
	}
	return ink
}
