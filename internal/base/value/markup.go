package value

import (
	"iter"
	"slices"

	"github.com/ebreplique/replique/internal/base/block"
)

// Span is one markup over the bytes Start to End of a text. A marker, such as
// <pause=1/>, has an empty range.
type Span struct {
	Name, Value string
	Attrs       Tags
	Start, End  int
}

// Markup is a read-only list of spans in opening order.
type Markup struct{ list list[Span] }

// NewMarkup returns a view that takes ownership of spans.
func NewMarkup(spans []Span) Markup { return Markup{listOf(spans)} }

// Markups makes markups in blocks.
type Markups struct {
	spans block.Of[Span]
	lists block.Of[[]Span]
}

// Place returns the markup of a text whose parts start at these offsets, from
// marks whose Start and End count parts. The last offset is where the text ends.
func (m *Markups) Place(marks []Span, offsets []int) Markup {
	if len(marks) == 0 {
		return Markup{}
	}
	spans := m.lists.Next()
	*spans = m.spans.Cut(len(marks))
	for i, mark := range marks {
		mark.Start, mark.End = offsets[mark.Start]-offsets[0], offsets[mark.End]-offsets[0]
		(*spans)[i] = mark
	}
	return Markup{list[Span]{spans}}
}

// Len returns the number of spans.
func (m Markup) Len() int { return len(m.list.slice()) }

// All yields the spans in opening order, so an outer one before those inside it.
func (m Markup) All() iter.Seq[Span] { return slices.Values(m.list.slice()) }

// Get returns the last span with this name, and whether there is one. In a
// [Piece], that is the innermost.
func (m Markup) Get(name string) (Span, bool) {
	for _, span := range slices.Backward(m.list.slice()) {
		if span.Name == name {
			return span, true
		}
	}
	return Span{}, false
}

// Piece is a run of text under one set of markups, or a marker.
type Piece struct {
	// Text is the run, which begins at the byte Start. It is empty for a marker.
	Text  string
	Start int
	// Markup holds the spans that cover a run, outermost first, or the marker alone.
	Markup Markup
}

// IsMarker reports whether the piece marks a position and holds no text.
func (p Piece) IsMarker() bool { return p.Text == "" }

// Pieces cuts text at every boundary of a span. A marker comes before the run
// that starts where it stands.
func (m Markup) Pieces(text string) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		var open []Span
		waiting := m.list.slice()
		for at := 0; ; {
			for ; len(waiting) > 0 && min(waiting[0].Start, len(text)) <= at; waiting = waiting[1:] {
				if waiting[0].End > waiting[0].Start {
					open = append(open, waiting[0])
				} else if !yield(Piece{Start: at, Markup: NewMarkup(waiting[:1])}) {
					return
				}
			}
			if at == len(text) {
				return
			}
			open = slices.DeleteFunc(open, func(s Span) bool { return s.End <= at })
			end := len(text)
			if len(waiting) > 0 {
				end = min(end, waiting[0].Start)
			}
			for _, span := range open {
				end = min(end, span.End)
			}
			if !yield(Piece{text[at:end], at, NewMarkup(slices.Clone(open))}) {
				return
			}
			at = end
		}
	}
}
