package rep

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// beginBracket starts on the tokens after a keyword, if its bracket ends the line.
func (p *parser) beginBracket(whole, rest source.Span) bool {
	if p.text[whole.End-1] != ']' {
		p.errorf(whole, "unclosed-bracket", "this bracket must close at the very end of the line; put tags before it, and what it governs on the lines below")
		return false
	}
	p.beginExpr(int(rest.Start), int(rest.End)-1)
	return true
}

// endBracket refuses any tokens that are left.
func (p *parser) endBracket(remedy string) {
	if p.token.kind != endToken && !p.derailed {
		p.errorf(p.token.Span, "unexpected-text-in-bracket", "%s is not expected here: %s", quoted(p.slice(p.token.Span)), remedy)
	}
	p.skipTokens()
}

func (p *parser) bareKeyword(remedy string) {
	if p.beginBracket(p.line.Content, p.line.Rest) {
		p.endBracket(remedy)
	}
}

// guard reads the condition in a bracket. That of a plain [once] is nil.
func (p *parser) guard(kind Kind, whole, rest source.Span) tree.Expr {
	if !p.beginBracket(whole, rest) {
		return &tree.Bad{Span: whole}
	}
	if kind == Once && !p.takeWord("if") {
		p.endBracket("write `[once]` or `[once if condition]`")
		return nil
	}
	return p.condition()
}

func (p *parser) condition() tree.Expr {
	cond := p.lastExpr()
	if !fits(cond.kind, value.KindBool) && p.faults == p.faultsAtExpr {
		p.errorf(cond.span, "condition-not-a-bool", "a condition must be true or false, and this is of type %s; compare it with something, or put `$` before a variable's name", cond.kind)
	}
	return cond.Expr
}

func (p *parser) loopControl() tree.Stmt {
	p.bareKeyword("`[break]` and `[continue]` stand alone; put them under an `[if]`")
	switch {
	case p.loops == 0:
		p.errorf(p.line.Content, "stray-loop-control", "this is in no `[while]` of its node; to leave the node, write `=> RETURN` or `=> END`")
		return nil
	case p.line.Kind == Break:
		return &tree.Break{Span: p.line.Content}
	}
	return &tree.Continue{Span: p.line.Content}
}

func (p *parser) let() tree.Stmt {
	if !p.beginBracket(p.line.Content, p.line.Rest) {
		return nil
	}
	if p.token.kind != variableToken {
		return p.noAssignment()
	}
	let := &tree.Let{Span: p.line.Content, Var: p.variable()}
	for ; p.token.kind == keyToken; p.nextToken() {
		let.Keys = append(let.Keys, tree.Step{Key: p.key()})
	}
	op, compound := p.token.op, p.token.kind == operatorToken && p.token.op <= value.Subtract && p.hasPrefix(p.at, p.end, "=")
	if compound {
		p.nextToken()
	}
	if !p.take('=') {
		return p.noAssignment()
	}
	if len(let.Keys) >= source.MaxNesting {
		p.tooDeep(let.Var.Span, "this chain of keys")
		return nil
	}
	result := p.lastExpr()
	if compound {
		current := operand{Expr: new(*let.Var), span: let.Var.Span}
		for _, key := range let.Keys {
			current = p.field(current, key.Key)
		}
		result = p.binary(op, current, result)
	}
	let.Value = result.Expr
	return let
}

func (p *parser) noAssignment() tree.Stmt {
	p.errorf(p.line.Content, "expected-assignment", "write `[let $name = value]`, with a `$` before the name and one `=` (or `+=`, `-=`)")
	p.skipTokens()
	return nil
}

func (p *parser) command() tree.Stmt {
	start, end := bounds(p.line.Rest)
	await := false
	if after := start + len("await"); p.hasPrefix(start, end, "await") && p.skipBlanks(after, end) > after {
		await, start = true, p.skipBlanks(after, end)
	}
	open := end
	if i := strings.IndexByte(p.text[start:end], '('); i >= 0 {
		open = start + i
	}
	nameSpan := p.trimmed(start, open)
	name, valid := p.name(nameSpan)
	switch {
	case name == "":
		p.errorf(p.line.Content, "empty-command", "this command has no name; write `>> name(arguments)`")
	case !valid:
		p.errorf(nameSpan, "invalid-command-name", "%s cannot name a command: %s; write `>> name(arguments)`", quoted(name), nameRule)
	case name == "await":
		p.errorf(nameSpan, "reserved-command-name", "`await` goes before a command, and cannot name one; write `>> await name(arguments)`")
	case open == end || open > int(nameSpan.End):
		p.errorf(nameSpan, "expected-command", "%s needs parentheses that touch it, even with no arguments; write `>> name(arguments)`", quoted(name))
	default:
		p.beginExpr(open, end)
		args, _ := p.arguments(nameSpan)
		p.endCommand(nameSpan)
		if p.faults == p.faultsAtExpr {
			return &tree.Command{Span: p.line.Content, Name: name, NameSpan: nameSpan, Args: args, Await: await}
		}
	}
	return nil
}

func (p *parser) endCommand(name source.Span) {
	switch {
	case p.token.kind == endToken || p.derailed:
	case p.token.kind == keyToken || p.token.precedence > 0:
		p.errorf(name, "expected-command", "a command is one call, and gives no value to compute with; remove what follows its `)`")
	default:
		p.report.Warnf(source.SpanOf(int(p.token.Start), p.end), "trailing-after-command", "what follows the command's `)` is ignored; remove it, or put `//` before it")
	}
	p.skipTokens()
}

func (p *parser) jump() tree.Stmt {
	whole, rest, detour := p.line.Content, p.line.Rest, p.line.Kind == Detour
	name, valid := p.name(rest)
	target := tree.Target{Node: name, NodeSpan: rest}
	switch {
	case name == "":
		p.errorf(whole, "empty-jump", "this jump leads nowhere; write a node's name after it")
		return nil
	case detour && IsReservedNode(name):
		p.errorf(whole, "jump-back-to-reserved", "nothing comes back from `%s`; write `=> %[1]s`", name).Replacement = "=> " + name
		return nil
	case name == "END":
		return &tree.End{Span: whole}
	case name == "RETURN":
		return &tree.Return{Span: whole}
	case !valid:
		target, valid = p.pathTarget(rest)
		if !valid {
			p.errorf(rest, "invalid-node-name", "%s is neither a node nor a script: %s, and a node of another file is written `shop.rep#haggle`", quoted(name), nameRule)
			return nil
		}
	}
	return &tree.Jump{Span: whole, Target: target, Detour: detour}
}

// pathTarget reads file#node or file. What can name a node there depends on that file's syntax.
func (p *parser) pathTarget(span source.Span) (tree.Target, bool) {
	file, node, hasNode := strings.Cut(p.slice(span), "#")
	start, end := bounds(span)
	return tree.Target{
		File: file, FileSpan: source.SpanOf(start, start+len(file)),
		Node: norm.NFC.String(node), NodeSpan: source.SpanOf(end-len(node), end),
	}, p.project.IsScript(file) && hasNode == (node != "")
}
