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

// declaration is what replique.toml, or a script, declares of a variable.
type declaration struct {
	Name string `json:"name"`
	// Value is its first value, as a script would write it, and Words are those of its enum.
	Value string   `json:"value,omitempty"`
	Words []string `json:"words,omitempty"`
	// Formula is set for a computed variable, and Reads names the variables in it.
	Formula string   `json:"formula,omitempty"`
	Reads   []string `json:"reads,omitempty"`
}

// declarations may list a variable twice, with different fields.
func (g *graph) declarations() []declaration {
	schema, list := g.project.Schema, []declaration{}
	for _, name := range slices.Sorted(maps.Keys(schema.Variables)) {
		list = append(list, declaration{Name: name, Value: world.Spell(schema.Variables[name].Default)})
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Enums)) {
		list = append(list, declaration{Name: name, Words: schema.Enums[name]})
	}
	if schema.Computed != nil {
		list = append(list, formulasOf(schema.Computed)...)
	}
	for _, f := range g.files {
		list = append(list, formulasOf(f.tree)...)
	}
	return list
}

func formulasOf(script *tree.File) (list []declaration) {
	for _, computed := range script.Computed {
		holder := &file{source: script.Source}
		tree.WalkElement(computed.Value, holder.noteUse)
		declared := declaration{Name: computed.Name, Formula: holder.spell(computed.Value)}
		for _, u := range holder.uses {
			if !slices.Contains(declared.Reads, u.name) {
				declared.Reads = append(declared.Reads, u.name)
			}
		}
		list = append(list, declared)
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
			tree.WalkElement(n, f.noteUse)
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
		f.addVariable(e, false)
	case *tree.Query: // a variable answers it if the game does not
		name, _, _ := strings.Cut(e.Key, ".")
		f.addUse(name, e.Span, false)
	case *tree.Let:
		f.addVariable(e.Var, true)
	case *tree.Assign:
		f.addVariable(e.Var, true)
	case *tree.Choose:
		if e.Picked != nil {
			f.addUse(e.Picked.Name, e.Picked.Span, true)
		}
	}
	return true
}

// addVariable leaves out a local, which has nothing to do with others of its name.
func (f *file) addVariable(v *tree.Var, sets bool) {
	if v.Binding == nil || !v.IsLocal() {
		f.addUse(v.Name, v.Span, sets)
	}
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
