package translation

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/tools/gettext"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

// Import takes in a spreadsheet that [Translation.Export] gave, or a string table of Yarn's, and
// counts the entries that it changes. If a diagnostic is an error, the update must not be written.
func (u *Update) Import(path string, data []byte) (changed int, found []diag.Diagnostic) {
	s := sheet.Read(path, data, idColumn, sourceColumn)
	if s.Header.Cells == nil {
		if table := sheet.Read(path, data, idColumn, tableText); table.Header.Cells != nil {
			table.RefuseFailures(func(name string) bool { return name == tableText })
			if len(table.Diagnostics) == 0 {
				changed = u.importTable(table, path)
			}
			return changed, table.Diagnostics
		}
	}
	s.RefuseFailures(isOwnColumn)
	if len(s.Diagnostics) > 0 {
		return 0, s.Diagnostics
	}
	var columns []string
	filled := false
	for _, t := range u.Translations {
		columns = append(columns, textColumnOf(t.Language))
		if column := slices.IndexFunc(s.Header.Cells, func(name string) bool { return lang.SameName(name, textColumnOf(t.Language)) }); column >= 0 {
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
	speaker, text, comments, status string
	// wentOut is the stamp of the text that was exported, and mark that of its status.
	wentOut, mark string
	// added holds the cells of the translator's own columns, by their names.
	added [][2]string
}

func isOwnColumn(name string) bool {
	return name != "" && slices.Contains(ownColumns, name) || strings.HasPrefix(name, textColumn+" (")
}

// rowsOf yields the rows of a sheet, for the translation in a column.
func (t *Translation) rowsOf(s *sheet.Sheet, column int) iter.Seq2[source.Span, row] {
	var added []int
	var names []string
	for i, name := range s.Added(isOwnColumn) {
		added, names = append(added, i), append(names, addColumn(t.entries[0], name))
	}
	id, original, speaker := s.Column(idColumn), s.Column(sourceColumn), s.Column(speakerColumn)
	status, comments, stamped := s.Column(statusColumn), s.Column(commentsColumn), s.Column(stampColumn)
	return func(yield func(source.Span, row) bool) {
		for _, cells := range s.Rows {
			trimmed := func(column int) string { return strings.TrimSpace(cells.Cell(column)) }
			r := row{
				Key: po.Key{Context: trimmed(id), Source: cells.Cell(original)}, speaker: trimmed(speaker),
				text: cells.Cell(column), comments: trimmed(comments), status: strings.ToLower(trimmed(status)),
				wentOut: strings.TrimRight(trimmed(stamped), "?!"),
			}
			r.mark = trimmed(stamped)[len(r.wentOut):]
			if status < 0 { // the translator has removed the column
				r.status = map[string]string{marks[review]: review, marks[look]: look}[r.mark]
			}
			for i, column := range added {
				if trimmed(column) != "" {
					r.added = append(r.added, [2]string{names[i], cells.Cell(column)})
				}
			}
			if !yield(cells.At, r) {
				return
			}
		}
	}
}

func (t *Translation) importColumn(s *sheet.Sheet, column int) (changed int) {
	byKey, byID := make(map[po.Key]*po.Entry, len(t.entries)), make(map[string]*po.Entry, len(t.entries))
	for _, e := range t.entries[1:] {
		byKey[e.Key] = e
		if !e.Obsolete && !locale.IsNameContext(e.Context) {
			byID[e.Context] = e
		}
	}
	for pin, former := range t.update.locale.FormerIDs() {
		byID[former] = byID[pin]
	}
	for at, r := range t.rowsOf(s, column) {
		e := cmp.Or(byID[r.Context], byKey[r.Key], byKey[po.Key{Context: r.Context, Source: strings.TrimSpace(normalized(r.Source))}])
		switch {
		case strings.TrimSpace(r.text) == "" && (e == nil || r.comments == "" && r.added == nil):
			continue
		case r.Context == "":
			s.Errorf(at, sheet.CodeInvalid, "this row has a translation and no id; put its id back, or remove the row")
			continue
		case e == nil:
			e = &po.Entry{Original: po.Original{Key: r.Key}, Obsolete: true}
			t.entries = append(t.entries, e)
			byKey[r.Key] = e
		}
		before, change := *e, t.changeSince(r, e)
		t.take(e, r, change)
		if e.Text == before.Text && e.IsFuzzy() == before.IsFuzzy() && slices.Equal(e.Comments, before.Comments) {
			continue
		}
		changed++
		switch {
		case e.Obsolete:
			s.Warnf(at, codeStale, "no line has the id `%s` now, so this is kept only as an obsolete entry", r.Context)
		case change.Reworded:
			s.Warnf(at, codeStale, "the line now reads `%s`, so this translation needs a review", locale.OneLine(e.Source))
		case change.Recast:
			s.Warnf(at, codeStale, "the line has another speaker now, so this translation needs a review")
		}
	}
	return changed
}

// changeSince returns how an entry's line has changed since a row went out.
func (t *Translation) changeSince(r row, e *po.Entry) locale.Change {
	to := t.update.targets.Of(e)
	if strings.TrimSpace(normalized(r.Source)) == strings.TrimSpace(normalized(e.Source)) {
		r.Source = e.Source
	}
	if to == nil || e.Obsolete {
		return locale.Change{Reworded: r.Source != e.Source}
	}
	return t.update.targets.Compare(r.Source, cmp.Or(r.speaker, to.Speaker), to)
}

// take gives an entry what the translator has done in a row, and loses nothing that it had.
func (t *Translation) take(e *po.Entry, r row, change locale.Change) {
	for line := range strings.Lines(r.comments) {
		if strings.TrimSpace(line) != "" {
			gettext.Comment(e, line)
		}
	}
	for _, cell := range r.added {
		setCell(e, cell[0], cell[1])
	}
	typed, held := t.tidy(e, r.text), t.tidy(e, e.Text)
	edited, text := stamp(typed) != r.wentOut, locale.Rename(typed, change.Renamed)
	switch {
	case typed == "" || !edited && marks[r.status] == r.mark && e.IsTranslated():
		return // the .po file may be newer than the row
	case change.IsStale() && e.IsTranslated() && !e.IsFuzzy():
		gettext.KeepAside(e, text)
		return
	case normalized(held) != normalized(text):
		e.Text = text
		if stamp(held) != r.wentOut {
			gettext.KeepAside(e, held)
		}
	}
	switch {
	case change.Reworded:
		gettext.Doubt(e, po.Original{Key: r.Key})
	case change.Recast, r.status == review && (!edited || r.mark != marks[review]): // to correct a text is to review it
		gettext.Doubt(e, e.Previous)
	default:
		gettext.Approve(e)
	}
	if change.Markup {
		flagMarkup(e, r.Source)
	} else if r.mark != "" {
		e.Comments = slices.DeleteFunc(slices.Clone(e.Comments), isToCheck)
	}
}
