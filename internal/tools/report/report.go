// Package report writes a project as one HTML page that needs nothing else.
//
// The page is a fixed script and style sheet, and the project as JSON. The
// script puts all of the project's text into the page as text, and a content
// security policy lets nothing else run or load.
package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/explore"
	"github.com/ebreplique/replique/internal/tools/world"
)

// Options holds what a page shows besides the scripts.
type Options struct {
	Title string
	// World, which may be nil, stands in for the game in the search for unreached lines.
	World *world.World
	// MaxStates is [DefaultMaxStates] if 0.
	MaxStates int
	// Mermaid is the text of mermaid.min.js. Without it, diagrams are shown as their source.
	Mermaid string
}

// story is what the page's script reads.
type story struct {
	Size     box        `json:"size"`
	Files    []*file    `json:"files"`
	Nodes    []*node    `json:"nodes"`
	Wires    []wire     `json:"wires"`
	Problems []problem  `json:"problems"`
	Caveats  []string   `json:"caveats"`
	Speakers []*speaker `json:"speakers"`
	Mermaid  string     `json:"mermaid"`
}

type problem struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	Message  string        `json:"message"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	// Node is nowhere for a file that is no script.
	Node int `json:"node"`
}

//go:embed page
var pageFiles embed.FS

// Write writes the page of a project.
func Write(w io.Writer, p *project.Project, options Options) error {
	s, err := newStory(p, options)
	if err != nil {
		return err
	}
	var script []byte
	for _, name := range []string{"shared.js", "graph.js", "listing.js", "panel.js"} {
		part, _ := pageFiles.ReadFile("page/" + name)                         // embedded
		script = append(script, bytes.ReplaceAll(part, []byte("\r"), nil)...) // a browser hashes no CR that a checkout added
	}
	style, _ := pageFiles.ReadFile("page/page.css")
	allowed := hashOf(string(script))
	if options.Mermaid != "" {
		allowed += " " + hashOf(options.Mermaid)
	}
	return template.Must(template.ParseFS(pageFiles, "page/page.html")).Execute(w, struct {
		Title, Policy string
		Style         template.CSS
		Script        template.JS
		Story         *story
	}{
		options.Title, "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; script-src " + allowed,
		template.CSS(style), template.JS(script), s,
	})
}

func hashOf(script string) string {
	sum := sha256.Sum256([]byte(script))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func newStory(p *project.Project, options Options) (*story, error) {
	found, err := exploreAll(p, options)
	if err != nil {
		return nil, err
	}
	g := newGraph(p)
	s := &story{Files: g.files, Nodes: g.nodes, Caveats: caveats(p, found), Problems: []problem{}}
	unreached := map[explore.Place]bool{}
	for _, place := range found.Unreached {
		unreached[place] = true
	}
	said := tally{}
	for _, f := range g.files {
		for _, n := range f.nodes {
			g.findExits(f, n)
			said.count(f, n)
		}
		f.list(unreached)
	}
	s.Speakers = said.sorted()
	s.Size, s.Wires = g.layOut()
	problems := slices.Clone(p.Diagnostics)
	for _, fault := range found.Faults {
		problems = append(problems, diag.Diagnostic{
			Place: diag.Place{File: fault.File, Line: fault.Line}, Severity: diag.Error, Code: diag.Code(fault.Code), Message: "in play: " + fault.Message,
		})
	}
	diag.Sort(problems)
	for _, d := range problems {
		at := nowhere
		if f := g.byPath[d.File]; f != nil {
			at = f.nodeAt(d.Line).index
		}
		s.Problems = append(s.Problems, problem{d.Severity, d.Code, d.Message, d.File, d.Line, at})
	}
	if slices.ContainsFunc(g.files, (*file).hasDiagram) {
		s.Mermaid = options.Mermaid
	}
	return s, nil
}
