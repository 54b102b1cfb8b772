package report

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/tools/world"
)

// use is a place where a variable is set or read.
type use struct {
	tree.Span
	name string
	sets bool
}

// declaration is a variable of replique.toml, with its first value as a script would write it.
type declaration struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (g *graph) declarations() []declaration {
	declared, list := g.project.Schema.Variables, []declaration{}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		list = append(list, declaration{name, world.Spell(declared[name].Default)})
	}
	return list
}

// phraseTag matches a $name in a phrase, which may be a variable, a noun or a verb.
var phraseTag = regexp.MustCompile(`\\?\$[\pL\pN\pM_]+`)

// findUses gives each file its uses of variables.
func (g *graph) findUses() {
	known := map[string]bool{}
	for name := range g.project.Schema.Variables {
		known[name] = true
	}
	for _, f := range g.files {
		for _, n := range f.tree.Nodes {
			tree.Walk(n.Body, f.noteUse)
		}
		for _, phrase := range f.tree.Phrases {
			tree.WalkPhrase(phrase.Body, f.noteUse)
		}
		for _, u := range f.uses {
			known[u.name] = true
		}
	}
	for _, f := range g.files {
		for _, phrase := range f.tree.Phrases {
			text := f.source.Slice(phrase.Span)
			for _, at := range phraseTag.FindAllStringIndex(text, -1) {
				if name := text[at[0]+1 : at[1]]; known[name] {
					f.addUse(name, tree.Span{Start: phrase.Start + int32(at[0]), End: phrase.Start + int32(at[1])}, false)
				}
			}
		}
	}
}

func (f *file) noteUse(element tree.Element) bool {
	switch e := element.(type) {
	case *tree.Var:
		f.addUse(e.Name, e.Span, false)
	case *tree.Query: // a variable answers it if the game does not
		name, _, _ := strings.Cut(e.Key, ".")
		f.addUse(name, e.Span, false)
	case *tree.Let:
		f.addUse(e.Var.Name, e.Var.Span, true)
	case *tree.Assign:
		f.addUse(e.Var.Name, e.Var.Span, true)
	case *tree.Choose:
		if e.Picked != nil {
			f.addUse(e.Picked.Name, e.Picked.Span, true)
		}
	}
	return true
}

func (f *file) addUse(name string, at tree.Span, sets bool) {
	if name != "" && !value.IsHidden(name) {
		f.uses = append(f.uses, use{at, name, sets})
	}
}

// listUses tells the rows of a file which variables they set and read.
func (f *file) listUses() {
	for _, u := range f.uses {
		r := f.rowAt[f.lineOf(u.Span)]
		if r == nil {
			continue
		}
		names := &r.Reads
		if u.sets {
			names = &r.Sets
		}
		if !slices.Contains(*names, u.name) {
			*names = append(*names, u.name)
		}
	}
}

// written returns where a use spells its variable's name, with any $ before it.
func (u use) written(text string) (tree.Span, bool) {
	before, _, found := strings.Cut(text[u.Start:u.End], u.name)
	start := u.Start + int32(len(strings.TrimSuffix(before, "$")))
	return tree.Span{Start: start, End: u.Start + int32(len(before)+len(u.name))}, found
}
