package translation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/tools/gettext"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

// The columns that are read back. That of the translation has its language in brackets.
const (
	idColumn       = "id"
	sourceColumn   = "source"
	textColumn     = "translation"
	statusColumn   = "status"
	commentsColumn = "comments"
	stampColumn    = "stamp"
)

// review is the status of a fuzzy entry.
const review = "review"

func textColumnOf(tag string) string { return textColumn + " (" + tag + ")" }

// stamp tells, when a sheet comes back, what a row held when it went out.
func stamp(text string, fuzzy bool) string {
	hash := locale.Letters(xxhash.Sum64String(normalized(text)))
	if fuzzy {
		return hash + "?"
	}
	return hash
}

// normalized undoes what a trip through a spreadsheet may do to a text.
func normalized(text string) string { return norm.NFC.String(strings.ReplaceAll(text, "\r", "")) }

// Export returns the translation as a spreadsheet, in CSV.
func (t *Translation) Export() []byte {
	rows := [][]string{{idColumn, "speaker", sourceColumn, textColumnOf(t.Language), statusColumn, commentsColumn, "context", "place", stampColumn}}
	for _, e := range current(t.entries) {
		var speaker, status string
		var context []string
		if e.IsFuzzy() {
			status = review
			if e.Previous.Source != "" {
				context = append(context, "Was: "+e.Previous.Source)
			}
		}
		for _, note := range e.Notes {
			if name, found := strings.CutPrefix(note, locale.SpeakerNote); found {
				speaker = name
			} else {
				context = append(context, note)
			}
		}
		text := t.tidy(e, e.Text)
		rows = append(rows, []string{
			e.Context, speaker, e.Source, text, status, strings.Join(e.Comments, "\n"), strings.Join(context, "\n"),
			strings.Map(dropQuotes, strings.Join(e.References, " ")), stamp(text, e.IsFuzzy()),
		})
	}
	return sheet.Write(rows)
}

func dropQuotes(r rune) rune {
	if r == openName || r == closeName {
		return -1
	}
	return r
}

// tidy removes the blanks around an entry's text, unless they count.
func (t *Translation) tidy(e *po.Entry, text string) string {
	if to := t.targets.Of(e); to != nil && !t.targets.IsTrimmed(to) && strings.TrimSpace(text) != "" {
		return text
	}
	return strings.TrimSpace(text)
}

// Import takes in a spreadsheet that [Translation.Export] gave, and counts the
// entries that it changes. If a diagnostic is an error, the update must not be written.
func (u *Update) Import(path string, data []byte) (changed int, found []diag.Diagnostic) {
	s := sheet.Read(path, data, idColumn, sourceColumn)
	if len(s.Diagnostics) > 0 {
		return 0, s.Diagnostics
	}
	var columns []string
	filled := false
	for _, t := range u.Translations {
		columns = append(columns, textColumnOf(t.Language))
		if column := slices.IndexFunc(s.Header.Cells, func(name string) bool { return locale.SameName(name, textColumnOf(t.Language)) }); column >= 0 {
			changed += t.importColumn(s, column)
			filled = true
		}
	}
	if !filled {
		s.Errorf(s.Header.At, sheet.CodeInvalid, "no column is for one of the project's translations; name it `%s`",
			cmp.Or(strings.Join(columns, "` or `"), textColumnOf("LANG")+"`, and list LANG under `translations"))
	}
	return changed, s.Diagnostics
}

// row is what a sheet says of one entry.
type row struct {
	po.Key
	text, comments, stamp string
	inReview              bool
}

func (t *Translation) importColumn(s *sheet.Sheet, column int) (changed int) {
	byKey, byID := make(map[po.Key]*po.Entry, len(t.entries)), make(map[string]*po.Entry, len(t.entries))
	for _, e := range t.entries[1:] {
		byKey[e.Key] = e
		if !e.Obsolete && e.Context != locale.SpeakerContext {
			byID[e.Context] = e
		}
	}
	for pin, former := range t.former {
		byID[former] = byID[pin]
	}
	id, original, status := s.Column(idColumn), s.Column(sourceColumn), s.Column(statusColumn)
	comments, stamped := s.Column(commentsColumn), s.Column(stampColumn)
	for _, cells := range s.Rows {
		r := row{
			Key:  po.Key{Context: strings.TrimSpace(cells.Cell(id)), Source: cells.Cell(original)},
			text: cells.Cell(column), comments: cells.Cell(comments), stamp: strings.TrimSpace(cells.Cell(stamped)),
		}
		r.inReview = strings.EqualFold(strings.TrimSpace(cells.Cell(status)), review)
		if status < 0 { // the translator has removed the column
			r.inReview = strings.HasSuffix(r.stamp, "?")
		}
		e := cmp.Or(byID[r.Context], byKey[r.Key], byKey[po.Key{Context: r.Context, Source: strings.TrimSpace(normalized(r.Source))}])
		switch {
		case strings.TrimSpace(r.text) == "" && (e == nil || r.comments == ""):
			continue
		case r.Context == "":
			s.Errorf(cells.At, sheet.CodeInvalid, "this row has a translation and no id; put its id back, or remove the row")
			continue
		case e == nil:
			e = &po.Entry{Original: po.Original{Key: r.Key}, Obsolete: true}
			t.entries = append(t.entries, e)
			byKey[r.Key] = e
		}
		before := *e
		r.text = t.tidy(e, r.text)
		t.take(e, r)
		if e.Text == before.Text && e.IsFuzzy() == before.IsFuzzy() && len(e.Comments) == len(before.Comments) {
			continue
		}
		changed++
		if e.Obsolete {
			s.Warnf(cells.At, codeStale, "no line has the id `%s` now, so this is kept only as an obsolete entry", r.Context)
		} else if !r.isOf(e) {
			s.Warnf(cells.At, codeStale, "the line now reads `%s`, so this translation needs a review", locale.OneLine(e.Source))
		}
	}
	return changed
}

// isOf reports whether the row translates an entry's text as it is today.
func (r row) isOf(e *po.Entry) bool {
	return strings.TrimSpace(normalized(r.Source)) == strings.TrimSpace(normalized(e.Source))
}

// take gives an entry what the translator has done in a row, and loses nothing that it had.
func (t *Translation) take(e *po.Entry, r row) {
	for line := range strings.Lines(r.comments) {
		if strings.TrimSpace(line) != "" {
			gettext.Comment(e, line)
		}
	}
	wentOut, wasInReview := strings.CutSuffix(r.stamp, "?")
	edited, held := stamp(r.text, false) != wentOut, t.tidy(e, e.Text)
	switch {
	case r.text == "" || !edited && r.inReview == wasInReview && e.IsTranslated():
		return // the .po file may be newer than the row
	case !r.isOf(e) && e.IsTranslated() && !e.IsFuzzy():
		gettext.KeepAside(e, r.text)
		return
	case normalized(held) != normalized(r.text):
		e.Text = r.text
		if stamp(held, false) != wentOut {
			gettext.KeepAside(e, held)
		}
	}
	switch {
	case !r.isOf(e):
		gettext.Doubt(e, po.Original{Key: r.Key})
	case r.inReview && (!edited || !wasInReview): // to correct a text is to review it
		gettext.Doubt(e, e.Previous)
	default:
		gettext.Approve(e)
	}
}
