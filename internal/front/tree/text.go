package tree

import "github.com/ebreplique/replique/internal/base/value"

// Speech is what a line or a choice says, and who says it.
type Speech struct {
	// Speaker is the speaker's name, unless ComputedSpeaker gives it.
	Speaker         string
	SpeakerSpan     Span
	ComputedSpeaker *Rich
	Text            Text
	Tags            []Tag
	// Pin, if set, gives the line its id. Otherwise a tag `id` may.
	Pin *Pin
	// Note is what the writer tells translators and actors. It may have several lines.
	Note string
}

// Pin is an id that a script gives a line.
type Pin struct {
	Span
	ID string
	// Borrowed says that it belongs to another line, which reads the same.
	Borrowed bool
}

// Pinned returns the id that the script gives the speech. Its ID is "" if there is none.
func (s *Speech) Pinned() Pin {
	if s.Pin != nil {
		return *s.Pin
	}
	for _, tag := range s.Tags {
		if tag.Name == "id" && tag.Value != "" {
			return Pin{Span: tag.Span, ID: tag.Value}
		}
	}
	return Pin{}
}

// Tag is a tag of a line or a choice.
type Tag struct {
	Span
	value.Tag
}

// Text is the words of a line or a choice.
type Text struct {
	// Source is the text in .rep form, without speaker and tags: what a
	// translator is given.
	Source string
	// Rich is nil where Source is exactly what the player reads.
	Rich *Rich
}

// Rich is a text with escapes, inserted values, conditions or markup.
type Rich struct {
	Parts []Part
	// Markup is in opening order.
	Markup []Markup
	// Numbered says that the source spells the nth expression [$_n], as [Compose] does.
	Numbered bool
}

// Part is a fork, an inserted expression or, with neither, a run of plain text.
type Part struct {
	Plain string
	// Expr is the condition of a [ForkIf] or a [ForkElif], and else the value to insert.
	Expr Expr
	Fork Fork
	// Silent keeps the value for translations and markup, and prints nothing.
	// In a text that has such a part, {$_n} in a markup's values stands for the nth insert.
	Silent bool
}

// Fork marks where a branch of a text starts or ends. Branches nest, but the
// parts stay one list, in written order. `a[if $x]b[else]c[/if]` is
//
//	"a", ForkIf $x, "b", ForkElse, "c", ForkEnd
type Fork uint8

// The forks.
const (
	NoFork Fork = iota
	ForkIf
	ForkElif
	ForkElse
	ForkEnd
)

// Markup covers the parts From up to, but not including, To. It opens just before
// the part From, and so shows only with the branch that is open there.
type Markup struct {
	Span
	Name, Value string
	Attrs       []value.Tag
	From, To    int
}
