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

// Rich is a text with escapes, inserted values or markup.
type Rich struct {
	Parts []Part
	// Markup is in opening order.
	Markup []Markup
	// Numbered says that the source spells the nth expression [$_n], as [Compose] does.
	Numbered bool
}

// Part is an inserted expression or, if Expr is nil, a run of plain text.
type Part struct {
	Plain string
	Expr  Expr
}

// Markup covers the parts From up to, but not including, To.
type Markup struct {
	Span
	Name, Value string
	Attrs       []value.Tag
	From, To    int
}
