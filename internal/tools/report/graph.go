package report

import (
	"cmp"
	"path"
	"slices"
	"sort"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/project"
)

// nowhere stands for the index of a node where there is none.
const nowhere = -1

type graph struct {
	project *project.Project
	files   []*file
	nodes   []*node
	byPath  map[string]*file
}

type file struct {
	Path string `json:"path"`
	Box  box    `json:"box"`

	source *source.File
	tree   *tree.File
	// nodes are in written order, and there is at least one.
	nodes  []*node
	entry  *node
	byName map[string]*node
	// links maps the byte offset of a jump to the index of the node that it enters.
	links map[int32]int
}

type node struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	File  int    `json:"file"`
	Entry bool   `json:"entry,omitempty"`
	Box   box    `json:"box"`
	// Opening is the node's first line, and Choices are the choices that stay in the node.
	Opening string   `json:"opening,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Words   int      `json:"words"`
	Exits   []*exit  `json:"exits,omitempty"`
	Rows    []row    `json:"rows,omitempty"`

	index int
	tree  *tree.Node
	// The node is shown with the file's lines from firstLine up to the next node's firstLine.
	firstLine int
	// next is the node that this one falls into, if any.
	next *node
}

func newGraph(p *project.Project) *graph {
	g := &graph{project: p, byPath: map[string]*file{}}
	for _, loaded := range p.Files {
		f := &file{Path: loaded.Path, source: loaded.Source, tree: loaded.Tree(), byName: map[string]*node{}, links: map[int32]int{}}
		if f.tree == nil {
			f.tree = &tree.File{}
		}
		g.addNodes(f)
		g.files = append(g.files, f)
		g.byPath[f.Path] = f
	}
	return g
}

func (g *graph) addNodes(f *file) {
	written, entry := f.tree.Nodes, f.tree.Entry
	switch {
	case len(written) == 0: // phrases, or a file that could not be read
		written, entry = []*tree.Node{{}}, 0
	case len(written) > 1 && written[0].Name == "" && len(written[0].Body) == 0 && written[0].FallsThrough: // nothing above the first heading or label
		written, entry = written[1:], 0
	}
	for i, t := range written {
		n := &node{Name: t.Name, Title: cmp.Or(t.Title, t.Name, path.Base(f.Path)), File: len(g.files), index: len(g.nodes), tree: t, firstLine: 1}
		if i > 0 {
			n.firstLine = f.source.LineOf(t.Start)
			if written[i-1].FallsThrough {
				f.nodes[i-1].next = n
			}
		}
		f.nodes = append(f.nodes, n)
		g.nodes = append(g.nodes, n)
		f.byName[t.Name] = cmp.Or(f.byName[t.Name], n) // of two with one name, jumps enter the first
	}
	f.entry = f.nodes[entry]
	f.entry.Entry = len(f.tree.Nodes) > 0
	f.byName[""] = f.entry
}

func (f *file) nodeAt(line int) *node {
	return f.nodes[max(sort.Search(len(f.nodes), func(i int) bool { return f.nodes[i].firstLine > line })-1, 0)]
}

// target returns the node that a jump of a file enters, or nil.
func (g *graph) target(from *file, target tree.Target) *node {
	if to := g.project.Resolve(from.Path, target.File); to != nil {
		return g.byPath[to.Path].byName[target.Node]
	}
	return nil
}

func (f *file) hasDiagram() bool {
	return slices.ContainsFunc(f.tree.Aids, func(aid tree.Aid) bool { return aid.Language == "mermaid" })
}
