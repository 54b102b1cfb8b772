package translation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
)

// The columns that are read back. That of the translation has its language in brackets.
const (
	idColumn       = "id"
	speakerColumn  = "speaker"
	sourceColumn   = "source"
	textColumn     = "translation"
	statusColumn   = "status"
	commentsColumn = "comments"
	stampColumn    = "stamp"
)

// ownColumns has "" in place of the translation's.
var ownColumns = []string{idColumn, speakerColumn, sourceColumn, "", statusColumn, commentsColumn, "context", "place", stampColumn}

// The statuses of an entry that is fuzzy, and of one that is shown but asks for a look. A stamp ends in the mark of its row's.
const review, look = "review", "check"

var marks = map[string]string{review: "?", look: "!"}

func statusOf(e *po.Entry) string {
	switch {
	case e.IsFuzzy():
		return review
	case needsLook(e):
		return look
	}
	return ""
}

func textColumnOf(tag string) string { return textColumn + " (" + tag + ")" }

// stamp tells, when a sheet comes back, what a row held when it went out.
func stamp(text string) string { return locale.Letters(xxhash.Sum64String(normalized(text))) }

// normalized undoes what a trip through a spreadsheet may do to a text.
func normalized(text string) string { return norm.NFC.String(strings.ReplaceAll(text, "\r", "")) }

// Export returns the translation as the rows of a spreadsheet.
func (t *Translation) Export() [][]string {
	added := addedColumns(t.entries[0])
	header := slices.Concat(ownColumns, added)
	header[slices.Index(header, "")] = textColumnOf(t.Language)
	places := make(map[string]string, len(t.entries))
	for _, line := range t.update.Texts.Lines {
		places[line.ID] = line.File + ":" + strconv.Itoa(line.Line.Line)
	}
	rows := [][]string{header}
	for _, e := range current(t.entries) {
		speaker, context := contextOf(e)
		comments, cells := slices.DeleteFunc(slices.Clone(e.Comments), isToCheck), make([]string, len(added))
		for i, column := range added {
			cells[i], comments = takeCell(comments, column)
		}
		text, status := t.tidy(e, e.Text), statusOf(e)
		rows = append(rows, append([]string{
			e.Context, speaker, e.Source, text, status, strings.Join(comments, "\n"), context, places[e.Context], stamp(text) + marks[status],
		}, cells...))
	}
	return rows
}

func contextOf(e *po.Entry) (speaker, context string) {
	lines := slices.DeleteFunc(slices.Clone(e.Comments), func(comment string) bool { return !isToCheck(comment) })
	if e.IsFuzzy() && e.Previous.Source != "" {
		lines = append(lines, "Was: "+e.Previous.Source)
	}
	for _, note := range e.Notes {
		if name, found := strings.CutPrefix(note, locale.SpeakerNote); found {
			speaker = name
		} else {
			lines = append(lines, note)
		}
	}
	return speaker, strings.Join(lines, "\n")
}

// tidy removes the blanks around an entry's text, unless they count.
func (t *Translation) tidy(e *po.Entry, text string) string {
	if to := t.update.targets.Of(e); to != nil && !t.update.targets.IsTrimmed(to) && strings.TrimSpace(text) != "" {
		return text
	}
	return strings.TrimSpace(text)
}
