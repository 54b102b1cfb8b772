package markdown

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// composer gathers pieces into texts. A style that is open at the end of one
// text goes on in the next.
type composer struct {
	// run is the plain text that is not a part yet.
	run    []string
	parts  []tree.Part
	markup []tree.Markup
	// open indexes the markup that has not ended.
	open []int
	// hasWords says that the text is more than a space.
	hasWords bool
	left     allowance
}

// text returns the words of pieces as one text, without their commands.
func (c *composer) text(pieces []piece) tree.Text {
	for i := range pieces {
		c.add(&pieces[i])
	}
	return c.take()
}

func (c *composer) add(p *piece) {
	switch p.kind {
	case pieceText, pieceSpace:
		c.run, c.hasWords = append(c.run, p.text), c.hasWords || p.kind == pieceText
	case pieceQuery:
		c.endRun()
		c.parts, c.hasWords = append(c.parts, tree.Part{Expr: p.atom.query(value.WantAny)}), true
	case pieceOpen:
		c.begin(tree.Markup{Span: p.atom.Span, Name: p.atom.style, Value: p.atom.text, Attrs: p.attrs})
		c.hasWords = c.hasWords || p.atom.style == styleImage
	case pieceClose:
		c.end()
	}
}

func (c *composer) endRun() {
	if len(c.run) > 0 {
		c.parts, c.run = append(c.parts, tree.Part{Plain: strings.Join(c.run, "")}), c.run[:0]
	}
}

func (c *composer) begin(m tree.Markup) {
	c.left.spend(m.Span, m.Name, m.Value)
	for _, attr := range m.Attrs {
		c.left.spend(m.Span, attr.Name, attr.Value)
	}
	c.endRun()
	m.From = len(c.parts)
	c.open, c.markup = append(c.open, len(c.markup)), append(c.markup, m)
}

func (c *composer) end() {
	c.endRun()
	last := c.open[len(c.open)-1]
	m := &c.markup[last]
	m.To, c.open = len(c.parts), c.open[:len(c.open)-1]
	if m.From == m.To && m.Name != styleLink && m.Name != styleImage && last == len(c.markup)-1 {
		c.markup = c.markup[:last] // a style over nothing
	}
}

// take returns the text so far, and starts the next.
func (c *composer) take() tree.Text {
	var unfinished []tree.Markup
	for len(c.open) > 0 {
		unfinished = append(unfinished, c.markup[c.open[len(c.open)-1]])
		c.end()
	}
	c.endRun()
	text := tree.Compose(c.parts, c.markup)
	c.parts, c.markup, c.hasWords = c.parts[:0], nil, false
	if text.Rich != nil {
		c.parts = nil // the text keeps them
	}
	for _, m := range slices.Backward(unfinished) {
		c.begin(m)
	}
	return text
}
