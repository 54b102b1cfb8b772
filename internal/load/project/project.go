// Package project is the one road from files to a program, for games and tools
// alike: list, decode, parse, resolve, check and compile each file, check them
// against each other, and link.
//
// A file's name is its slash-separated path in the project, the same in
// trees, diagnostics and the program.
package project

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/locale"
)

// Loader loads one project, as often as it is asked. It remembers each file,
// and does again only those whose text has changed. It serves one goroutine at a time.
type Loader struct {
	// FS holds the project at its root.
	FS fs.FS
	// Named lists files to read even if they are hidden. With no project, they
	// and those that they reach are all that is read.
	Named []string
	// Overlay holds unsaved text by file name, which is read in place of FS.
	Overlay map[string][]byte
	// Schema, if set, is used in place of the project's own.
	Schema *schema.Schema
	// SameOnDisk promises that no script read by the last load has changed in
	// FS, nor left Overlay, so that none is read again.
	SameOnDisk bool
	// CheckOnly leaves out compiling, for an editor, which never calls [Project.Link].
	CheckOnly bool
	// FreeFrom is set for files that belong to no project. It is the folder on
	// disk that their names start from, and FS must take names that climb out of it.
	FreeFrom string

	own     ownSchema
	configs []*config
	// cache holds the files of the last load, which were checked against cachedFor.
	cache     map[string]*parsed
	cachedFor *schema.Schema
}

// Project is the result of one load. It holds the scripts' text, so a game
// keeps only what [Project.Link] returns.
type Project struct {
	// Schema is never nil.
	Schema *schema.Schema
	// Files is sorted by path.
	Files []*File
	// Diagnostics holds those of every file, scripts or not, sorted by place.
	Diagnostics []diag.Diagnostic

	paths   *paths
	locale  locale.Files
	configs []*config
}

// File is a file in one of the syntaxes.
type File struct {
	Path        string
	Source      *source.File
	Diagnostics []diag.Diagnostic

	parsed *parsed
}

// Tree returns the file's resolved tree, or nil if it could not be read or
// decoded. It is the same pointer from one load to the next, until the file changes.
func (f *File) Tree() *tree.File {
	if f.parsed.tree == nil {
		return nil
	}
	return f.parsed.tree()
}

// Broken reports whether the file has errors, a jump into a broken one included.
func (f *File) Broken() bool { return diag.Count(f.Diagnostics, diag.Error) > 0 }

// Load reads the project as it now is. Errors in scripts are diagnostics. It
// fails, with a [*diag.Failure], only if the folder cannot be read, has no
// scripts, or has a schema that is refused.
func (l *Loader) Load() (*Project, error) {
	listed, err := l.list()
	if err != nil {
		return nil, err
	}
	p := &Project{Diagnostics: append(listed.problems, l.readConfigs(listed.configs)...)}
	p.configs = l.configs
	listed.scripts = slices.DeleteFunc(listed.scripts, l.isLeftOut)
	p.paths = newPaths(l, listed.scripts)
	p.Schema, err = l.readSchema(listed.schema)
	if err != nil {
		return nil, err
	}
	if p.Schema != l.cachedFor {
		l.cache, l.cachedFor = nil, p.Schema
	}
	p.Schema = l.withMarkedLanguage(p.Schema)
	files := map[string]*parsed{}
	for names := listed.scripts; len(names) > 0; {
		names = p.paths.reached(files, l.parseAll(names, files, p))
	}
	l.cache = files
	p.locale = l.localeFiles(listed.locale)
	if refusals := p.check(files, listed.shipping); len(refusals) > 0 {
		return nil, refusedSchema(listed.schema, refusals)
	}
	return p, nil
}

// check checks the files against each other, and returns what they show to be wrong with the schema.
func (p *Project) check(files map[string]*parsed, embedded *shipping) (refusals []diag.Diagnostic) {
	scripts := make([]check.Script, 0, len(files))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := files[name]
		p.Files = append(p.Files, &File{Path: name, Source: file.source, parsed: file})
		scripts = append(scripts, check.Script{Facts: file.facts, Diagnostics: file.diagnostics})
	}
	if p.Schema.Computed != nil {
		facts, warnings := check.File(p.Schema.Computed, p.Schema)
		scripts = append(scripts, check.Script{Facts: facts})
		p.Diagnostics = append(p.Diagnostics, warnings...)
	}
	for _, script := range scripts {
		refusals = append(refusals, script.Refusals(p.Schema)...)
	}
	pace.Yield()
	for i, added := range check.Project(scripts, p.Schema, p.paths) {
		if i == len(p.Files) { // the schema's
			p.Diagnostics = append(p.Diagnostics, added...)
			break
		}
		file := p.Files[i]
		file.Diagnostics = slices.Concat(file.parsed.diagnostics, diag.Detach(added), embedded.check(file.Path))
		diag.Sort(file.Diagnostics)
		for _, d := range file.Diagnostics {
			if d.File == file.Path { // those of its marker file are listed already
				p.Diagnostics = append(p.Diagnostics, d)
			}
		}
	}
	diag.Sort(p.Diagnostics)
	return refusals
}

// File returns the file of this name, or nil.
func (p *Project) File(name string) *File {
	i, found := slices.BinarySearchFunc(p.Files, name, func(f *File, name string) int { return strings.Compare(f.Path, name) })
	if !found {
		return nil
	}
	return p.Files[i]
}

// Resolve returns the file that the script from means by a jump's path, or nil.
func (p *Project) Resolve(from, target string) *File {
	if target == "" {
		return p.File(from)
	}
	if name, inside := p.paths.Resolve(from, target); inside {
		return p.File(name)
	}
	return nil
}

// Link returns the project in playable form, with its broken scripts disabled.
func (p *Project) Link() (*program.Program, error) {
	whole := compile.Project{
		Broken: map[string][]diag.Diagnostic{}, Variables: slices.Collect(maps.Values(p.Schema.Variables)),
		Language: p.Schema.Language, Diagnostics: p.Diagnostics, BrokenPhrases: map[string]string{},
		Renamed: p.Schema.Renamed, Enums: p.Schema.Enums,
		Resolve: func(from, target string) string {
			name, _ := p.paths.Resolve(from, target)
			return name
		},
	}
	if p.Schema.Computed != nil {
		whole.Schema = compile.File(p.Schema.Computed)
	}
	for _, file := range p.Files {
		whole.Variables = append(whole.Variables, file.parsed.variables...) // of two with one name, the first counts
		if !file.Broken() {
			whole.Units = append(whole.Units, file.parsed.unit)
			continue
		}
		whole.Broken[file.Path] = diag.Errors(file.Diagnostics)
		for _, key := range file.parsed.facts.PhraseKeys() {
			whole.BrokenPhrases[strings.Clone(key)] = file.Path
		}
	}
	pace.Yield()
	linked, err := compile.Link(whole)
	if err != nil {
		return nil, &diag.Failure{Code: "project-too-large", Message: err.Error()}
	}
	for i := range linked.Files {
		linked.Files[i].PhrasesOnly = !syntax.IsScript(linked.Files[i].Path)
	}
	locale.Attach(linked, p.Schema, p.locale)
	return linked, nil
}
