package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/explore"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

// DefaultMaxStates keeps the search of a large story to about a second.
const DefaultMaxStates = 100_000

// exploreAll plays every path from the entry of each script, in this order.
func exploreAll(p *project.Project, starts []*file, options Options) (*explore.Result, explore.Routes, error) {
	linked, err := p.Link()
	if err != nil {
		return nil, explore.Routes{}, err
	}
	game := cmp.Or(options.World, &world.World{})
	var paths []string
	for _, f := range starts {
		paths = append(paths, f.Path)
	}
	return explore.RunWithRoutes(bridge.Project(linked), explore.Options{
		Starts: paths, Host: game.Host(), MaxStates: cmp.Or(options.MaxStates, DefaultMaxStates), Talks: options.Talks,
		Prepare: func(_ *runner.Story, r *runner.Runner) error { return game.SetVariables(r) },
	})
}

// markUnreached marks the rows that no path shows, and returns the ways in which that may fall short.
func (g *graph) markUnreached(found *explore.Result) (caveats []string) {
	// A broken file does not play, so all that only it leads to would pass for unreached.
	if slices.ContainsFunc(g.files, func(f *file) bool { return f.Broken }) {
		g.markOrphans()
		return []string{"Some files have errors, so only nodes that no jump leads to are listed. Mend the errors before you cut any."}
	}
	for _, place := range found.Unreached {
		if r := g.byPath[place.File].rowAt[place.Line]; r != nil {
			r.Unreached = true
		}
	}
	caveats = []string{}
	if !found.Complete() {
		caveats = append(caveats, "Not every path was tried ("+found.Gaps[0].String()+"), so only lines that nothing leads to are listed.")
	}
	if found.Complete() && found.StillChanging {
		caveats = append(caveats, "The story is still changing after the last talk that was tried. With more --talks, more lines may be reached.")
	}
	if len(found.Faults) > 0 {
		caveats = append(caveats, "Some paths stop at an error in play, which Problems lists. Lines after it count as unreached.")
	}
	return caveats
}

// markOrphans marks the speeches of the nodes that no chain of exits leads to from a file's entry.
func (g *graph) markOrphans() {
	var pending []*node
	for _, f := range g.files {
		pending = append(pending, f.entry)
	}
	pending = append(pending, g.possiblyMeant()...)
	reached := make([]bool, len(g.nodes))
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if reached[n.index] {
			continue
		}
		reached[n.index] = true
		for _, e := range n.Exits {
			if e.To != nowhere {
				pending = append(pending, g.nodes[e.To])
			}
		}
	}
	for _, n := range g.nodes {
		for _, r := range n.Rows {
			r.Unreached = !reached[n.index] && r.Says != nil
		}
	}
}

// possiblyMeant returns the nodes that a jump may lead to though no exit shows
// it: because the jump is computed, is misspelt, or was lost to a mistake in its file.
func (g *graph) possiblyMeant() (nodes []*node) {
	named := map[string]bool{}
	for _, f := range g.files {
		if f.Broken && f.source.Text == "" { // it may be too large or locked, and lead anywhere
			return g.nodes
		}
		for _, word := range strings.FieldsFunc(f.doubtfulText(), isBetweenNames) {
			named[strings.ToLower(word)] = true
		}
		if slices.ContainsFunc(f.nodes, (*node).computesJump) {
			nodes = append(nodes, f.nodes...)
		}
	}
	for _, n := range g.nodes {
		if named[strings.ToLower(n.Name)] {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// doubtfulText returns what a broken file has that may name a node: the text
// that is in no statement, each line with an error, and the error's "did you mean".
func (f *file) doubtfulText() string {
	if !f.Broken {
		return ""
	}
	var text []string
	for _, d := range f.errors {
		if d.File == f.Path && d.Line >= 1 && d.Line <= f.source.Lines() {
			text = append(text, f.source.Slice(f.source.LineSpan(d.Line)), d.Replacement)
		}
	}
	for _, r := range f.rowAt {
		for _, part := range r.Runs {
			if part.Ink == inkNames[inkQuiet] {
				text = append(text, part.Text)
			}
		}
	}
	return strings.Join(text, " ")
}

func isBetweenNames(r rune) bool {
	return r != '_' && r != '-' && !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}

func (n *node) computesJump() bool {
	return slices.ContainsFunc(n.Exits, func(e *exit) bool { return e.Kind == exitComputed })
}
