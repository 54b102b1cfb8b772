// Package translation is the tools' side of a project's locale folder. It
// writes story.pot, merges that into each translation, checks translations,
// and exchanges them with spreadsheets. What a game reads is in package locale.
package translation

import (
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/gettext"
	"github.com/ebreplique/replique/internal/tools/texts"
)

const contentType = "text/plain; charset=UTF-8"

// Update is the locale folder as today's scripts would have it. Nothing is written yet.
type Update struct {
	// Translations holds those of the schema, and any that they fall back to.
	Translations []*Translation

	// Texts is what the scripts can show.
	Texts *texts.Texts

	files    *project.Project
	locale   *locale.Locale
	targets  *locale.Targets
	template []*po.Entry
	// names holds the keys of the template's speakers and terms.
	names map[po.Key]bool
}

// Translation is the file of one language, merged with today's story.pot.
type Translation struct {
	Language string

	name    string
	entries []*po.Entry
	// before is what the file says now, as it would be written.
	before []byte
	update *Update
}

// File is a file to write, by its name in the project.
type File struct {
	Name string
	Data []byte
}

// NewUpdate works out story.pot and merges it into each translation. It refuses,
// with a [*diag.Failure], where that would lose something: if a script has
// errors, or a file cannot be read in full. The time goes into a new file's header.
func NewUpdate(files *project.Project, now time.Time) (*Update, error) {
	linked, err := files.Link()
	if err != nil {
		return nil, err
	}
	if errors := diag.Errors(linked.Diagnostics); len(errors) > 0 {
		return nil, &diag.Failure{Code: "broken-script", Diagnostics: errors,
			Message: "the scripts have errors, and their lines would count as removed; mend these first"}
	}
	l := locale.Of(linked)
	u := &Update{Texts: texts.Of(files, linked), files: files, locale: l, targets: l.Targets(), names: map[po.Key]bool{}}
	old := l.ReadTemplate()
	u.template = u.newTemplate(old.Records)
	errors := old.Errors
	for _, tag := range inUse(l) {
		t, found := u.merge(tag)
		completeHeader(t.entries[0], tag, now)
		u.Translations, errors = append(u.Translations, t), append(errors, found...)
	}
	errors = slices.DeleteFunc(errors, func(d diag.Diagnostic) bool { return d.Code == source.CodeConflict })
	if len(errors) > 0 {
		return nil, &diag.Failure{Code: po.CodeBroken, Diagnostics: errors, Message: "a part of these files cannot be read, and would be lost; mend it first"}
	}
	return u, nil
}

// merge reads a translation, both sides of it if git has left conflicts there.
func (u *Update) merge(tag string) (t *Translation, errors []diag.Diagnostic) {
	c := u.locale.Open(tag)
	t = &Translation{Language: tag, name: c.File.Path, update: u}
	var entries []*po.Entry
	for _, side := range c.Sides() {
		read := gettext.Read(side)
		joinHeaders(entries, read)
		entries, errors = append(entries, read...), append(errors, side.Diagnostics...)
	}
	if len(errors) == 0 && utf8.Valid(c.Data) && !bytes.HasPrefix(c.Data, []byte("\uFEFF")) { // gettext's tools read nothing else
		t.before = gettext.Write(entries)
	}
	t.entries = gettext.Merge(u.template, u.refresh(entries), u.lineage)
	return t, errors
}

// joinHeaders moves into our header the fields that only theirs has, and empties theirs.
func joinHeaders(ours, theirs []*po.Entry) {
	if len(ours) == 0 || len(theirs) == 0 || !ours[0].IsHeader() || !theirs[0].IsHeader() {
		return
	}
	for line := range strings.Lines(theirs[0].Text) {
		if name, value, found := strings.Cut(line, ":"); found && gettext.Field(ours[0], name) == "" {
			gettext.SetField(ours[0], name, strings.TrimSpace(value))
		}
	}
	for _, column := range addedColumns(theirs[0]) {
		addColumn(ours[0], column)
	}
	theirs[0].Text = "" // merging keeps its comments
}

// Locale returns the folder as it was before the update.
func (u *Update) Locale() *locale.Locale { return u.locale }

// inUse returns the translations of the schema, and those that they fall back to.
func inUse(l *locale.Locale) (tags []string) {
	for _, declared := range l.Schema.Translations {
		chain, _ := l.Fallbacks(declared)
		for _, tag := range chain {
			if !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

// lineage returns the contexts under which an entry's earlier translation may be.
func (u *Update) lineage(e *po.Entry) []string {
	if e.Context == "" || u.names[e.Key] {
		return nil
	}
	if former, pinned := u.locale.FormerIDs()[e.Context]; pinned {
		return []string{e.Context, former}
	}
	return []string{e.Context}
}

// completeHeader adds the fields that gettext's tools ask for.
func completeHeader(header *po.Entry, tag string, now time.Time) {
	for _, field := range [...][2]string{
		{"Project-Id-Version", "story"}, {"PO-Revision-Date", now.UTC().Format("2006-01-02 15:04-0700")},
		{"Last-Translator", "none"}, {"Language-Team", "none"}, {"Language", lang.GettextName(tag)},
		{"MIME-Version", "1.0"}, {"Content-Transfer-Encoding", "8bit"},
	} {
		if gettext.Field(header, field[0]) == "" {
			gettext.SetField(header, field[0], field[1])
		}
	}
	if !strings.EqualFold(gettext.Field(header, "Content-Type"), contentType) {
		gettext.SetField(header, "Content-Type", contentType)
	}
}

// Changed returns the files that have something new to say, story.pot last: until
// that is written, an update that was cut short comes out the same again.
// A file that another tool has only wrapped differently is left alone.
func (u *Update) Changed() (files []File) {
	for _, t := range u.Translations {
		if data := gettext.Write(t.entries); !bytes.Equal(data, t.before) {
			files = append(files, File{t.name, data})
		}
	}
	name, before, _ := u.locale.Read(locale.TemplateName)
	if data := gettext.Write(u.template); !bytes.Equal(data, before) {
		old, _ := source.Decode(name, before)
		if len(old.Sides()) > 1 || !bytes.Equal(data, gettext.Write(gettext.Read(&source.Report{File: old}))) {
			files = append(files, File{name, data})
		}
	}
	return files
}

// current returns, of merged entries, those after the header that are not obsolete.
func current(entries []*po.Entry) []*po.Entry {
	if end := slices.IndexFunc(entries, func(e *po.Entry) bool { return e.Obsolete }); end >= 0 {
		return entries[1:end]
	}
	return entries[1:]
}
