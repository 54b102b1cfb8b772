// Package po reads gettext's .po and .pot files. It keeps all that a translator
// may have put in one: comments, flags, previous texts, plural forms and
// obsolete entries. Package gettext, which no game links, changes and writes them.
package po

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
)

// Key tells the entries of a file apart, obsolete ones included.
type Key struct {
	// Context is the msgctxt, and Source the msgid. Both are empty in the header.
	Context, Source string
}

// Original is what an entry translates.
type Original struct {
	Key
	// Plural is the msgid_plural.
	Plural string
}

// Entry is one message.
type Entry struct {
	// Comments are the translator's, and Notes the extracted ones. These and References hold a line each.
	Comments, Notes, References []string
	Flags                       []string
	// Previous is what a fuzzy entry was a translation of.
	Previous Original
	Original
	// Text is the msgstr, and Forms holds those after the first.
	Text     string
	Forms    []string
	Obsolete bool

	// SourceAt and TextAt are the lines that start the msgid and the msgstr, in a file that was read.
	SourceAt, TextAt source.Span
}

// FuzzyFlag marks an entry whose text waits for a review.
const FuzzyFlag = "fuzzy"

// IsHeader reports whether the entry holds the fields that describe its file.
func (e *Entry) IsHeader() bool { return e.Key == Key{} && !e.Obsolete }

// IsTranslated reports whether the entry has a text, be it fuzzy.
func (e *Entry) IsTranslated() bool { return strings.TrimSpace(e.Text) != "" }

// IsFuzzy reports whether the text waits for a translator's review.
func (e *Entry) IsFuzzy() bool { return slices.Contains(e.Flags, FuzzyFlag) }
