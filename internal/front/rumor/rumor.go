// Package rumor reads Rumor 3.x scripts.
//
// The top of a script is a node with no name. Each top-level label opens a
// node of its own, which the one before falls into.
package rumor

import (
	"fmt"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Parse returns the tree of a script. A faulty statement gives one diagnostic,
// and is left out with its block.
func Parse(src *source.File) (*tree.File, []diag.Diagnostic) {
	p := &parser{
		lexer: lexer{text: src.Text}, report: source.Report{File: src},
		labels: map[labelKey]*tree.Label{}, excused: map[string]bool{},
	}
	p.narrator = speakerOf(hidden(defaultSpeaker, tree.Span{}))
	p.skipLines()
	body := p.block(0, 0)
	for _, stmt := range p.bareGotos {
		stmt.NeedsLabel = !p.excused[stmt.Spelled]
	}
	diag.Sort(p.report.Diagnostics)
	return &tree.File{Source: src, Nodes: nodesOf(body)}, p.report.Diagnostics
}

func nodesOf(body []tree.Stmt) []*tree.Node {
	node, first := &tree.Node{}, 0
	nodes := []*tree.Node{node}
	for i, stmt := range body {
		if label, ok := stmt.(*tree.Label); ok {
			node.Body, node.FallsThrough = body[first:i:i], true
			node, first = &tree.Node{Span: label.Span, Name: label.Name, NameSpan: label.NameSpan}, i
			nodes = append(nodes, node)
		}
	}
	node.Body = body[first:]
	return nodes
}

type parser struct {
	lexer
	report source.Report
	// next indexes the statement's tokens.
	next int
	// fault is the statement's first mistake. After it, every token is an end.
	fault *fault
	// nesting counts the expressions being parsed.
	nesting int
	// blockStart is the offset of the block being parsed.
	blockStart int
	// narrator is the speaker of every line that names none.
	narrator *tree.Rich

	labels map[labelKey]*tree.Label
	// bareGotos are those such as `jump door`, where door may be a label or a variable.
	bareGotos []*tree.Goto
	// excused holds the names that such a goto may have with no label: those that
	// the script assigns, and every word of a faulty statement, which is left out of the tree.
	excused map[string]bool
}

type fault struct {
	at                   tree.Span
	code                 diag.Code
	message, replacement string
	related              []diag.Note
}

// fail notes a mistake, unless the statement has one already.
func (p *parser) fail(at tree.Span, code diag.Code, format string, args ...any) *fault {
	found := &fault{at: at, code: code, message: fmt.Sprintf(format, args...)}
	if p.fault == nil {
		p.fault, p.next = found, len(p.tokens)-1
	}
	return found
}

// suggest offers the known word that the mistake is closest to.
func (f *fault) suggest(typed string, known ...string) {
	f.replacement = diag.Closest(typed, known)
	f.message += diag.Suggest(f.replacement)
}

// publish reports a mistake on the first line of its statement.
func (p *parser) publish(f *fault) {
	if file := p.report.File; file.LineOf(f.at.Start) != file.LineOf(p.span.Start) {
		f.related = append(f.related, diag.Note{Place: file.Place(f.at), Message: "the statement runs on to here"})
		f.at, f.replacement = p.span, ""
	}
	found := p.report.Add(diag.Error, f.at, f.code, f.message)
	found.Replacement, found.Related = f.replacement, f.related
}

// chain is the state of an if, for an elif or an else that may follow it.
type chain struct {
	stmt *tree.If
	// open is also set after a mistake that may have been meant as an if.
	open bool
}

// block parses the statements indented by depth, up to the first that is
// shallower. level counts the blocks around it.
func (p *parser) block(depth, level int) (body []tree.Stmt) {
	start := p.at
	var branches chain
	for !p.done() && p.depth >= depth {
		p.blockStart = start
		misplaced := p.depth > depth
		p.read()
		p.next, p.fault = 0, nil
		var stmt tree.Stmt
		var owned *[]tree.Stmt
		if misplaced {
			p.fail(p.span, "rumor-bad-indent",
				"no open block has this depth; line the statement up with the others of its block, which only a line that ends in `:` opens")
			branches.open = true
		} else {
			stmt, owned = p.statement(&branches)
		}
		hasBlock := owned != nil && !p.done() && p.depth > depth
		if hasBlock && level >= source.MaxNesting {
			p.fail(p.span, tooDeep, "blocks nest more than %d deep; move some under a label, and call it", source.MaxNesting)
		}
		if p.fault != nil {
			p.leaveOut(depth)
			continue
		}
		if stmt != nil {
			body = append(body, stmt)
		}
		if hasBlock {
			*owned = p.block(p.depth, level+1)
		}
	}
	return body
}

// leaveOut reports the statement's mistake, and skips the lines deeper than its block.
func (p *parser) leaveOut(depth int) {
	p.publish(p.fault)
	start := p.span.Start
	for !p.done() && p.depth > depth {
		p.read()
	}
	for name := range strings.FieldsFuncSeq(p.text[start:p.span.End], func(r rune) bool { return !inWord(r) }) {
		p.excused[name] = true
	}
}

func (p *parser) peekToken() token { return p.tokens[p.next] }

func (p *parser) advance() token {
	t := p.tokens[p.next]
	if t.kind != end {
		p.next++
	}
	return t
}

func (p *parser) accept(k kind) bool {
	found := p.peekToken().kind == k
	if found {
		p.advance()
	}
	return found
}

func (p *parser) atWord(text string) bool {
	return p.peekToken().kind == word && p.spelling(p.peekToken()) == text
}

func (p *parser) acceptWord(text string) bool { return p.atWord(text) && p.accept(word) }

func (p *parser) spelling(t token) string { return p.text[t.Start:t.End] }

// describe names a token in a message, with the remedy for signs of other languages.
func (p *parser) describe(t token) string {
	text := p.spelling(t)
	switch {
	case t.kind == end:
		return "the end of the statement"
	case t.kind == openString:
		return "a string"
	case t.kind == dollar:
		return "`$` (variables have no sign before their name)"
	case t.kind == stray && strings.ContainsAny(text, "“”„‘’«»'"):
		return "`" + text + "` (strings take straight double quotes: `\"`)"
	case text == "&" || text == "|":
		return "`" + text + "` (write `and` or `or`)"
	case t.kind == stray:
		return fmt.Sprintf("%#q", text)
	}
	return "`" + text + "`"
}
