package report

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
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
	// hubs finds that of each pool. They come last in nodes.
	hubs map[string]*node
	// conditions holds those of every file.
	conditions []condition
}

type file struct {
	Path   string `json:"path"`
	Box    box    `json:"box"`
	Lines  int    `json:"lines"`
	Broken bool   `json:"broken,omitempty"`
	// Play ends the command line that plays the file.
	Play string `json:"play"`

	errors []diag.Diagnostic
	source *source.File
	tree   *tree.File
	// nodes are in written order, and there is at least one.
	nodes  []*node
	hubs   []*node
	entry  *node
	byName map[string]*node
	// links maps the byte offset of a jump to the index of the node that it enters.
	links map[int32]int
	// leaving marks the branches that always jump away or return.
	leaving map[*tree.Branch]bool
	uses    []use

	// These are by line: its row, the exit and the text of the choice written on
	// it, and the index of the innermost condition around it and around its jump.
	rowAt                      map[int]*row
	exitAt                     map[int]*exit
	choiceAt                   map[int]string
	conditionAt, jumpCondition map[int]int
}

type node struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	File  int    `json:"file"`
	Entry bool   `json:"entry,omitempty"`
	Box   box    `json:"box"`
	// Pool marks the hub of one. Heading gives a node's parameters, or its pool and when it takes part.
	Pool    bool   `json:"pool,omitempty"`
	Heading string `json:"heading,omitempty"`
	// Opening is the node's first line, and Choices are the choices that no exit of their own shows.
	Opening string   `json:"opening,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Words   int      `json:"words"`
	Exits   []*exit  `json:"exits,omitempty"`
	Rows    []*row   `json:"rows,omitempty"`
	// The node is shown with the file's lines from FirstLine up to the next node's FirstLine.
	FirstLine int `json:"firstLine"`

	index int
	tree  *tree.Node
	// endCondition is the index of the innermost condition for running off the node's end.
	endCondition int
	// next is the node that this one falls into, if any.
	next *node
}

func newGraph(p *project.Project) *graph {
	g := &graph{project: p, byPath: map[string]*file{}, hubs: map[string]*node{}, conditions: []condition{}}
	for _, loaded := range p.Files {
		f := &file{
			Path: loaded.Path, source: loaded.Source, tree: loaded.Tree(),
			Lines: loaded.Source.Lines(), Broken: loaded.Broken(), errors: diag.Errors(loaded.Diagnostics),
			byName: map[string]*node{}, links: map[int32]int{}, leaving: map[*tree.Branch]bool{},
			rowAt: map[int]*row{}, exitAt: map[int]*exit{}, choiceAt: map[int]string{}, conditionAt: map[int]int{}, jumpCondition: map[int]int{},
		}
		if f.tree == nil {
			f.tree = &tree.File{}
		}
		g.addNodes(f)
		g.files = append(g.files, f)
		g.byPath[f.Path] = f
	}
	g.addHubs()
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
		n := &node{Name: t.Name, Title: cmp.Or(t.Title, t.Name, path.Base(f.Path)), File: len(g.files), index: len(g.nodes), tree: t, FirstLine: 1}
		n.Heading = shorten(f.headingOf(t))
		if i > 0 {
			n.FirstLine = f.source.LineOf(t.Start)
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

func (f *file) headingOf(n *tree.Node) string {
	var parameters []string
	for _, param := range n.Params {
		parameters = append(parameters, strings.TrimSuffix("$"+param.Var.Name+" = "+f.spell(param.Default), " = "))
	}
	if n.Storylet == nil {
		return inParentheses(parameters)
	}
	return joinWords(inParentheses(parameters), "in", n.Storylet.Pool, f.terms(&n.Storylet.Option))
}

// titleFrom names a node, and its file too if that is not the file of the other.
func (g *graph) titleFrom(from, to *node) string {
	if name := path.Base(g.files[to.File].Path); to.File != from.File && name != to.Title && !to.Pool {
		return to.Title + " · " + name
	}
	return to.Title
}

func (f *file) lineOf(at tree.Span) int { return f.source.LineOf(at.Start) }

func (f *file) nodeAt(line int) *node {
	return f.nodes[max(sort.Search(len(f.nodes), func(i int) bool { return f.nodes[i].FirstLine > line })-1, 0)]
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
