package dialogue

import (
	"iter"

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

// Origin tells where a line, a choice or a command was written. Origins compare with ==.
type Origin program.Origin

// Position returns the script's path, the node's name and the line, from 1.
func (o Origin) Position() (file, node string, line int) { return program.Origin(o).Position() }

// Language returns the BCP 47 tag of the language that the text is written in.
func (o Origin) Language() string { return program.Origin(o).Language() }

// ID returns the id of a line or a choice, which names its translation, its
// recording and its read mark. It is the same in every language. A command has none.
//
// A project's ids are worked out on first use, which in a long story takes
// longer than a frame. To avoid the wait, ask [Origin.IDReady] first.
func (o Origin) ID() string { return program.Origin(o).ID() }

// IDReady reports whether [Origin.ID] would answer at once. If not, the ids are
// being worked out in the background.
func (o Origin) IDReady() bool { return program.IDReady(program.Origin(o)) }
