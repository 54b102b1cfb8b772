package rep

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// jump reads a target, any arguments and any ending: `shop.rep#sell(rope) [if $open]`.
func (p *parser) jump() (tree.Stmt, *tree.Branch) {
	jump := &tree.Jump{Span: p.line.Content, Detour: p.line.Kind == Detour}
	start, end := bounds(p.line.Rest)
	stop := p.targetEnd(start, end)
	target := source.SpanOf(start, p.trimBlanks(start, stop))
	if stop == start && p.hasPrefix(start, end, "[") {
		stop = min(p.bracketEnd(start, end)+1, end)
		target = source.SpanOf(start, stop)
		if !p.beginBracket(target, source.SpanOf(start+1, stop)) {
			return nil, nil
		}
		jump.Computed = p.lastExpr().Expr
	} else if !p.writtenTarget(jump, target) {
		return nil, nil
	}
	p.beginExpr(stop, end)
	if p.token.kind == '(' {
		jump.Args, _ = p.arguments(target)
	}
	ending := p.endingAfterCall()
	switch name := p.slice(target); {
	case !isReservedNode(name):
		return jump, ending
	case jump.Detour:
		p.errorf(source.Span{Start: jump.Start, End: target.End}, "jump-back-to-reserved", "nothing comes back from `%s`; write `=> %[1]s`", name).Replacement = "=> " + name
	case len(jump.Args) > 0:
		p.errorf(jump.Span, "wrong-node-arity", "`%s` takes no arguments; remove them", name)
	case name == "END":
		return &tree.End{Span: jump.Span}, ending
	default:
		return &tree.Return{Span: jump.Span}, ending
	}
	return nil, nil
}

// targetEnd returns where the arguments or the ending of a jump start, or end.
func (p *parser) targetEnd(start, end int) int {
	if !strings.ContainsAny(p.text[start:end], "([") {
		return end
	}
	for at := start + p.pathLength(p.text[start:end]); at < end; at++ {
		if c := p.text[at]; c == '[' || c == '(' && at > start && !p.blankBefore(start, at) {
			return at
		}
	}
	return end
}

// pathLength returns the bytes of the script's path that a jump starts with, or 0.
// A path may have brackets of its own, as `act (old).rep` does.
func (p *parser) pathLength(text string) int {
	if path, _, _ := strings.Cut(text, "#"); p.project.IsScript(path) && !strings.Contains(path, `"`) {
		return len(path)
	}
	for at := 0; at < len(text) && text[at] != '"' && text[at] != '$'; at++ {
		if (text[at] == '(' || text[at] == '[') && p.project.IsScript(strings.TrimSpace(text[:at])) {
			return at
		}
	}
	return 0
}

// writtenTarget reads node, file#node or file. What can name a node in another file depends on its syntax.
func (p *parser) writtenTarget(jump *tree.Jump, span source.Span) bool {
	name, valid := p.name(span)
	if valid {
		jump.Target = tree.Target{Node: name, NodeSpan: span}
		return true
	}
	file, node, hasNode := strings.Cut(name, "#")
	switch {
	case name == "":
		p.errorf(jump.Span, "empty-jump", "this jump leads nowhere; write a node's name after it")
	case !p.project.IsScript(file) || hasNode && node == "":
		p.errorf(span, "invalid-node-name", "%s is neither a node nor a script: %s, and a node of another file is written `shop.rep#haggle`", quoted(name), nameRuleFor(name))
	default:
		start, end := bounds(span)
		jump.Target = tree.Target{
			File: file, FileSpan: source.SpanOf(start, start+len(file)),
			Node: norm.NFC.String(node), NodeSpan: source.SpanOf(end-len(node), end),
		}
		return true
	}
	return false
}
