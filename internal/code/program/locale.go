package program

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
)

// Locale is what the loader knows of a project's ids and languages. A program
// shares it with its translations. Any goroutine may use it.
type Locale interface {
	// ID returns the id of a line, a choice or an offer, and "" for any other statement.
	ID(stmt int32) string
	// Mark returns the read mark of the speech at pc, and [NoMark] for any other instruction.
	Mark(pc int32) uint64
	// Ready reports whether ID and Mark would answer at once. If not, the ids are being worked out in the background.
	Ready() bool
	// Languages returns that of the scripts, then the translations.
	Languages() []string
	// Translate returns the program that plays in a language. The first call for each reads its files.
	Translate(language string) (*Program, error)
}

// Translation makes a program play in another language. Such a program is its
// Base with more code, constants and text at the end of each table.
type Translation struct {
	Base     *Program
	Language string
	// Speeches gives, for each instruction of Base, 1 more than its index in Wordings, or 0.
	Speeches []int32
	Wordings []Wording
	// Names holds the speakers' names to show, by those in the scripts.
	// Speakers holds the same by their index, with nil for a name that stays as it is.
	Names    map[string]*Wording
	Speakers []*Wording
	// Terms holds the forms of each translated term and name, by the string in the scripts.
	Terms map[string]value.Dict
	// Errors tells of the entries that were left out because they are broken.
	Errors []diag.Diagnostic
}

// Wording is the translation of one text.
type Wording struct {
	// Template has no speaker and no tags, and its Source is the msgstr.
	Template Template
	// Language is the one it is written in: that of the [Translation], or one that it falls back to.
	Language string
	// Held gives, for each insert, the value of the source's that it shows, or [None] if its code must run.
	Held []int32
}

// HeldFunction is what a translation's code calls, with an index, for a value that its source has inserted.
const HeldFunction = "@held"

// TermsFunction is what it calls to have the terms in a value translated.
const TermsFunction = "@terms"

// Base returns the program in the scripts' own language.
func (p *Program) Base() *Program {
	if p.Translation != nil {
		return p.Translation.Base
	}
	return p
}

// WordingAt returns the translation of the speech at pc, or nil.
func (p *Program) WordingAt(pc int32) *Wording {
	if t := p.Translation; t != nil && t.Speeches[pc] > 0 {
		return &t.Wordings[t.Speeches[pc]-1]
	}
	return nil
}

// ID returns the id of a line or a choice, which names its translation, its
// recording and its read mark. It is the same in every language. A command has none.
func (o Origin) ID() string {
	if o.program == nil || o.program.Locale == nil {
		return ""
	}
	if stmt := o.program.StmtAt(o.pc); stmt != None {
		return o.program.Locale.ID(stmt)
	}
	return ""
}

// IDReady reports whether [Origin.ID] would answer at once, and sees to it that it soon will.
func IDReady(o Origin) bool {
	return o.program == nil || o.program.Locale == nil || o.program.Locale.Ready()
}

// NoMark is the read mark of what is neither a line nor a choice.
const NoMark = 0

// MarkOf returns the read mark of a line or a choice.
func MarkOf(o Origin) uint64 {
	if o.program == nil || o.program.Locale == nil {
		return NoMark
	}
	return o.program.Locale.Mark(o.pc)
}

// PlayLanguage returns the BCP 47 tag of the language that the program plays in.
func (p *Program) PlayLanguage() string {
	if t := p.Translation; t != nil {
		return t.Language
	}
	return p.Language
}
