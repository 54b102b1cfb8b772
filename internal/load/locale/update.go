package locale

import (
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/po"
)

const contentType = "text/plain; charset=UTF-8"

// Update is the locale folder as today's scripts would have it. Nothing is written yet.
type Update struct {
	// Translations holds those of the schema, and any that they fall back to.
	Translations []*Translation

	locale   *Locale
	template []*po.Entry
}

// Translation is the file of one language, merged with today's story.pot.
type Translation struct {
	Language string

	name    string
	entries []*po.Entry
	// before is what the file says now, as it would be written.
	before  []byte
	targets *targets
	former  map[string]string
}

// File is a file to write, by its name in the project.
type File struct {
	Name string
	Data []byte
}

// NewUpdate works out story.pot and merges it into each translation. It refuses,
// with a [*diag.Failure], where that would lose something: if a script has
// errors, or a file cannot be read in full. The time goes into a new file's header.
func NewUpdate(project *program.Program, now time.Time) (*Update, error) {
	l := of(project)
	if errors := diag.Errors(l.base.Diagnostics); len(errors) > 0 {
		return nil, &diag.Failure{Code: "broken-script", Diagnostics: errors,
			Message: "the scripts have errors, and their lines would count as removed; mend these first"}
	}
	records, errors := l.readTemplate()
	u, targets := &Update{locale: l, template: l.template(records)}, l.targets()
	for _, tag := range l.inUse() {
		c, data := l.open(tag)
		entries := po.Read(&c.Report)
		errors = append(errors, c.Diagnostics...)
		t := &Translation{Language: tag, name: c.File.Path, entries: po.Merge(u.template, entries, l.lineage), targets: targets, former: l.ids().former}
		if utf8.Valid(data) && !bytes.HasPrefix(data, []byte("\uFEFF")) { // gettext's tools read nothing else
			t.before = po.Write(entries)
		}
		completeHeader(t.entries[0], tag, now)
		u.Translations = append(u.Translations, t)
	}
	if len(errors) > 0 {
		return nil, &diag.Failure{Code: po.CodeBroken, Diagnostics: errors, Message: "a part of these files cannot be read, and would be lost; mend it first"}
	}
	return u, nil
}

// lineage returns the contexts under which an entry's earlier translation may be.
func (l *Locale) lineage(e *po.Entry) []string {
	if e.Context == "" || e.Context == speakerContext {
		return nil
	}
	if former, pinned := l.ids().former[e.Context]; pinned {
		return []string{e.Context, former}
	}
	return []string{e.Context}
}

// completeHeader adds the fields that gettext's tools ask for.
func completeHeader(header *po.Entry, tag string, now time.Time) {
	for _, field := range [...][2]string{
		{"Project-Id-Version", "story"}, {"PO-Revision-Date", now.UTC().Format("2006-01-02 15:04-0700")},
		{"Last-Translator", "none"}, {"Language-Team", "none"}, {"Language", gettextName(tag)},
		{"MIME-Version", "1.0"}, {"Content-Transfer-Encoding", "8bit"},
	} {
		if header.Field(field[0]) == "" {
			header.SetField(field[0], field[1])
		}
	}
	if !strings.EqualFold(header.Field("Content-Type"), contentType) {
		header.SetField("Content-Type", contentType)
	}
}

// Changed returns the files that have something new to say, story.pot last: until
// that is written, an update that was cut short comes out the same again.
// A file that another tool has only wrapped differently is left alone.
func (u *Update) Changed() (files []File) {
	for _, t := range u.Translations {
		if data := po.Write(t.entries); !bytes.Equal(data, t.before) {
			files = append(files, File{t.name, data})
		}
	}
	name, before, _ := u.locale.read(templateName)
	if data := po.Write(u.template); !bytes.Equal(data, before) {
		if old, _ := source.Decode(name, before); !bytes.Equal(data, po.Write(po.Read(&source.Report{File: old}))) {
			files = append(files, File{name, data})
		}
	}
	return files
}

// Progress counts a translation's entries, speakers' names included, and the words of their source.
type Progress struct {
	Language string `json:"language"`
	Lines    int    `json:"lines"`
	Words    int    `json:"words"`
	// Translated entries are shown. Stale ones wait for a review, and Broken ones for a mend.
	Translated int `json:"translated"`
	Stale      int `json:"stale"`
	Broken     int `json:"broken"`
	// WordsLeft counts the words of all but the translated.
	WordsLeft int `json:"words_left"`
}

// Progress returns that of the scripts' own language, then of each translation.
func (u *Update) Progress() []Progress {
	var words []int
	whole := Progress{Language: u.locale.base.Language}
	for _, e := range current(u.template) {
		words = append(words, countWords(e.Source))
		whole.Lines, whole.Words = whole.Lines+1, whole.Words+words[len(words)-1]
	}
	list := []Progress{whole}
	list[0].Translated = whole.Lines
	for _, t := range u.Translations {
		p := whole
		p.Language, p.WordsLeft = t.Language, whole.Words
		for i, e := range current(t.entries) {
			switch {
			case !e.IsTranslated():
			case e.IsFuzzy():
				p.Stale++
			case t.isBroken(e):
				p.Broken++
			default:
				p.Translated, p.WordsLeft = p.Translated+1, p.WordsLeft-words[i]
			}
		}
		list = append(list, p)
	}
	return list
}

func (t *Translation) isBroken(e *po.Entry) bool {
	text := t.targets.parse(e, t.targets.of(e))
	return text.isBroken()
}

// current returns, of merged entries, those after the header that are not obsolete.
func current(entries []*po.Entry) []*po.Entry {
	if end := slices.IndexFunc(entries, func(e *po.Entry) bool { return e.Obsolete }); end >= 0 {
		return entries[1:end]
	}
	return entries[1:]
}

// countWords leaves out markup, and takes an inserted value for one word.
func countWords(text string) int {
	var plain strings.Builder
	for _, part := range partsOf(text) {
		if plain.WriteString(part.Plain); part.Expr != nil {
			plain.WriteByte('x')
		}
	}
	return source.CountWords(plain.String())
}
