package program

import (
	"strconv"

	"github.com/ebreplique/replique/internal/base/value"
)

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
	// Pin is the id that the script gives the speech, or "".
	Pin string
	// Markup is final for a text with no inserts. Otherwise Marks is set,
	// whose Start and End count parts, not bytes.
	Markup value.Markup
	Marks  []value.Span
	// SpeakerParts, if not empty, computes the speaker, from the first SpeakerInserts values.
	SpeakerParts   Range
	SpeakerInserts uint16
	// Arguments counts the inserts after those that are an [Expr.Argument].
	Arguments uint16
	// Varies says that an insert of the text has an [Expr.Decides].
	Varies bool
	// Continues gives a line the speaker of the one on the stage.
	Append, Spaced, Continues, NoWait bool
	// Forked says that the speaker or the text has branches.
	Forked bool
	// Fills says that the values of Marks name inserts: see [Placeholder].
	Fills bool
	// Timed says that a choice is the default of a time limit.
	Timed bool
	// Item is 1 more than the local that a choice for each item of a list sets, or 0.
	Item int32
	// Hide hides a choice while it is unavailable.
	Hide bool
	// Once is the cell of a choice that can be picked once, or [None]. PerRunner makes it the runner's own.
	Once      int32
	PerRunner bool
}

// FirstOfText returns the index of the first insert that the text's parts take.
func (e *Extra) FirstOfText() int { return int(e.SpeakerInserts) + int(e.Arguments) }

// Bare is the [Extra] of a template that has none.
var Bare = &Extra{Once: None}

// Part is a run of [Program.Text] or else [Insert], or a [Fork].
type Part Range

// Insert is the part that stands for the next inserted value.
var Insert = Part{None, None}

// Silent is the part that takes up the next inserted value, and prints nothing.
var Silent = Part{None, 0}

// Placeholder returns what stands in a markup's value for the nth insert of its text, from 1.
func Placeholder(n int) string { return "{$_" + strconv.Itoa(n) + "}" }

// IsInsert reports whether the part is the next inserted value.
func (p Part) IsInsert() bool { return p == Insert }

// IsText reports whether the part is a run of text.
func (p Part) IsText() bool { return p.Start >= 0 }

// The Start of a fork. One with a condition takes up an insert.
const (
	forkWithCondition = -2
	forkWithout       = -3
)

// Fork returns the part after which a text shows only while a guard holds, up to the next fork.
func Fork(guard Guard, hasCondition bool) Part {
	if hasCondition {
		return Part{forkWithCondition, int32(guard)}
	}
	return Part{forkWithout, int32(guard)}
}

// Guard says when a branch of a text shows: always for 0, if the nth insert of
// its template is true for n, and if that is false for -n. In
//
//	[if $a]one[elif $b]two[else]three[/if]
//
// "one" has the guard 1, the condition $b has -1, "two" has 2 and "three" -2.
// A condition whose own guard fails has no value, so nothing inside it shows.
type Guard int32

// Holds tells it from the values of the inserts so far.
func (g Guard) Holds(values []value.Value) bool {
	if g == 0 {
		return true
	}
	holds, tested := values[max(g, -g)-1].AsBool()
	return tested && holds == (g > 0)
}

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
