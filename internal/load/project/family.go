package project

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
)

// family is the files of a syntax that share their names, and so are parsed
// together: all those of a project or, with no project, those of one folder.
type family struct {
	syntax *syntax.Syntax
	folder string
}

// familyOf reports whether a file belongs to one.
func (l *Loader) familyOf(name string) (family, bool) {
	f := family{syntax: syntax.Of(name)}
	if l.FreeFrom != "" {
		f.folder = path.Dir(name)
	}
	return f, f.syntax.ParseAll != nil
}

// parseFamily parses some files of a family with those that are there already, and returns the names of all.
func (l *Loader) parseFamily(f family, names []string, files map[string]*parsed, p *Project) []string {
	for name := range files {
		if other, _ := l.familyOf(name); other == f {
			names = append(names, name)
		}
	}
	if l.FreeFrom != "" {
		names = l.withNeighbours(f, names, p.paths.Near(names[0]))
	}
	slices.Sort(names)
	members := make([]*parsed, len(names))
	pace.Each(len(names), func(i int) { members[i] = l.fetch(names[i]) })

	var sources []*source.File
	var readable []string
	for i, member := range members {
		files[names[i]] = member
		if !member.isUnreadable() {
			sources = append(sources, member.source)
			readable = append(readable, names[i])
		}
	}
	isNew := func(member *parsed) bool { return member.facts == nil }
	if slices.ContainsFunc(members, isNew) || len(readable) > 0 && !slices.Equal(files[readable[0]].relatives, readable) {
		for _, built := range l.buildFamily(f, sources, p.Schema) {
			built.relatives = readable
			files[built.source.Path] = built
		}
	}
	return names
}

// withNeighbours adds the files of the folder that hold what the named ones lack.
func (l *Loader) withNeighbours(f family, names, near []string) []string {
	var read []*source.File
	others := map[string]*source.File{}
	for _, name := range slices.Concat(names, near) {
		if syntax.Of(name) == f.syntax && others[name] == nil {
			others[name] = l.fetch(name).source
		}
	}
	for _, name := range names {
		read = append(read, others[name])
		delete(others, name)
	}
	for len(others) > 0 {
		reached := f.syntax.Reached(read, slices.Collect(maps.Values(others)))
		if len(reached) == 0 {
			break
		}
		for _, src := range reached {
			names = append(names, src.Path)
			read = append(read, src)
			delete(others, src.Path)
		}
	}
	return names
}

func (l *Loader) buildFamily(f family, sources []*source.File, declared *schema.Schema) []*parsed {
	for i, src := range sources {
		sources[i] = new(*src) // tools tell by this pointer that a file has a new tree
	}
	parse := func() ([]*tree.File, [][]diag.Diagnostic) { return f.syntax.ParseAll(sources, declared) }
	again := sync.OnceValue(func() []*tree.File {
		scripts, _ := parse()
		return scripts
	})
	scripts, problems := parse()
	members := make([]*parsed, len(sources))
	pace.Each(len(sources), func(i int) {
		members[i] = l.build(scripts[i], problems[i], l.configOf(sources[i].Path), declared, func() *tree.File { return again()[i] })
	})
	return members
}
