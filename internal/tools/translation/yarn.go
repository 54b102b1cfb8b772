package translation

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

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
	tableLock     = "lock"
	// outdated is what Yarn's editor puts before a translation whose line has changed.
	outdated = "(NEEDS UPDATE)"
)

// wholeLock does not match a lock such as 00123456 or 12345e67 once a spreadsheet has taken it for a number.
var wholeLock = regexp.MustCompile(`^[[:xdigit:]]{8}$`)

// importTable takes in a string table.
func (u *Update) importTable(s *sheet.Sheet, path string) (changed int) {
	file := filepath.Base(path)
	listed, named, locks := u.files.LanguagesOf(file), u.languageInName(file), u.locks()
	tables := map[*Translation]*table{}
	for _, row := range s.Rows {
		if strings.TrimSpace(row.Cell(s.Column(tableText))) == "" {
			continue
		}
		// Yarn goes by the .yarnproject alone. So a table that began as a copy often has another's language in its column.
		tag := strings.TrimSpace(row.Cell(s.Column(tableLanguage)))
		if len(listed) == 1 {
			tag = listed[0]
		}
		own := u.translationOf(tag)
		switch {
		case len(listed) == 1 && own == nil:
			s.Errorf(row.At, sheet.CodeInvalid, "the project has no translation `%s`; list it in replique.toml, under [languages], as translations = [%[1]q]", tag)
			return changed
		case len(listed) != 1 && own != nil && named != nil && own != named:
			s.Errorf(row.At, sheet.CodeInvalid, "the file's name says `%s`, and the column `language` says `%s`; correct one, or clear the column", named.Language, tag)
			return changed
		case own == nil && named == nil:
			s.Errorf(row.At, sheet.CodeInvalid, "neither the file's name nor the column `language` gives one of the project's translations; name the file "+
				"as in fr.csv, and list that language in replique.toml, under [languages], as translations = [\"fr\"]")
			return changed
		}
		own = cmp.Or(own, named)
		if tables[own] == nil {
			tables[own] = newTable(own, s, locks)
		}
		changed += tables[own].take(row)
	}
	return changed
}

func (u *Update) translationOf(tag string) *Translation {
	for _, t := range u.Translations {
		if lang.SameName(t.Language, tag) {
			return t
		}
	}
	return nil
}

// languageInName returns the translation with the longest tag that a name such as `Intro - pt_BR.csv` holds, or nil.
func (u *Update) languageInName(file string) (named *Translation) {
	words := func(text string) string {
		isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isSign), " ") + " "
	}
	for _, t := range u.Translations {
		if strings.Contains(words(file), words(t.Language)) && (named == nil || len(t.Language) > len(named.Language)) {
			named = t
		}
	}
	return named
}

// locks returns, by line id, what the column `lock` holds in a row that is up to date.
func (u *Update) locks() map[string]string {
	locks := map[string]string{}
	for _, file := range u.files.Files {
		if file.Tree().SharesNodes {
			maps.Copy(locks, yarn.Locks(file.Source))
		}
	}
	return locks
}

// table holds the entries of a translation: the lines by their ids, and the speakers by their names.
type table struct {
	*Translation
	sheet           *sheet.Sheet
	locks           map[string]string
	lines, speakers map[string]*po.Entry
}

func newTable(translation *Translation, s *sheet.Sheet, locks map[string]string) *table {
	t := &table{translation, s, locks, map[string]*po.Entry{}, map[string]*po.Entry{}}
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
	if lock := strings.TrimSpace(row.Cell(t.sheet.Column(tableLock))); wholeLock.MatchString(lock) && !strings.EqualFold(lock, t.locks[id]) {
		t.sheet.Warnf(row.At, codeStale, "the line has changed since this row was written, so this translation needs a review")
		needsReview = true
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
