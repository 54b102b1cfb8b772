package rep

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (p *parser) node() *tree.Node {
	header := p.line.Content
	node := p.header()
	p.advance()
	if p.line.Kind == Storylet && p.inBlock(0) {
		node.Storylet = p.storylet()
		p.advance()
	}
	if !p.line.Kind.isStatement() {
		p.report.Warnf(header, "empty-node", "this node has nothing to play; give it a line, or remove it")
	}
	node.Body = p.block(0)
	if p.line.Kind == NodeEnd {
		node.End = p.line.Content.End
		p.nodeEnd()
	} else {
		node.End = p.parsedEnd
		p.errorf(header, "unclosed-node", "this node is never closed; end it with a line `---`")
	}
	return node
}

func (p *parser) header() *tree.Node {
	node := &tree.Node{Span: p.line.Content, NameSpan: p.line.Rest, Note: p.note(), Closed: true}
	if p.line.Level() > 0 {
		p.report.Warnf(node.Span, "indented-node-start", "nodes do not nest, so `:=` belongs at the start of its line; run `replique fmt`")
	}
	start, end := bounds(p.line.Rest)
	if _, open := p.nameAt(start, end); open > start && p.hasPrefix(open, end, "(") {
		node.NameSpan.End = int32(open)
		node.Params = p.params(open, end)
	}
	name, valid := p.name(node.NameSpan)
	node.Name = name
	switch {
	case name == "":
		p.errorf(node.NameSpan, "empty-node-name", "this node has no name; write one after `:=`")
	case !valid:
		p.errorf(node.NameSpan, "invalid-node-name", "%s cannot name a node: %s", quoted(name), nameRuleFor(name))
	case isReservedNode(name):
		p.errorf(node.NameSpan, "reserved-node-name", "`=> %s` has a meaning of its own, so no node can have that name; choose another", name)
	}
	return node
}

// nameRuleFor says what is wrong with the name in a header or a jump.
func nameRuleFor(name string) string {
	if strings.Contains(name, " (") {
		return nameRule + "; a `(` must touch it"
	}
	return nameRule
}

// params reads from a header's ( to the end of its line.
func (p *parser) params(open, end int) (params []tree.Param) {
	const form = "write `:= name($needed, $optional = 1)`"
	p.beginExpr(open, end)
	p.nextToken()
	names := nameSet{}
	for more := p.token.kind != ')'; more; {
		faults := p.faults
		if p.token.kind != variableToken {
			p.derail(p.token.Span, "invalid-parameter", "a parameter is a name with a `$` before it; "+form)
			return params
		}
		param := tree.Param{Var: p.variable()}
		if p.take('=') {
			param.Default = p.expr().Expr
		}
		switch {
		case names.repeats(param.Var.Name):
			p.errorf(param.Var.Span, "invalid-parameter", "this node already has a parameter %s; rename one", quoted("$"+param.Var.Name))
		case param.Default == nil && len(params) > 0 && params[len(params)-1].Default != nil:
			p.errorf(param.Var.Span, "invalid-parameter", "parameters with a default come last; move this one forward, or give it a default")
		}
		params = append(params, param)
		more = p.separator(')', faults)
	}
	if !p.take(')') {
		p.derail(source.SpanOf(open, open+1), "unclosed-parenthesis", "these parameters are never closed; add `)`")
	} else if p.token.kind != endToken {
		p.derail(p.token.Span, "invalid-parameter", "nothing can follow the parameters; "+form)
	}
	return params
}

// storylet returns nil after an error in its bracket or its pool.
func (p *parser) storylet() *tree.Storylet {
	if !p.beginBracket(p.line.Content, p.line.Rest) {
		return nil
	}
	storylet := &tree.Storylet{Option: tree.Option{Span: p.line.Content}, Specificity: 1}
	storylet.Pool, storylet.PoolSpan = p.poolName("write `[storylet tavern]`")
	if storylet.Pool == "" {
		return nil
	}
	p.optionParts(&storylet.Option, "storylet pool")
	if storylet.Once {
		storylet.Specificity++
	}
	if storylet.Cond != nil {
		storylet.Specificity++
	}
	tree.WalkElement(storylet.Cond, func(e tree.Element) bool {
		if join, ok := e.(*tree.Binary); ok && (join.Op == value.And || join.Op == value.Or) {
			storylet.Specificity++
		}
		return true
	})
	return storylet
}

// poolName returns "" after an error. The words that may follow a pool's name cannot be one.
func (p *parser) poolName(remedy string) (string, source.Span) {
	name, span := p.token.name, p.token.Span
	if p.token.kind != wordToken || name == "once" || name == "weight" || name == "if" || name == "per" {
		p.derail(span, "expected-pool", "the name of a pool is missing here; "+remedy)
		return "", span
	}
	p.nextToken()
	return name, span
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
		} else if tree.IsName(node.Name) && !isReservedNode(node.Name) {
			if !reported[node.Name] {
				reported[node.Name] = true
				repeat(nodes[first], node)
			}
			repeat(node, nodes[first])
		}
	}
	return index
}
