// Package po reads, writes and merges gettext's .po and .pot files. It keeps
// all that a translator may have put in one: comments, flags, previous texts,
// plural forms and obsolete entries.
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

const fuzzyFlag = "fuzzy"

// IsHeader reports whether the entry holds the fields that describe its file.
func (e *Entry) IsHeader() bool { return e.Key == Key{} && !e.Obsolete }

// IsTranslated reports whether the entry has a text, be it fuzzy.
func (e *Entry) IsTranslated() bool { return strings.TrimSpace(e.Text) != "" }

// IsFuzzy reports whether the text waits for a translator's review.
func (e *Entry) IsFuzzy() bool { return slices.Contains(e.Flags, fuzzyFlag) }

// Doubt makes the entry fuzzy, as a translation of another text.
func (e *Entry) Doubt(previous Original) {
	if e.Previous = previous; !e.IsFuzzy() {
		e.Flags = slices.Concat([]string{fuzzyFlag}, e.Flags)
	}
}

// Approve makes the entry a translation of its own source.
func (e *Entry) Approve() {
	e.Previous, e.Flags = Original{}, slices.DeleteFunc(slices.Clone(e.Flags), func(flag string) bool { return flag == fuzzyFlag })
}

// Comment adds a translator's comment, unless the entry has it.
func (e *Entry) Comment(comment string) {
	for line := range strings.Lines(comment) {
		if line = strings.TrimSpace(line); !slices.Contains(e.Comments, line) {
			e.Comments = append(slices.Clip(e.Comments), line)
		}
	}
}

// KeepAside keeps as a comment a translation that the entry has no room for.
func (e *Entry) KeepAside(text string) {
	if text != e.Text && strings.TrimSpace(text) != "" {
		e.Comment("Also translated as: " + text)
	}
}

// Field returns a field of the header, or "".
func (e *Entry) Field(name string) string {
	for line := range strings.Lines(e.Text) {
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// SetField replaces a field of the header, or adds it.
func (e *Entry) SetField(name, value string) {
	lines := strings.FieldsFunc(e.Text, func(r rune) bool { return r == '\n' })
	at := slices.IndexFunc(lines, func(line string) bool {
		key, _, _ := strings.Cut(line, ":")
		return strings.EqualFold(key, name)
	})
	if at < 0 {
		at, lines = len(lines), append(lines, "")
	}
	lines[at] = name + ": " + value
	e.Text = strings.Join(lines, "\n") + "\n"
}
