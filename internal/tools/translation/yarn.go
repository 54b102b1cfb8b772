package translation

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/front/yarn"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/tools/gettext"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

// A string table of Yarn's has a row for each line, with its speaker and its numbered values:
//
//	language,id,text,file,node,lineNumber,lock,comment
//	fr,line:fare,Ida: Tu as {0} sous.,ferry.yarn,Start,4,1f2e3d4c,
const (
	tableLanguage = "language"
	tableText     = "text"
	// outdated is what Yarn's editor puts before a translation whose line has changed.
	outdated = "(NEEDS UPDATE)"
)

// importTable takes in a string table. A row with no language has the one that the file is named after.
func (u *Update) importTable(s *sheet.Sheet, path string) (changed int) {
	named := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	tables := map[string]*table{}
	for _, row := range s.Rows {
		if strings.TrimSpace(row.Cell(s.Column(tableText))) == "" {
			continue
		}
		tag := cmp.Or(strings.TrimSpace(row.Cell(s.Column(tableLanguage))), named)
		if tables[tag] == nil {
			at := slices.IndexFunc(u.Translations, func(t *Translation) bool { return lang.SameName(t.Language, tag) })
			if at < 0 {
				s.Errorf(row.At, sheet.CodeInvalid, "the project has no translation `%s`; name the table's language in a column `language`, "+
					"and list it in replique.toml, under [languages], as translations = [\"fr\"]", tag)
				return changed
			}
			tables[tag] = newTable(u.Translations[at], s)
		}
		changed += tables[tag].take(row)
	}
	return changed
}

// table holds the entries of a translation: the lines by their ids, and the speakers by their names.
type table struct {
	*Translation
	sheet           *sheet.Sheet
	lines, speakers map[string]*po.Entry
}

func newTable(translation *Translation, s *sheet.Sheet) *table {
	t := &table{translation, s, map[string]*po.Entry{}, map[string]*po.Entry{}}
	for _, e := range current(t.entries) {
		if !t.update.names[e.Key] {
			t.lines[e.Context] = e
		} else if e.Context == locale.SpeakerContext {
			t.speakers[e.Source] = e
		}
	}
	return t
}

// take counts the entries that a row changes: its line's, and its speaker's.
func (t *table) take(row sheet.Row) (changed int) {
	id := strings.TrimPrefix(strings.TrimSpace(row.Cell(t.sheet.Column(idColumn))), "line:")
	text, needsReview := strings.CutPrefix(strings.TrimSpace(normalized(row.Cell(t.sheet.Column(tableText)))), outdated)
	e := t.lines[id]
	if e == nil {
		t.sheet.Warnf(row.At, codeStale, "no line has the tag `#line:%s`, so this row is passed over", id)
		return 0
	}
	to := t.update.targets.Of(e)
	inSpeaker := t.update.locale.Base.TemplateAt(to.PCs[0]).Extra.SpeakerInserts
	speaker, words, err := yarn.TableText(text, int(inSpeaker), to.Speaker != "")
	if err != nil {
		t.sheet.Warnf(row.At, "malformed-markup", "this text is kept for a review: %v", err)
		words, needsReview = strings.TrimSpace(text), true
	}
	if name := t.speakers[to.Speaker]; name != nil && speaker != "" && !name.IsTranslated() && !needsReview {
		name.Text = speaker
		changed++
	}
	switch {
	case e.Text == words && (needsReview || !e.IsFuzzy()):
		return changed
	case needsReview && e.IsTranslated():
		count := len(e.Comments)
		gettext.KeepAside(e, words)
		return changed + min(len(e.Comments)-count, 1)
	case needsReview:
		gettext.Doubt(e, e.Previous)
	default:
		gettext.Approve(e)
	}
	held := e.Text
	e.Text = words
	gettext.KeepAside(e, held)
	return changed + 1
}
