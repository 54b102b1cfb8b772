// Package yarn reads the scripts of Yarn Spinner 3.2.
//
// Unlike those of the other syntaxes, a project's Yarn files share their names. In
//
//	<<set $mood to .Glad>>
//	<<jump Market>>
//
// the enum, the variable's type and the node may each come from another file.
// So they are read together, in three passes:
//
//  1. Each file is parsed alone. That builds its tree, and notes what it
//     declares, what types its expressions need, and what must wait.
//  2. The notes of all files are put together: titles in nodes.go, enums in
//     enum.go, variables in variables.go, types in types.go.
//  3. What had to wait is filled in, such as a jump's file and a case's value.
//
// The parser is our own. docs/yarn.md lists where it differs from Yarn's.
package yarn

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// script is one file, with the notes of the first pass.
type script struct {
	source.Report
	file   *tree.File
	schema *schema.Schema

	nodes        []*node
	enums        []*enum
	declarations []*declaration
	// variables and functions hold those that the file names, in written order.
	variables []*variable
	functions []*function
	cases     []*caseUse
	typeUses  []*typeUse
	demands   []demand
	// titles lists the nodes that the file names.
	titles        []string
	pins, shadows []pinned
	// waiting is the work of the third pass.
	waiting []func(*project)
}

// project holds the names that all files share.
type project struct {
	schema    *schema.Schema
	scripts   []*script
	titles    map[string]*node
	enums     map[string]*enum
	variables map[string]*variable
	// untracked lists the nodes whose visits never count, and suggestions counts the names sought for a typo.
	untracked   []string
	suggestions int
	// titleLists holds, once it is wanted, a dict of the groups and one of the other nodes.
	titleLists map[bool]value.Value
}

// Parse returns the tree and the diagnostics of each file. After errors, a tree holds what survived.
func Parse(sources []*source.File, declared *schema.Schema) ([]*tree.File, [][]diag.Diagnostic) {
	p := &project{schema: declared, scripts: parseEach(sources, declared)}
	p.gatherNodes()
	p.checkShadows()
	p.gatherEnums()
	p.gatherVariables()
	p.inferTypes()
	p.settleVariables()

	files, found := make([]*tree.File, len(sources)), make([][]diag.Diagnostic, len(sources))
	for i, s := range p.scripts {
		pace.Yield()
		for _, finish := range s.waiting {
			finish(p)
		}
		files[i], found[i] = s.file, s.Diagnostics
	}
	return files, found
}

func parseEach(sources []*source.File, declared *schema.Schema) []*script {
	scripts := make([]*script, len(sources))
	pace.Each(len(sources), func(i int) { scripts[i] = parseScript(sources[i], declared) })
	return scripts
}

// later leaves work for the third pass.
func (s *script) later(work func(*project)) { s.waiting = append(s.waiting, work) }

// Looking for the closest name reads them all, so only the first mistakes get one.
const maxSuggestions = 100

// suggest adds "did you mean" and a quick fix to a diagnostic whose place holds a sigil, such as $, and a name.
func suggest[T any](p *project, d *diag.Diagnostic, sigil, name string, known map[string]T) {
	p.suggestions++
	if p.suggestions > maxSuggestions {
		return
	}
	if right := diag.Closest(name, slices.Collect(maps.Keys(known))); right != "" {
		d.Replacement = sigil + right
		d.Message += diag.Suggest(d.Replacement)
	}
}

// place is a span in some script.
type place struct {
	in *script
	at source.Span
}

// clash reports that something is defined twice.
func (here place) clash(other place, code diag.Code, format string, args ...any) {
	here.in.Errorf(here.at, code, format, args...).
		Related = []diag.Note{{Place: other.in.File.Place(other.at), Message: "the other one is here"}}
}
