package dialogue

import (
	"iter"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
)

// Tags is a read-only list of names with optional values, in written order,
// duplicates included: the tags of a line, or the attributes of a markup.
type Tags value.Tags

// Len returns the number of tags.
func (t Tags) Len() int { return value.Tags(t).Len() }

// Get returns the value of the first tag with this name, and whether there is one.
func (t Tags) Get(name string) (string, bool) { return value.Tags(t).Get(name) }

// Has reports whether a tag has this name.
func (t Tags) Has(name string) bool { return value.Tags(t).Has(name) }

// All yields each tag's name and value.
func (t Tags) All() iter.Seq2[string, string] { return value.Tags(t).All() }

// Span is one markup over the bytes Start to End of a text. In
// <color=red glow=2>, the Name is color, the Value is red, and Attrs holds glow.
// A marker, such as <pause=1/>, has an empty range.
type Span struct {
	Name, Value string
	Attrs       Tags
	Start, End  int
}

func spanOf(s value.Span) Span { return Span{s.Name, s.Value, Tags(s.Attrs), s.Start, s.End} }

// Markup is a read-only list of spans in opening order.
type Markup value.Markup

// Len returns the number of spans.
func (m Markup) Len() int { return value.Markup(m).Len() }

// All yields the spans in opening order, so an outer one before those inside it.
func (m Markup) All() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for span := range value.Markup(m).All() {
			if !yield(spanOf(span)) {
				return
			}
		}
	}
}

// Get returns the last span with this name, and whether there is one. In a
// [Piece], that is the innermost.
func (m Markup) Get(name string) (Span, bool) {
	span, ok := value.Markup(m).Get(name)
	return spanOf(span), ok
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

// Pieces cuts text at every boundary of a span, so "a <b>big</b> dog" gives
// "a ", "big" under b, and " dog". A marker comes before the run that starts
// where it stands.
func (m Markup) Pieces(text string) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		var open []value.Span
		waiting := slices.Collect(value.Markup(m).All())
		for at := 0; ; {
			for ; len(waiting) > 0 && min(waiting[0].Start, len(text)) <= at; waiting = waiting[1:] {
				if waiting[0].End > waiting[0].Start {
					open = append(open, waiting[0])
				} else if !yield(Piece{Start: at, Markup: Markup(value.NewMarkup(waiting[:1]))}) {
					return
				}
			}
			if at == len(text) {
				return
			}
			open = slices.DeleteFunc(open, func(s value.Span) bool { return s.End <= at })
			end := len(text)
			if len(waiting) > 0 {
				end = min(end, waiting[0].Start)
			}
			for _, span := range open {
				end = min(end, span.End)
			}
			if !yield(Piece{text[at:end], at, Markup(value.NewMarkup(slices.Clone(open)))}) {
				return
			}
			at = end
		}
	}
}

// Inserted yields the first byte and the end of each value inserted in a text that has Hebrew
// or Arabic letters, and nothing for any other. A box isolates those values, as HTML's <bdi> does,
// so that a name written the other way does not draw the numbers beside it along.
func (m Markup) Inserted() iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for _, span := range value.Markup(m).Inserted() {
			if !yield(span.Start, span.End) {
				return
			}
		}
	}
}
