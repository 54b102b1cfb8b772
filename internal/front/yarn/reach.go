package yarn

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
)

// Reached returns those of the other files that define a node, an enum or a
// variable which the files read so far use and lack. It serves files that
// belong to no project, whose neighbours may be stories of their own.
func Reached(read, others []*source.File) (reached []*source.File) {
	scripts := parseEach(slices.Concat(read, others), &schema.Schema{})
	lacking := map[string]bool{}
	for _, s := range scripts[:len(read)] {
		for _, name := range s.uses() {
			lacking[name] = true
		}
	}
	for _, s := range scripts[:len(read)] {
		for _, name := range s.defines(false) {
			delete(lacking, name)
		}
	}
	for _, s := range scripts[len(read):] {
		if slices.ContainsFunc(s.defines(true), func(name string) bool { return lacking[name] }) {
			reached = append(reached, s.File)
		}
	}
	return reached
}

// uses lists titles, variables with their $, cases with their dot, and line ids with a #.
func (s *script) uses() []string {
	names := slices.Clone(s.titles)
	for _, v := range s.variables {
		names = append(names, "$"+v.name)
	}
	for _, use := range s.cases {
		names = append(names, "."+use.name)
	}
	for _, shadow := range s.shadows {
		names = append(names, "#"+shadow.id)
	}
	return names
}

// defines spells names as uses does. A group is never whole, so it counts only if asked for.
func (s *script) defines(groups bool) (names []string) {
	for _, n := range s.nodes {
		if groups || n.Storylet == nil {
			names = append(names, n.title)
		}
	}
	for _, d := range s.declarations {
		names = append(names, "$"+d.name)
	}
	for _, e := range s.enums {
		for name := range e.values {
			names = append(names, "."+name)
		}
	}
	for _, pin := range s.pins {
		names = append(names, "#"+pin.id)
	}
	return names
}
