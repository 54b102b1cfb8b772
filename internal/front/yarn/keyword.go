package yarn

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// keyword returns the word after the << that the parser has reached, if a blank or a > follows it.
func (p *parser) keyword() string {
	text := strings.TrimLeft(p.rest()[len("<<"):], " \t")
	size := nameLength(text)
	if size < len(text) && !isBlank(text[size]) && text[size] != '>' {
		return ""
	}
	return text[:size]
}

func (p *parser) openCommand(keyword string) {
	p.take("<<")
	p.take(keyword)
}

// closeCommand reads the >>, and returns the span of the whole command.
func (p *parser) closeCommand(start int) source.Span {
	switch {
	case p.take(">>"):
	case strings.Contains(p.rest(), ">>"):
		p.fail(p.next(), "unexpected-text-in-bracket", "expected `>>` here; add the missing operator, or remove this")
	default:
		p.fail(source.SpanOf(start, start+len("<<")), "unclosed-bracket", "this command does not end on its line; close it with `>>`")
	}
	return p.since(start)
}

// command reads a statement that starts with <<. It returns nil for one that does not play.
func (p *parser) command(keyword string) tree.Stmt {
	start := p.at
	switch keyword {
	case "if", "once":
		p.take("<<")
		end := p.ending()
		first := keep(&p.made.branches, tree.Branch{Span: p.closeCommand(start), Cond: end.cond, Once: end.once})
		if end.once {
			return p.chain(first, keyword, "else", "endonce")
		}
		return p.chain(first, keyword, "elseif", "else", "endif")
	case "set":
		return p.set(start)
	case "call":
		return p.callStatement(start)
	case "jump", "detour":
		return p.jump(start, keyword)
	case "return":
		p.openCommand(keyword)
		return &tree.Return{Span: p.closeCommand(start)}
	case "declare":
		p.declare(start)
	case "enum":
		p.enum(start)
	case "local":
		p.fail(p.restOfLine(), "reserved-command-name", "Yarn keeps `local` for a later version; declare a variable with `<<declare>>`, or rename the command")
	default:
		owner, isCloser := closers[keyword]
		if !isCloser {
			return p.gameCommand(start)
		}
		p.fail(p.restOfLine(), "stray-branch", "`<<%s>>` belongs to no %s here; open one above, in the same option, or remove this", keyword, owner)
	}
	return nil
}

var compoundAssignments = map[string]string{"+=": "+", "-=": "-", "*=": "*", "/=": "/", "%=": "%"}

func (p *parser) set(start int) tree.Stmt {
	p.openCommand("set")
	const usage = "write `<<set $name to value>>`"
	if !p.sees("$") {
		p.fail(p.next(), "expected-assignment", "expected a variable; "+usage)
		return nil
	}
	target, assigned := p.variable()
	written := target.Expr.(*tree.Var)
	assigned.writes = append(assigned.writes, place{p.script, written.Span})
	p.skipBlanks()
	sign := p.rest()[:min(len("+="), len(p.rest()))]
	var result typed
	switch spelling, isCompound := compoundAssignments[sign]; {
	case isCompound:
		p.take(sign)
		target.Expr = new(*written)
		result = p.combine(operators[spelling], target, p.expression())
	case p.takeAssignment():
		result = p.expression()
		p.need(converts, result, target.typ)
	default:
		p.fail(p.next(), "expected-assignment", "expected `to` or `=`; "+usage)
		return nil
	}
	return keep(&p.made.lets, tree.Let{Span: p.closeCommand(start), Var: written, Value: result.Expr})
}

func (p *parser) takeAssignment() bool { return !p.sees("==") && p.take("=") || p.takeWord("to") }

func (p *parser) callStatement(start int) tree.Stmt {
	p.openCommand("call")
	p.skipBlanks()
	name, at := p.name()
	if name == "" || !p.sees("(") {
		p.fail(p.next(), "expected-command", "expected a call; write `<<call name(arguments)>>`")
		return nil
	}
	called := p.call(name, at)
	return &tree.Eval{Span: p.closeCommand(start), Expr: called.Expr}
}

func (p *parser) jump(start int, keyword string) tree.Stmt {
	p.openCommand(keyword)
	jump := &tree.Jump{Detour: keyword == "detour", Unwinds: keyword == "jump"}
	if p.sees("{") {
		destination := p.insert()
		p.need(converts, destination, stringType)
		jump.Computed = destination.Expr
		jump.Span = p.closeCommand(start)
		return jump
	}
	title, at := p.name()
	switch {
	case p.sees("$"):
		p.fail(p.next(), "invalid-node-name", "a computed title needs braces; write `<<%s {$name}>>`", keyword)
	case title == "" && p.sees(">>"):
		p.fail(p.since(start), "empty-jump", "name the node to go to")
	case title == "" || !p.sees(">>") && strings.Contains(p.rest(), ">>"):
		p.fail(p.next(), "invalid-node-name", titleRule)
	}
	jump.Span = p.closeCommand(start)
	if p.failed {
		return nil
	}
	p.titles = append(p.titles, title)
	s := p.script
	s.later(func(all *project) {
		var found bool
		jump.Target, found = all.target(s, title, at)
		if !found { // Yarn compiles this, and fails if play gets here
			jump.Computed = &tree.Literal{Span: at, Value: value.String(title)}
			suggest(all, s.Warnf(at, "jump-unknown-node", "no node has the title `%s`, so play stops with an error here", title), "", title, all.titles)
		}
	})
	return jump
}
