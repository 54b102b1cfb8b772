// Package gettext edits, merges and writes the entries that package po reads.
package gettext

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/load/po"
)

// Read returns all the entries that [po.Scan] lends.
func Read(report *source.Report) (entries []*po.Entry) {
	for e := range po.Scan(report) {
		own := *e
		for _, list := range []*[]string{&own.Comments, &own.Notes, &own.References, &own.Flags, &own.Forms} {
			*list = slices.Clone(*list)
		}
		entries = append(entries, &own)
	}
	return entries
}

// Doubt makes the entry fuzzy, as a translation of another text.
func Doubt(e *po.Entry, previous po.Original) {
	e.Previous = previous
	if !e.IsFuzzy() {
		e.Flags = slices.Concat([]string{po.FuzzyFlag}, e.Flags)
	}
}

// Approve makes the entry a translation of its own source.
func Approve(e *po.Entry) {
	e.Previous = po.Original{}
	e.Flags = slices.DeleteFunc(slices.Clone(e.Flags), func(flag string) bool { return flag == po.FuzzyFlag })
}

// Comment adds a translator's comment, unless the entry has it.
func Comment(e *po.Entry, comment string) {
	for line := range strings.Lines(comment) {
		if line := strings.TrimSpace(line); !slices.Contains(e.Comments, line) {
			e.Comments = append(slices.Clip(e.Comments), line)
		}
	}
}

// KeepAside keeps as a comment a translation that the entry has no room for.
func KeepAside(e *po.Entry, text string) {
	if text != e.Text && strings.TrimSpace(text) != "" {
		Comment(e, "Also translated as: "+text)
	}
}

// Field returns a field of the header, or "".
func Field(e *po.Entry, name string) string {
	for line := range strings.Lines(e.Text) {
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// SetField replaces a field of the header, or adds it.
func SetField(e *po.Entry, name, value string) {
	lines := strings.FieldsFunc(e.Text, func(r rune) bool { return r == '\n' })
	at := slices.IndexFunc(lines, func(line string) bool {
		key, _, _ := strings.Cut(line, ":")
		return strings.EqualFold(key, name)
	})
	if at < 0 {
		at = len(lines)
		lines = append(lines, "")
	}
	lines[at] = name + ": " + value
	e.Text = strings.Join(lines, "\n") + "\n"
}
