package yarn

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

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

// gameCommand reads a command that is no keyword of Yarn's.
func (p *parser) gameCommand(start int) tree.Stmt {
	p.take("<<")
	p.skipBlanks()
	nameStart := p.at
	text := p.newTemplate()
	for p.at < p.end && p.text[p.at] != '>' {
		if p.text[p.at] == '{' {
			text.addInsert(p.insert())
			continue
		}
		size := strings.IndexAny(p.rest(), "{>")
		if size < 0 {
			size = len(p.rest())
		}
		text.add(p.rest()[:size])
		p.at += size
	}
	if !p.sees(">>") && strings.Contains(p.rest(), ">>") {
		p.fail(p.next(), "unexpected-text-in-bracket", "a command cannot hold a `>`; write `{\">\"}` for one")
	}
	at := p.closeCommand(start)
	whole, inserts := text.String(), slices.Clone(text.inserts)
	split := value.SplitWords(whole)
	if len(split) == 0 {
		p.fail(at, "empty-command", "this command is empty; write `<<name words>>`")
		return nil
	}
	p.afterCommand(at, split[0])
	if split[0] == "stop" && len(split) == 1 {
		return &tree.End{Span: at}
	}
	if pause, isWait := wait(at, split, inserts); isWait {
		return pause
	}
	issued := &tree.Command{Span: at, Await: true, Form: value.AsWords}
	if !strings.Contains(split[0], hole) {
		issued.Name = norm.NFC.String(split[0])
		issued.NameSpan = source.SpanOf(nameStart, nameStart+len(split[0]))
	}
	p.later(func(*project) { fillCommand(issued, whole, split, inserts) })
	return issued
}

// fillCommand gives a command its words, unless a value may hold blanks or
// quotes. Then it gives it the whole text, to be split when it plays.
func fillCommand(c *tree.Command, whole string, split []string, values []typed) {
	inserts := make([]tree.Expr, len(values))
	for i, insert := range values {
		inserts[i] = shown(insert)
	}
	if c.Name == "" || slices.ContainsFunc(values, func(insert typed) bool { return !insert.typ.isOneWord() }) {
		c.Form = value.AsText
		c.Args = []tree.Expr{joined(c.Span, pieces(c.Span, whole, &inserts))}
		return
	}
	c.Args = make([]tree.Expr, len(split)-1)
	for i, word := range split[1:] {
		c.Args[i] = joined(c.Span, pieces(c.Span, word, &inserts))
	}
}

// wait returns the pause that `<<wait 2>>` stands for, or nil for one of no length.
func wait(at source.Span, split []string, inserts []typed) (pause tree.Stmt, isWait bool) {
	if split[0] != "wait" || len(split) != 2 {
		return nil, false
	}
	if split[1] == hole {
		const instant = 0.001 // a pause of 0 would wait for the player
		seconds := libraryCall(at, "max", libraryCall(at, "number", inserts[0].Expr), &tree.Literal{Span: at, Value: value.Float(instant)})
		return &tree.Pause{Span: at, Seconds: seconds, Unskippable: true}, true
	}
	seconds, err := strconv.ParseFloat(split[1], 64)
	if err != nil || value.Admit(value.Float(seconds)) != nil {
		return nil, false
	}
	if seconds <= 0 {
		return nil, true
	}
	return &tree.Pause{Span: at, Seconds: &tree.Literal{Span: at, Value: value.Number(seconds)}, Unskippable: true}, true
}

// afterCommand passes a command's tags, which mean nothing, and warns of what else is on its line.
func (p *parser) afterCommand(at source.Span, name string) {
	if strings.HasPrefix(name, "<") {
		p.Warnf(at, "looks-like-command", "this command's name starts with `<`; open it with just `<<`")
	}
	if p.sees("#") {
		p.tags()
	} else if !p.lineIsOver() && !p.sees("<<") {
		p.Warnf(p.restOfLine(), "looks-like-command", "this follows a command, and is spoken as a line; give it a line of its own, or remove it")
	}
}

var bareCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:set|declare)\s+\$|(?:jump|detour)\s+\S+$|<?[^<]*[^\\]>>$|<[^<>]+>$)`)
})

// warnOfMissedCommand looks at a line that is about to be spoken.
func (p *parser) warnOfMissedCommand() {
	line := p.rest()
	mayBeOne := line[len(line)-1] == '>' || strings.IndexByte("sdj", line[0]) >= 0
	if mayBeOne && p.at == p.start && bareCommand().MatchString(line) {
		p.Warnf(p.restOfLine(), "looks-like-command", "this is spoken as a line; if it is a command, put it between `<<` and `>>`")
	}
}
