package dialogue

import (
	"iter"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Speech is what a line or a choice says, and who says it.
type Speech struct {
	// Speaker is the name in the script, the same in every language, and
	// SpeakerName the one to show. Both are empty for narration.
	Speaker, SpeakerName string
	// Text is final: its values are inserted, its tags and markup removed.
	Text   string
	Tags   Tags
	Markup Markup
	Origin
}

// Pieces cuts the text into runs that each have one set of markups, and markers.
func (s Speech) Pieces() iter.Seq[Piece] { return s.Markup.Pieces(s.Text) }

// Origin tells where something was written: Position gives its file, node and
// line, Language the language of its text, and ID the id of a line or a choice.
type Origin = program.Origin

// Tags is a read-only list of names with optional values, in written order,
// with Get, Has, Len and All.
type Tags = value.Tags

// Markup is a read-only list of spans in opening order, with Get, Len, All and Pieces.
type Markup = value.Markup

// Span is one markup: its Name, Value and Attrs, and the bytes Start to End
// that it covers. A marker's range is empty.
type Span = value.Span

// Piece is a run of Text from the byte Start, with the Markup that covers it,
// outermost first. If IsMarker, it has no text and Markup holds the marker alone.
type Piece = value.Piece
