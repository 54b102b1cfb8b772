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
	// Start, if set, names the script that routes try first.
	Start string
	// PlayArguments returns what ends a `replique play` command for a script, quoted for a shell.
	PlayArguments func(file string) string
	// World, which may be nil, stands in for the game in the search for routes and unreached lines.
	World *world.World
	// MaxStates is [DefaultMaxStates] if 0.
	MaxStates int
	// Talks is [explore.DefaultTalks] if 0.
	Talks int
	// Mermaid is the text of mermaid.min.js. Without it, diagrams are shown as their source.
	Mermaid string
}

// story is what the page's script reads.
type story struct {
	Size  box     `json:"size"`
	Files []*file `json:"files"`
	Nodes []*node `json:"nodes"`
	Wires []wire  `json:"wires"`
	// Start is the node that the page opens on.
	Start int `json:"start"`
	// Complete says that every path was tried.
	Complete   bool          `json:"complete"`
	Steps      []step        `json:"steps"`
	Conditions []condition   `json:"conditions"`
	Declared   []declaration `json:"declared"`
	Problems   []problem     `json:"problems"`
	Caveats    []string      `json:"caveats"`
	Speakers   []*speaker    `json:"speakers"`
	Mermaid    string        `json:"mermaid"`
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
	for _, name := range []string{"shared.js", "address.js", "graph.js", "route.js", "listing.js", "search.js", "panel.js"} {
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
	g := newGraph(p)
	g.findUses()
	said := tally{}
	for _, f := range g.files {
		for _, n := range f.nodes {
			g.findExits(f, n)
			said.count(f, n)
		}
		g.findConditions(f)
		f.list()
		if options.PlayArguments != nil {
			f.Play = options.PlayArguments(f.Path)
		}
	}
	starts := g.starts(options.Start)
	found, routes, err := exploreAll(p, starts, options)
	if err != nil {
		return nil, err
	}
	s := &story{
		Files: g.files, Nodes: g.nodes, Start: starts[0].entry.index, Complete: found.Complete(),
		Steps: g.addRoutes(routes), Conditions: g.conditions, Declared: g.declarations(),
		Problems: g.problems(found.Faults), Caveats: g.markUnreached(found), Speakers: said.sorted(),
	}
	s.Size, s.Wires = g.layOut()
	if slices.ContainsFunc(g.files, (*file).hasDiagram) {
		s.Mermaid = options.Mermaid
	}
	return s, nil
}

// problems lists what loading found, and the faults of play.
func (g *graph) problems(faults []explore.Fault) []problem {
	problems := slices.Clone(g.project.Diagnostics)
	for _, fault := range faults {
		problems = append(problems, diag.Diagnostic{
			Place: diag.Place{File: fault.File, Line: fault.Line}, Severity: diag.Error, Code: diag.Code(fault.Code), Message: "in play: " + fault.Message,
		})
	}
	diag.Sort(problems)
	list := []problem{}
	for _, d := range problems {
		at := nowhere
		if f := g.byPath[d.File]; f != nil {
			at = f.nodeAt(d.Line).index
		}
		list = append(list, problem{d.Severity, d.Code, d.Message, d.File, d.Line, at})
	}
	return list
}

// Recognize reports whether a page is one that [Write] wrote, in this release or an earlier one.
func Recognize(page []byte) bool {
	return bytes.Contains(page, []byte(`<p id="totals">`)) && bytes.Contains(page, []byte(`<script id="story" type="application/json">`))
}
