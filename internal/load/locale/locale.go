// Package locale is a project's locale folder: story.pot, which keeps the ids
// of lines, and a gettext file for each translation.
//
// A game asks a [Locale] for ids and for programs in other languages. Package
// translation, which no game links, checks and updates the folder. The tests of both are there.
package locale

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/schema"
)

// Folder is the name of the folder, at the root of a project.
const Folder = "locale"

// TemplateName is the path of story.pot.
const TemplateName = Folder + "/story.pot"

// Owns reports whether a file of a project is story.pot or a translation.
func Owns(name string) bool {
	return strings.EqualFold(name, TemplateName) || strings.EqualFold(path.Dir(name), Folder) && strings.EqualFold(path.Ext(name), ".po")
}

// Files is what a project's locale folder holds.
type Files struct {
	// Names lists those that the package [Owns].
	Names []string
	Reader
}

// Reader reads the files of a project. Any goroutine may call it.
type Reader interface {
	// Read returns a file's bytes, or the error that says why it cannot.
	Read(name string) ([]byte, *diag.Diagnostic)
}

// Locale implements [program.Locale] for one program.
type Locale struct {
	// Base is the program in the scripts' own language.
	Base   *program.Program
	Schema *schema.Schema
	// TemplateErrors are those of story.pot.
	TemplateErrors []diag.Diagnostic

	files Files
	ids   func() *ids
	// begun and resolved say how far ids has got.
	begun, resolved atomic.Bool

	// translations holds a func() (*program.Program, error) for each language asked for.
	translations sync.Map
}

// Attach gives a program its locale. If there is a story.pot the ids are
// resolved at once, so that no frame has to read it, and otherwise when one is first wanted.
func Attach(p *program.Program, declared *schema.Schema, files Files) {
	l := &Locale{Base: p, Schema: declared, files: files}
	l.ids = sync.OnceValue(func() *ids {
		defer l.resolved.Store(true)
		template := l.ReadTemplate()
		l.TemplateErrors = template.Errors
		return resolveIDs(p, template)
	})
	p.Locale = l
	if l.find(TemplateName) != "" {
		l.ids()
	}
}

// Of returns the locale that [Attach] gave a program.
func Of(p *program.Program) *Locale { return p.Locale.(*Locale) }

// Reader returns the one that [Attach] was given.
func (l *Locale) Reader() Reader { return l.files.Reader }

// FormerIDs gives the id that story.pot has for each line that has since been pinned, by its pin.
func (l *Locale) FormerIDs() map[string]string { return l.ids().former }

// Twins gives, for each line that a merge left with the id of another, that id by the one it has now.
func (l *Locale) Twins() map[string]string { return l.ids().twins }

// ID implements [program.Locale].
func (l *Locale) ID(stmt int32) string { return l.ids().of(stmt) }

// Mark implements [program.Locale].
func (l *Locale) Mark(pc int32) uint64 { return l.ids().marks[pc] }

// fewStmts is how many statements get their ids within a small part of a frame.
const fewStmts = 500

// Ready implements [program.Locale].
func (l *Locale) Ready() bool {
	if len(l.Base.Stmts) <= fewStmts || l.resolved.Load() {
		return true
	}
	if !l.begun.Swap(true) {
		go l.ids()
	}
	return false
}

// Languages implements [program.Locale].
func (l *Locale) Languages() []string {
	return append([]string{l.Base.Language}, l.Schema.Translations...)
}

// Translate implements [program.Locale].
func (l *Locale) Translate(tag string) (*program.Program, error) {
	if asked := lang.Of(tag); asked.Pseudo() != "" && l.find(fileName(tag)) == "" {
		return l.once(asked.Tag.String(), l.pseudo)
	}
	chain, known := l.Fallbacks(tag)
	switch {
	case !known:
		return nil, &diag.Failure{Code: "unknown-language", Message: fmt.Sprintf("the project has no language `%s`, only %s; list it under `translations` in %s%s",
			tag, strings.Join(l.Languages(), ", "), schema.FileName, diag.DidYouMean(tag, l.Languages()))}
	case len(chain) == 0:
		return l.Base, nil
	}
	return l.once(chain[0], func(string) (*program.Program, error) { return l.translate(chain) })
}

// once compiles a language the first time that it is asked for.
func (l *Locale) once(tag string, compile func(tag string) (*program.Program, error)) (*program.Program, error) {
	load, _ := l.translations.LoadOrStore(tag, sync.OnceValues(func() (*program.Program, error) { return compile(tag) }))
	p, err := load.(func() (*program.Program, error))()
	if err != nil {
		l.translations.Delete(tag) // the next attempt may fare better
	}
	return p, err
}

func fileName(tag string) string { return Folder + "/" + tag + ".po" }

// find returns a file's name as the folder spells it, or "" if it is not there.
func (l *Locale) find(name string) string {
	if slices.Contains(l.files.Names, name) {
		return name
	}
	if i := slices.IndexFunc(l.files.Names, func(other string) bool { return lang.SameName(other, name) }); i >= 0 {
		return l.files.Names[i]
	}
	return ""
}

// Read returns a file's name as it is spelled, and its bytes. One that is not there is empty.
func (l *Locale) Read(name string) (spelled string, data []byte, failure *diag.Diagnostic) {
	spelled = l.find(name)
	if spelled != "" {
		data, failure = l.files.Read(spelled)
	}
	return cmp.Or(spelled, name), data, failure
}
