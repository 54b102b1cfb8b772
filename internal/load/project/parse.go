package project

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/prose"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
)

// parsed is all that follows from one file's text and the schema. It never changes.
type parsed struct {
	source *source.File
	config *config
	// tree is nil if the file could not be read or decoded.
	tree        func() *tree.File
	facts       *check.Facts
	diagnostics []diag.Diagnostic
	// unit is nil if the file has errors of its own.
	unit *compile.Unit
}

func (l *Loader) parseAll(names []string, declared *schema.Schema) []*parsed {
	files := make([]*parsed, len(names))
	var taken atomic.Int64
	var workers sync.WaitGroup
	work := func() {
		for i := taken.Add(1) - 1; i < int64(len(names)); i = taken.Add(1) - 1 {
			pace.Yield()
			files[i] = l.parse(names[i], declared)
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(names)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return files
}

// parse returns a file as the last load left it, unless its text has changed.
func (l *Loader) parse(name string, declared *schema.Schema) *parsed {
	cached, config := l.cache[name], l.configOf(name)
	reusable := cached != nil && cached.tree != nil && cached.config == config
	if _, unsaved := l.Overlay[name]; reusable && l.SameOnDisk && !unsaved {
		return cached
	}
	data, err := l.read(name)
	if err != nil {
		return unparsed(source.New(name, ""), []diag.Diagnostic{unreadable(name, err)})
	}
	if reusable && cached.source.Text == string(data) { // as for most files, which then need no decoding
		return cached
	}
	src, problems := source.Decode(name, data)
	switch {
	case len(problems) > 0:
		return unparsed(src, problems)
	case reusable && cached.source.Text == src.Text:
		return cached
	}
	pace.Yield()
	return build(src, config, declared)
}

// build parses, resolves, checks and compiles one file.
func build(src *source.File, config *config, declared *schema.Schema) *parsed {
	script, problems := resolved(src, config, declared)
	facts, findings := check.File(script, declared)
	file := &parsed{source: src, config: config, facts: facts, diagnostics: diag.Detach(slices.Concat(problems, findings))}
	if conflicts := prose.Conflicts(src); len(conflicts) > 0 {
		file.diagnostics = diag.Detach(conflicts) // two versions at once cause most of the rest
	}
	file.diagnostics = append(file.diagnostics, config.problems...)
	if diag.Count(file.diagnostics, diag.Error) == 0 {
		file.unit = compile.File(script)
	}
	// A tree is six times the size of its text, and no game needs it again. A tool that does gets a new one.
	file.tree = sync.OnceValue(func() *tree.File {
		again, _ := resolved(src, config, declared)
		return again
	})
	return file
}

func resolved(src *source.File, config *config, declared *schema.Schema) (*tree.File, []diag.Diagnostic) {
	parse := config.parse
	if parse == nil {
		parse = syntax.Of(src.Path).Parse
	}
	script, problems := parse(src, declared)
	problems = append(problems, resolve.File(script, declared)...)
	diag.Sort(problems)
	return script, problems
}

func unparsed(src *source.File, problems []diag.Diagnostic) *parsed {
	return &parsed{source: src, facts: check.Unparsed(src), diagnostics: diag.Detach(problems)}
}
