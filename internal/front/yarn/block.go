package yarn

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// token is what a node's body goes on with.
type token uint8

const (
	words token = iota
	command
	optionArrow
	groupArrow
	indent
	dedent
	gap
	nodeEnd
	fileEnd
)

// peek passes blanks, comments and the ends of lines, and says what comes next.
func (p *parser) peek() token {
	for len(p.marks) == 0 && !p.atEnd() && p.lineIsOver() {
		if comment, isNote := strings.CutPrefix(p.rest(), "///"); isNote && p.at == p.start {
			p.note = joinNotes(p.note, comment)
		} else {
			p.note = ""
		}
		p.nextLine()
	}
	switch {
	case len(p.marks) > 0:
		return p.marks[0]
	case p.atEnd():
		return fileEnd
	case p.sees("<<"):
		return command
	case p.sees("->"):
		return optionArrow
	case p.sees("=>"):
		return groupArrow
	case p.sees("==="):
		return nodeEnd
	}
	return words
}

func joinNotes(note, more string) string {
	return strings.TrimSpace(note + "\n" + strings.TrimSpace(more))
}

// takeMark takes an indent, a dedent or a gap, if that comes next.
func (p *parser) takeMark(mark token) bool {
	if p.peek() != mark {
		return false
	}
	p.marks = slices.Delete(p.marks, 0, 1)
	return true
}

// closers gives the commands that end a block, and what each belongs to.
var closers = map[string]string{
	"elseif": "`<<if>>`", "else": "`<<if>>` or `<<once>>`", "endif": "`<<if>>`", "endonce": "`<<once>>`", "case": "`<<enum>>`", "endenum": "`<<enum>>`",
}

// block reads statements up to a dedent, the node's end, or one of some closers.
func (p *parser) block(until ...string) []tree.Stmt {
	first := len(p.pending)
	p.readBlock(until)
	p.depth--
	body := p.made.blocks.Clone(p.pending[first:])
	p.pending = p.pending[:first]
	return body
}

func (p *parser) readBlock(until []string) {
	if !p.enter(p.restOfLine()) {
		p.line = p.File.Lines() // what follows cannot be placed
		p.nextLine()
		p.marks = nil
		p.gaveUp = true
	}
	for {
		var stmt tree.Stmt
		switch p.peek() {
		case dedent, nodeEnd, fileEnd:
			return
		case gap, indent:
			p.takeMark(p.marks[0])
		case optionArrow:
			stmt = p.options()
		case groupArrow:
			stmt = p.lineGroup()
		case words:
			stmt = p.plainLine()
		case command:
			keyword := p.keyword()
			if slices.Contains(until, keyword) {
				return
			}
			stmt = p.command(keyword)
		}
		if stmt != nil {
			p.pending = append(p.pending, stmt)
		}
	}
}

func (p *parser) plainLine() tree.Stmt {
	p.warnOfMissedCommand()
	line := p.made.lines.New()
	var end ending
	line.Span, end = p.speech(&line.Speech)
	if !end.once && end.cond == nil {
		return line
	}
	return &tree.If{Span: line.Span, Branches: []*tree.Branch{{Span: line.Span, Cond: end.cond, Once: end.once, Body: []tree.Stmt{line}}}}
}

// arm reads an arrow, its line, and the block under it.
func (p *parser) arm(speech *tree.Speech) (at source.Span, end ending, body []tree.Stmt) {
	start := p.at
	p.at += len("->")
	p.hasArrow = true
	if p.lineIsOver() || p.sees("<<") || p.sees("#") {
		p.fail(p.since(start), "empty-choice-text", "nothing is said after this arrow; give it words")
	} else if p.sees("->") || p.sees("=>") {
		p.fail(source.SpanOf(p.at, p.at+len("->")), "empty-choice-text", "one arrow cannot follow another; remove one, or move this to an indented line below")
	}
	at, end = p.speech(speech)
	at.Start = int32(start)
	if p.takeMark(indent) {
		body = p.block()
		p.takeMark(dedent)
	}
	return at, end, body
}

func (p *parser) options() tree.Stmt {
	group, mayBeEmpty := &tree.Group{}, true
	for p.peek() == optionArrow {
		choice := p.made.choices.New()
		var end ending
		choice.Span, end, choice.Body = p.arm(&choice.Speech)
		choice.Cond, choice.Once = end.cond, end.once
		mayBeEmpty = mayBeEmpty && (end.once || end.cond != nil)
		group.Choices = append(group.Choices, choice)
	}
	group.Span = group.Choices[0].Span
	if mayBeEmpty {
		group.Else = &tree.Branch{Span: group.Span}
	}
	return group
}

func (p *parser) lineGroup() tree.Stmt {
	pick := &tree.Pick{Mode: p.schema.Saliency()}
	for p.peek() == groupArrow {
		line := p.made.lines.New()
		at, end, body := p.arm(&line.Speech)
		line.Span = at
		option := &tree.Option{Span: at, Cond: end.cond, Once: end.once, Body: slices.Insert(body, 0, tree.Stmt(line))}
		if end.complexity > 0 && pick.Mode.TakesHeaviest() {
			option.Weight = &tree.Literal{Span: at, Value: value.Int(int64(1 + end.complexity))}
		}
		pick.Options = append(pick.Options, option)
	}
	pick.Span = pick.Options[0].Span
	return pick
}

// ending says when something may play.
type ending struct {
	once bool
	cond tree.Expr
	// complexity is 1 for once, plus the operands that and, or and xor join. Saliency prefers the highest.
	complexity int
}

// ending reads `once`, `once if c` or `if c`.
func (p *parser) ending() (end ending) {
	if p.takeWord("once") {
		end = ending{once: true, complexity: 1}
	}
	if p.takeWord("if") {
		p.addCondition(&end)
	}
	return end
}

func (p *parser) addCondition(end *ending) {
	before := p.joins
	end.cond = p.condition()
	end.complexity += 1 + p.joins - before
}

// chain reads the rest of an <<if>> or a <<once>>, whose first branch has been opened. The last keyword closes it.
func (p *parser) chain(first *tree.Branch, opener string, until ...string) tree.Stmt {
	chain, closer := &tree.If{Span: first.Span}, until[len(until)-1]
	for branch := first; ; {
		branch.Body = p.block(until...)
		chain.Branches = append(chain.Branches, branch)
		if p.peek() != command {
			p.unclosed(first.Span, opener)
			return chain
		}
		start, keyword := p.at, p.keyword()
		p.openCommand(keyword)
		if keyword == closer {
			p.closeCommand(start)
			return chain
		}
		wasElse := branch.Cond == nil && !branch.Once
		branch = p.made.branches.New()
		if keyword == "elseif" {
			branch.Cond = p.condition()
		}
		branch.Span = p.closeCommand(start)
		if wasElse {
			p.Errorf(branch.Span, "branch-after-else", "`<<else>>` must be the last branch; move this one above it")
		}
	}
}

func (p *parser) unclosed(at source.Span, opener string) {
	switch {
	case p.gaveUp:
	case p.peek() == dedent:
		p.Errorf(at, "unclosed-block", "the option around this `<<%s>>` ends before its `<<end%[1]s>>`; indent every line up to there, blank ones too", opener)
	default:
		p.Errorf(at, "unclosed-block", "this `<<%s>>` is never closed; add `<<end%[1]s>>`", opener)
	}
}
