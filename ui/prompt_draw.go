package ui

import (
	"math"

	"github.com/ebreplique/replique/ui/layout"
)

// promptView is a prompt's layout: a panel with the question, the field, and the keys.
type promptView struct {
	laidFor             promptArrangement
	panel, field, caret layout.Rect
	question, answer    *paragraph
	letters             []*paragraph
}

// promptArrangement is all that a prompt's layout depends on.
type promptArrangement struct {
	view            layout.View
	look            *look
	stageText       *layout.Text
	text, composing string
	page            int
}

func (b *Box) layPrompt() {
	p, v := b.prompt, &b.prompt.view
	now := promptArrangement{b.laidFor.View, b.look, b.stage.text, p.text, p.typing.composing, p.keys.page}
	if now == v.laidFor {
		return
	}
	v.laidFor = now
	f, finger := &b.emptyFrame, b.gestures.fingerSize(b.screen)
	pad, gap, fieldHeight := round(f.Em*0.7), round(f.Em*0.4), f.Row()+2*round(f.Em*0.25)
	keyWidth := max(min(max(round(f.Em*2.2), finger), floor((f.Safe.W-2*pad)/keyColumns)), 1)

	params := f.Line
	params.Width, params.Height = keyWidth*keyColumns, max(round(f.Safe.H/4), f.Row())
	question := b.promptQuestion()
	v.question = newParagraph(question, params, b.look, b.look.ink)
	above := pad + v.lastPage().Height + gap + fieldHeight + gap
	keyHeight := max(min(max(round(f.Em*1.7), finger), floor((f.Safe.H-above-pad)/float32(p.keys.rows))), 1)

	keys := layout.Rect{W: keyWidth * keyColumns, H: keyHeight * float32(p.keys.rows)}
	v.panel = layout.Rect{W: keys.W + 2*pad, H: above + keys.H + pad}
	v.panel.X, v.panel.Y = f.Safe.X+round((f.Safe.W-v.panel.W)/2), f.Safe.Y+round((f.Safe.H-v.panel.H)/2)
	keys.X, keys.Y = v.panel.X+pad, v.panel.Y+above
	p.keys.area = keys
	v.field = layout.Rect{X: keys.X, Y: keys.Y - gap - fieldHeight, W: keys.W, H: fieldHeight}

	params.Width, params.Height = max(v.field.W-2*gap, 1), f.Row()
	v.layAnswer(p, params, gap, b.look)
	v.letters = v.letters[:0]
	params.Width = 0
	for _, letter := range p.keys.pages[p.keys.page] {
		v.letters = append(v.letters, newParagraph(layout.PlainText(string(letter), b.feed.talk.Language()), params, b.look, b.look.ink))
	}
}

// lastPage is what shows of the question. If that has more, they were read in the box.
func (v *promptView) lastPage() layout.Page { return v.question.Pages[len(v.question.Pages)-1] }

// layAnswer lays out the text, with what the IME holds underlined. Of one too long for the field, the end shows.
func (v *promptView) layAnswer(p *prompt, params layout.Params, inset float32, l *look) {
	composing := layout.PlainText(p.typing.composing, "")
	composing.Runs[0].Underline = true
	// An empty language takes the direction from the letters typed. The last space keeps one that was typed from hanging.
	const keepsSpace = "\u2060"
	text := layout.PlainText(p.text, "").Append(composing, false).Append(layout.PlainText(keepsSpace, ""), false)
	v.answer = newParagraph(text, params, l, l.ink)
	row := v.answer.Rows[len(v.answer.Rows)-1]
	v.caret = layout.Rect{X: v.field.X + inset + round(row.X+row.Width), Y: v.field.Y + round((v.field.H-params.Size)/2), W: stroke(params.Size), H: params.Size}
	if v.answer.RightToLeft {
		v.caret.X = v.field.X + inset + round(row.X) - 2*v.caret.W
	}
}

func (p *prompt) draw(c *canvas, l *look, at pen) {
	v, em := &p.view, p.view.answer.em
	l.panel(c, v.panel, em)
	at.x, at.y = v.field.X, v.panel.Y+v.field.X-v.panel.X
	v.question.draw(c, v.lastPage().First, v.lastPage().End, at)

	l.button(c, v.field, em, buttonOff)
	answer := v.answer.Pages[len(v.answer.Pages)-1]
	at.x, at.y = v.field.X+round(em*0.4), v.field.Y+floor((v.field.H-answer.Height)/2)
	v.answer.draw(c, answer.First, answer.End, at)
	if _, phase := math.Modf(at.time); at.still || phase < 0.6 {
		c.fill(v.caret, l.accent)
	}
	for row := range p.keys.rows {
		for column := 0; column < keyColumns; {
			first, end := p.keys.span(row, column)
			p.drawKey(c, row, first, row == p.keys.row && first <= p.keys.column && p.keys.column < end, l)
			column = end
		}
	}
}

func (p *prompt) drawKey(c *canvas, row, column int, selected bool, l *look) {
	key, em := p.keys.at(row, column), p.view.answer.em
	r := p.keys.rect(row, column).Inset(floor(em/13), floor(em/13))
	state := buttonOff
	switch {
	case selected:
		state = buttonActive
	case key.action == Confirm && p.text == "":
		state = buttonDisabled
	}
	if key.action != 0 {
		l.actionButton(c, key.action, r, em, state)
		return
	}
	ink := l.ink
	if selected {
		ink = l.button(c, r, em, state)
	}
	if key.letter != 0 {
		letter := p.view.letters[row*keyColumns+column]
		letter.drawAll(c, pen{x: r.X + (r.W-letter.Width)/2, y: r.Y + floor((r.H-letter.Pages[0].Height)/2), ink: ink})
	}
}
