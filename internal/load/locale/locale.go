// Package locale is a project's locale folder: story.pot, which keeps the ids
// of lines, and a gettext file for each translation.
//
// A game asks a [Locale] for ids and for programs in other languages. The tools
// also check it, update it, and exchange its texts with spreadsheets.
package locale

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/language"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/schema"
)

// Folder is the name of the folder, at the root of a project.
const Folder = "locale"

const templateName = Folder + "/story.pot"

// Owns reports whether a file of a project is story.pot or a translation.
func Owns(name string) bool {
	return strings.EqualFold(name, templateName) || strings.EqualFold(path.Dir(name), Folder) && strings.EqualFold(path.Ext(name), ".po")
}

// Files is what a project's locale folder holds.
type Files struct {
	// Names lists those that the package [Owns].
	Names []string
	// Read returns a file's bytes, or the error that says why it cannot. Any goroutine may call it.
	Read func(name string) ([]byte, *diag.Diagnostic)
}

// Locale implements [program.Locale] for one program.
type Locale struct {
	base   *program.Program
	schema *schema.Schema
	files  Files
	ids    func() *ids
	// begun and resolved say how far ids has got.
	begun, resolved atomic.Bool
	// templateErrors are those of story.pot, once ids has been called.
	templateErrors []diag.Diagnostic

	// translations holds a func() (*program.Program, error) for each language asked for.
	translations sync.Map
}

// Attach gives a program its locale. If there is a story.pot the ids are
// resolved at once, so that no frame has to read it, and otherwise when one is first wanted.
func Attach(p *program.Program, declared *schema.Schema, files Files) {
	l := &Locale{base: p, schema: declared, files: files}
	l.ids = sync.OnceValue(func() *ids {
		defer l.resolved.Store(true)
		var records []record
		records, l.templateErrors = l.readTemplate()
		return resolveIDs(p, records)
	})
	if p.Locale = l; l.find(templateName) != "" {
		l.ids()
	}
}

// of returns the locale of a project. What only tools do with it is no method,
// since the linker keeps every exported method in an Ebitengine game.
func of(project *program.Program) *Locale { return project.Locale.(*Locale) }

// ID implements [program.Locale].
func (l *Locale) ID(stmt int32) string { return l.ids().of(stmt) }

// fewStmts is how many statements get their ids within a small part of a frame.
const fewStmts = 500

// Ready implements [program.Locale].
func (l *Locale) Ready() bool {
	if len(l.base.Stmts) <= fewStmts || l.resolved.Load() {
		return true
	}
	if !l.begun.Swap(true) {
		go l.ids()
	}
	return false
}

// Languages implements [program.Locale].
func (l *Locale) Languages() []string {
	return append([]string{l.base.Language}, l.schema.Translations...)
}

// Translate implements [program.Locale].
func (l *Locale) Translate(tag string) (*program.Program, error) {
	chain, known := l.fallbacks(tag)
	switch {
	case !known:
		return nil, &diag.Failure{Code: "unknown-language", Message: fmt.Sprintf("the project has no language `%s`, only %s; list it under `translations` in %s%s",
			tag, strings.Join(l.Languages(), ", "), schema.FileName, diag.DidYouMean(tag, l.Languages()))}
	case len(chain) == 0:
		return l.base, nil
	}
	load, _ := l.translations.LoadOrStore(chain[0], sync.OnceValues(func() (*program.Program, error) { return l.translate(chain) }))
	p, err := load.(func() (*program.Program, error))()
	if err != nil {
		l.translations.Delete(chain[0]) // the next attempt may fare better
	}
	return p, err
}

// fallbacks returns the translations that a language takes its texts from, the
// nearest first, and whether the project has any of them or is written in one.
func (l *Locale) fallbacks(tag string) (chain []string, known bool) {
	for ; tag != ""; tag = tag[:max(strings.LastIndexAny(tag, "-_"), 0)] {
		isIt := func(other string) bool { return sameName(other, tag) }
		if isIt(l.base.Language) {
			return chain, true
		}
		if i := slices.IndexFunc(l.schema.Translations, isIt); i >= 0 {
			chain = append(chain, l.schema.Translations[i])
		} else if parsed, err := language.Raw.Parse(tag); err == nil && l.find(fileName(tag)) != "" {
			chain = append(chain, parsed.String())
		}
	}
	return chain, len(chain) > 0
}

// inUse returns the translations of the schema, and those that they fall back to.
func (l *Locale) inUse() (tags []string) {
	for _, declared := range l.schema.Translations {
		chain, _ := l.fallbacks(declared)
		for _, tag := range chain {
			if !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

// sameName lets pt_BR.po, as gettext's tools name it, stand for pt-BR.po.
func sameName(a, b string) bool { return strings.EqualFold(gettextName(a), gettextName(b)) }

func gettextName(tag string) string { return strings.ReplaceAll(tag, "-", "_") }

func fileName(tag string) string { return Folder + "/" + tag + ".po" }

// find returns a file's name as the folder spells it, or "" if it is not there.
func (l *Locale) find(name string) string {
	if slices.Contains(l.files.Names, name) {
		return name
	}
	if i := slices.IndexFunc(l.files.Names, func(other string) bool { return sameName(other, name) }); i >= 0 {
		return l.files.Names[i]
	}
	return ""
}

// read returns a file's name as it is spelled, and its bytes. One that is not there is empty.
func (l *Locale) read(name string) (spelled string, data []byte, failure *diag.Diagnostic) {
	if spelled = l.find(name); spelled != "" {
		data, failure = l.files.Read(spelled)
	}
	return cmp.Or(spelled, name), data, failure
}

func (l *Locale) readTemplate() ([]record, []diag.Diagnostic) {
	name, data, failure := l.read(templateName)
	if failure != nil {
		return nil, []diag.Diagnostic{*failure}
	}
	records, errors := readRecords(name, data)
	return records, diag.Detach(errors)
}
