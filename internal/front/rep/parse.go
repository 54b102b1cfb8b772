// Package rep is the front end of the .rep language.
//
// A script is read a line at a time. The scanner finds a line's indentation,
// comment and kind; the parser nests lines into nodes and blocks, and hands
// stretches of them to the readers of text and of expressions. All of these
// work on offsets into the file's text, which the tree shares.
//
// Parsing never stops early. A faulty statement that has a block stays in the
// tree with a [tree.Bad] condition, so that tools still see what it holds.
// Whether a jump's target exists is left to the checker.
package rep

import (
	"sync"

	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Parse reads a script. Its diagnostics are sorted by place.
func Parse(src *source.File) (*tree.File, []diag.Diagnostic) {
	return newParser(&source.Report{File: src}).file(nil)
}

// Stream is [Parse], but lends each node to take, and then
// reuses the memory of its body: a whole tree is six times the size of its text.
// sound says that the file has had no error so far.
func Stream(src *source.File, take func(node *tree.Node, sound bool)) (*tree.File, []diag.Diagnostic) {
	p := streamers.Get().(*parser)
	p.text, p.report = src.Text, &source.Report{File: src}
	file, diagnostics := p.file(take)
	p.nodes = block.Of[tree.Node]{}
	*p = parser{arena: p.arena}
	streamers.Put(p)
	return file, diagnostics
}

// streamers holds blank parsers with recycled arenas, which spare each file of a project the growing of its own.
var streamers = sync.Pool{New: func() any { return new(parser) }}

func (p *parser) file(take func(node *tree.Node, sound bool)) (*tree.File, []diag.Diagnostic) {
	file := &tree.File{Source: p.report.File}
	for p.advance(); p.line.Kind != endOfFile; {
		switch p.line.Kind {
		case Header:
			node := p.node()
			file.Nodes = append(file.Nodes, node)
			if take != nil {
				take(node, p.faults == 0)
				node.Body = nil
				p.recycleBodies()
			}
		case NodeEnd:
			p.errorf(p.line.Content, "stray-node-end", "this `---` ends no node; remove it, or start a node above it with `:= name`")
			p.nodeEnd()
		default:
			p.skipOutsideNode()
		}
	}
	file.Entry = p.indexNodes(file.Nodes)["start"]
	p.warnOfUnlikelySpeakers()
	diag.Sort(p.report.Diagnostics)
	return file, p.report.Diagnostics
}

// ParseExpr reads a span of the report's file as one expression, and checks
// its static types. The result is never nil.
func ParseExpr(report *source.Report, span source.Span) tree.Expr {
	p := newParser(report)
	p.beginExpr(bounds(span))
	return p.lastExpr().Expr
}

// ParseText reads a span of the report's file as the text of a line, with
// expressions, markup and escapes, but no speaker, tags or comment.
func ParseText(report *source.Report, span source.Span) tree.Text {
	return newParser(report).words(span, withMarkup)
}

type parser struct {
	scanner
	lexer
	arena
	report *source.Report
	// faults counts errors, even those that the report has no room for.
	faults int

	// line is the next line to parse, and lineNumber its number.
	line       Line
	lineNumber int
	// parsedEnd is where the line before it ends.
	parsedEnd int32
	// depth and loops count the blocks and the loops around the line.
	depth, loops int
	// survived says that the node has a statement with no error.
	survived     bool
	faultsAtLine int

	wordySpeakers  []wordySpeaker
	openMarkup     []int
	unescapedPlain []byte
}

func newParser(report *source.Report) *parser {
	return &parser{scanner: scanner{text: report.File.Text}, report: report}
}

func (p *parser) errorf(at source.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	p.faults++
	return p.report.Errorf(at, code, format, args...)
}

func (p *parser) tooDeep(at source.Span, what string) {
	p.errorf(at, "nesting-too-deep", "%s is over the limit of %d levels; split it up", what, source.MaxNesting)
}

// advance moves to the next line that is neither empty nor only a comment.
func (p *parser) advance() {
	p.parsedEnd = p.line.Content.End
	for src := p.report.File; p.lineNumber < src.Lines(); {
		pace.Tick()
		p.lineNumber++
		if p.scanLine(src.LineSpan(p.lineNumber), &p.line); p.line.Kind == Empty {
			continue
		}
		switch {
		case p.line.HasTab:
			p.errorf(p.line.Indent, "tab-indentation", "this line is indented with a tab; use %d spaces a level, or run `replique fmt`", IndentWidth)
		case p.line.Blanks%IndentWidth != 0:
			p.errorf(p.line.Indent, "irregular-indentation",
				"this line is indented by %d; use %d spaces a level, or run `replique fmt`", p.line.Blanks, IndentWidth)
		}
		if p.line.Kind == Malformed {
			p.malformedMarker()
		}
		p.faultsAtLine = p.faults
		return
	}
	p.line = Line{Kind: endOfFile}
}

func (p *parser) malformedMarker() {
	start, end := bounds(p.line.Content)
	for _, marker := range markers {
		if rest := start + len(marker.text); p.hasPrefix(start, end, marker.text) && !is(p.text[rest], markerByte) {
			p.errorf(source.SpanOf(start, rest), "malformed-marker", "`%s` needs a space after it", marker.text).Replacement = marker.text + " "
			return
		}
	}
	p.errorf(p.line.Content, "malformed-marker",
		"this starts like a marker, but is none of `:=`, `---`, `->`, `=>`, `<=>` and `>>`; to say it as text, put a speaker before it or use a dash (—)")
}

func (p *parser) skipOutsideNode() {
	p.errorf(p.line.Content, "content-outside-node", "this is outside any node; put it between `:= name` and `---`")
	for p.line.Kind.isStatement() {
		p.advance()
	}
}

func (p *parser) node() *tree.Node {
	header := p.line
	node := p.nodes.Next()
	node.Span, node.NameSpan = header.Content, header.Rest
	if header.Level() > 0 {
		p.report.Warnf(header.Content, "indented-node-start", "nodes do not nest, so `:=` belongs at the start of its line; run `replique fmt`")
	}
	name, valid := p.name(header.Rest)
	switch node.Name = name; {
	case name == "":
		p.errorf(header.Rest, "empty-node-name", "this node has no name; write one after `:=`")
	case !valid:
		p.errorf(header.Rest, "invalid-node-name", "%s cannot name a node: %s", quoted(name), nameRule)
	case IsReservedNode(name):
		p.errorf(header.Rest, "reserved-node-name", "`=> %s` has a meaning of its own, so no node can have that name; choose another", name)
	}
	p.survived = false
	p.advance()
	node.Body = p.block(0)
	if p.line.Kind == NodeEnd {
		node.End = p.line.Content.End
		p.nodeEnd()
	} else {
		node.End = p.parsedEnd
		p.errorf(header.Content, "unclosed-node", "this node is never closed; end it with a line `---`")
	}
	if !p.survived {
		p.report.Warnf(header.Content, "empty-node", "this node has nothing to play; give it a line, or remove it")
	}
	return node
}

func (p *parser) nodeEnd() {
	if p.line.Level() > 0 {
		p.report.Warnf(p.line.Content, "indented-node-end", "`---` ends the whole node, so it belongs at the start of its line; run `replique fmt`")
	}
	p.advance()
}

// indexNodes returns the first node of each name, and reports names that repeat.
func (p *parser) indexNodes(nodes []*tree.Node) map[string]int {
	index := make(map[string]int, len(nodes))
	reported := map[string]bool{}
	repeat := func(node, other *tree.Node) {
		d := p.errorf(node.NameSpan, "duplicate-node-found", "another node of this file is also named %s; rename one", quoted(node.Name))
		if d.Code != "" { // finding a place costs a pass over its line
			d.Related = []diag.Note{{Place: p.report.File.Place(other.NameSpan), Message: "the other one is here"}}
		}
	}
	for i, node := range nodes {
		first, seen := index[node.Name]
		if !seen {
			index[node.Name] = i
		} else if tree.IsName(node.Name) && !IsReservedNode(node.Name) {
			if !reported[node.Name] {
				reported[node.Name] = true
				repeat(nodes[first], node)
			}
			repeat(node, nodes[first])
		}
	}
	return index
}
