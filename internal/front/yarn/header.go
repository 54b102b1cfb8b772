package yarn

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

const titleRule = "a title has only letters, digits and `_`, and does not start with a digit"

func parseScript(src *source.File, declared *schema.Schema) *script {
	p := &parser{
		script: &script{Report: source.Report{File: src}, file: &tree.File{Source: src, SharesNodes: true}, schema: declared},
		text:   src.Text, variablesByName: map[string]*variable{}, functionsByName: map[string]*function{},
	}
	p.nextLine()
	for p.peek() != fileEnd {
		if p.sees("#") { // a file's own tags mean nothing here
			p.tags()
		} else {
			p.node()
		}
	}
	return p.script
}

func (p *parser) node() {
	n := &node{Node: &tree.Node{Note: p.note}, in: p.script}
	start, first := p.at, p.restOfLine()
	for p.peek() != fileEnd && !p.sees("---") {
		if !p.header(n) {
			p.skipToNextNode()
			return
		}
	}
	switch {
	case !p.take("---"):
		p.Errorf(first, "unclosed-node", "this node has no body; add a line `---`, what it says, and a line `===`")
		return
	case n.title == "" && !n.hasFaultyTitle:
		p.Errorf(first, "empty-node-name", "this node has no title; add a line `title: Name` above its `---`")
	}
	isEmpty := p.peek() == nodeEnd
	n.Body = p.block()
	n.Closed = p.take("===")
	n.Span = p.since(start)
	p.layout = layout{}
	switch {
	case !n.Closed && !p.gaveUp:
		p.Errorf(first, "unclosed-node", "this node is never closed; end it with a line `===`")
	case isEmpty:
		p.Warnf(first, "empty-node", "this node has nothing to play; write something, or remove it")
	}
	if n.title != "" {
		p.nodes = append(p.nodes, n)
	}
}

// skipToNextNode moves to the next line that starts with `title:`, so that a run of stray lines is one error.
func (p *parser) skipToNextNode() {
	for p.nextLine(); !p.atEnd() && !p.sees("title:"); {
		p.nextLine()
	}
}

// header reads a line `key: value`, and reports whether it is one.
func (p *parser) header(n *node) bool {
	whole := p.restOfLine()
	key, _ := p.name()
	if key == "" || !p.take(":") {
		p.fail(whole, "content-outside-node", "this is no header such as `title: Name`; what a node says stands between a line `---` and a line `===`")
		return false
	}
	p.skipBlanks()
	text, _, _ := strings.Cut(p.rest(), "//")
	text = strings.TrimSpace(text)
	at := source.SpanOf(p.at, p.at+len(text))
	switch {
	case key == "title":
		p.title(n, at)
	case key == "when":
		p.when(n, at)
	case key == "tracking":
		n.isUntracked = text == "never"
	case strings.EqualFold(key, "subtitle") && n.subtitle == "":
		n.subtitle = text
		if strings.ContainsAny(text, ".[]<>{}|:#$ \t") || text != "" && isDigit(text[0]) {
			p.fail(at, "invalid-node-name", "a subtitle has no blank and none of `.[]<>{}|:#$`, and does not start with a digit")
		}
	}
	p.at = p.end
	return true
}

func (p *parser) title(n *node, whole source.Span) {
	name, at := p.name()
	switch {
	case n.title != "":
		p.fail(whole, "invalid-node-name", "this node already has the title `%s`; remove one, or end that node with `---` and `===`", n.title)
		return
	case whole.Start == whole.End:
		p.fail(whole, "empty-node-name", "a name must follow `title:`")
	case at != whole:
		p.fail(whole, "invalid-node-name", titleRule)
	}
	n.title, n.Name, n.NameSpan = name, name, at
	n.hasFaultyTitle = p.failed
}

// when adds a header's condition to the node's storylet. All of them must hold.
func (p *parser) when(n *node, at source.Span) {
	if n.Storylet == nil {
		n.Storylet = &tree.Storylet{Option: tree.Option{Span: at}, Specificity: 1}
	}
	n.conditions = append(n.conditions, strings.Join(strings.Fields(p.File.Slice(at)), ""))
	if len(n.conditions) > source.MaxNesting {
		p.fail(at, "nesting-too-deep", "a node has at most %d `when` headers; gather some in a smart variable", source.MaxNesting)
	}
	var end ending
	switch {
	case p.takeWord("always"):
	case p.seesWord("once"):
		end = p.ending()
	default:
		p.addCondition(&end)
	}
	if !p.lineIsOver() {
		p.fail(p.next(), "unexpected-text-in-bracket", "expected the end of the line; `when` takes `always`, `once`, `once if` and a condition, or a condition")
	}
	storylet := n.Storylet
	storylet.Once = storylet.Once || end.once
	storylet.Specificity += end.complexity
	switch {
	case p.failed || end.cond == nil:
	case storylet.Cond == nil:
		storylet.Cond = end.cond
	default:
		storylet.Cond = &tree.Binary{Span: at, Op: value.And, Left: storylet.Cond, Right: end.cond}
	}
}
