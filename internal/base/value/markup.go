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
type Markup struct {
	list slim[Span]
	// inserted is kept apart from the list, which holds only what the writer wrote.
	inserted slim[Span]
}

// NewMarkup returns a view that takes ownership of spans.
func NewMarkup(spans []Span) Markup { return Markup{list: slimOf(spans)} }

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
	return Markup{list: slim[Span]{spans}}
}

// WithInserted returns the markup with the ranges of its text that are inserted values. It takes ownership of them.
func (m Markup) WithInserted(ranges []Span) Markup { return Markup{m.list, slimOf(ranges)} }

// Inserted returns the ranges given to [Markup.WithInserted], which the caller must not change.
func (m Markup) Inserted() []Span { return m.inserted.slice() }

// Len returns the number of spans.
func (m Markup) Len() int { return len(m.list.slice()) }

// All yields the spans in opening order, so an outer one before those inside it.
func (m Markup) All() iter.Seq[Span] { return slices.Values(m.list.slice()) }

// Get returns the last span with this name, and whether there is one.
func (m Markup) Get(name string) (Span, bool) {
	for _, span := range slices.Backward(m.list.slice()) {
		if span.Name == name {
			return span, true
		}
	}
	return Span{}, false
}
