package project

import (
	"slices"
	"sync"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
)

// parsed is all that follows from one file's text, its family's and the schema. It never changes.
type parsed struct {
	source *source.File
	config *config
	// tree is nil if the file could not be read or decoded.
	tree        func() *tree.File
	facts       *check.Facts
	diagnostics []diag.Diagnostic
	// unit is nil if the file has errors of its own, or is only checked.
	unit *compile.Unit
	// variables holds those that it declares. They count even if it has errors, since other files use them.
	variables []value.Variable
	// relatives names the files that it was parsed with, if it has a family.
	relatives []string
}

// parseAll adds files to those that have been parsed. It returns the names of all that it has parsed.
func (l *Loader) parseAll(names []string, files map[string]*parsed, p *Project) []string {
	var alone, together []string
	families := map[family][]string{}
	for _, name := range names {
		if f, hasFamily := l.familyOf(name); hasFamily {
			families[f] = append(families[f], name)
		} else {
			alone = append(alone, name)
		}
	}
	for f, members := range families {
		together = append(together, l.parseFamily(f, members, files, p)...)
	}
	results := make([]*parsed, len(alone))
	pace.Each(len(alone), func(i int) { results[i] = l.parse(alone[i], p.Schema) })
	for i, name := range alone {
		files[name] = results[i]
	}
	return append(alone, together...)
}

// fetch returns a file as the last load left it, unless its text has changed.
// Then it has only its source, or else the reason why it cannot be read.
func (l *Loader) fetch(name string) *parsed {
	cached := l.cache[name]
	reusable := cached != nil && cached.tree != nil && cached.config == l.configOf(name)
	if _, unsaved := l.Overlay[name]; reusable && l.SameOnDisk && !unsaved {
		return cached
	}
	data, err := l.readString(name)
	if err != nil {
		return unparsed(source.New(name, ""), []diag.Diagnostic{unreadable(name, err)})
	}
	if reusable && cached.source.Text == data { // as for most files, which then need no decoding
		return cached
	}
	src, problems := source.DecodeString(name, data)
	problems = append(problems, CheckDensity(src)...)
	switch {
	case len(problems) > 0:
		return unparsed(src, problems)
	case reusable && cached.source.Text == src.Text:
		return cached
	}
	return &parsed{source: src}
}

func (l *Loader) parse(name string, declared *schema.Schema) *parsed {
	file := l.fetch(name)
	if file.facts != nil {
		return file
	}
	pace.Yield()
	src, config := file.source, l.configOf(name)
	parse := config.Parse
	if parse == nil {
		parse = syntax.Of(name).Parse
	}
	script, problems := parse(src, declared)
	return l.build(script, problems, config, declared, func() *tree.File {
		again, _ := parse(src, declared)
		return again
	})
}

// build resolves, checks and compiles a file that has just been parsed.
func (l *Loader) build(script *tree.File, problems []diag.Diagnostic, config *config, declared *schema.Schema, parseAgain func() *tree.File) *parsed {
	src := script.Source
	problems = append(problems, resolve.File(script, declared)...)
	diag.Sort(problems)
	facts, findings := check.File(script, declared)
	file := &parsed{source: src, config: config, facts: facts, diagnostics: diag.Detach(slices.Concat(problems, findings))}
	if conflicts := src.Conflicts(); len(conflicts) > 0 {
		file.diagnostics = diag.Detach(conflicts) // two versions at once cause most of the rest
	}
	file.diagnostics = append(file.diagnostics, config.problems...)
	if diag.Count(file.diagnostics, diag.Error) == 0 && !l.CheckOnly {
		file.unit = compile.File(script)
	}
	for _, variable := range script.Variables {
		file.variables = append(file.variables, value.Variable{Name: variable.Name, Shared: true, Default: variable.Default, Inferred: variable.Inferred})
	}
	// A tree is six times the size of its text, and no game needs it again. A tool that does gets a new one.
	file.tree = sync.OnceValue(func() *tree.File {
		again := parseAgain()
		resolve.File(again, declared)
		return again
	})
	return file
}

func (p *parsed) isUnreadable() bool { return p.facts != nil && p.tree == nil }

func unparsed(src *source.File, problems []diag.Diagnostic) *parsed {
	return &parsed{source: src, facts: check.Unparsed(src), diagnostics: diag.Detach(problems)}
}
