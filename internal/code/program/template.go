package program

import "github.com/ebreplique/replique/internal/base/value"

// Template is the text of a choice, or of a line that is more than plain words.
type Template struct {
	// Source is the text as written, in [Program.Text]. With no Parts, it is what the player reads.
	Source Range
	// Parts has at most one entry if there are no inserts.
	Parts   Range
	Speaker uint16
	// Inserts is the number of values that the speaker and the text take.
	// Their expressions are in [Program.Exprs], from FirstInsert on.
	Inserts     uint16
	FirstInsert int32
	// Extra is [Bare] for most.
	Extra *Extra
}

// Extra is what few templates have.
type Extra struct {
	Tags value.Tags
	// Markup is final for a text with no inserts. Otherwise Marks is set,
	// whose Start and End count parts, not bytes.
	Markup value.Markup
	Marks  []value.Span
	// SpeakerParts, if not empty, computes the speaker, from the first SpeakerInserts values.
	SpeakerParts           Range
	SpeakerInserts         uint16
	Append, Spaced, NoWait bool
	// Hide hides a choice while it is unavailable.
	Hide bool
	// Once is the cell of a choice that can be picked once, or [None].
	Once int32
}

// Bare is the [Extra] of a template that has none.
var Bare = &Extra{Once: None}

// Part is a run of [Program.Text] or else [Insert].
type Part Range

// Insert is the part that stands for the next inserted value.
var Insert = Part{None, None}

// IsInsert reports whether the part is the next inserted value.
func (p Part) IsInsert() bool { return p.Start < 0 }

// Slice returns a run of the program's text.
func (p *Program) Slice(r Range) string { return p.Text[r.Start:r.End] }

// TemplateAt returns the template of the [OpLine], [OpText] or [OpOffer] at pc.
func (p *Program) TemplateAt(pc int32) Template {
	in := &p.Code[pc]
	if in.Op == OpLine {
		return Template{Source: Range{in.B, in.B + in.C}, Speaker: in.A, Extra: Bare}
	}
	return p.Templates[in.B]
}
