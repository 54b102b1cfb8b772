package rumor

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Commands lists the words that start a statement.
var Commands = []string{"say", "add", "choice", "choose", "clear", "pause", "if", "elif", "else", "label", "jump", "call", "return"}

// The variables that stand behind the two functions of Rumor's own.
const (
	defaultSpeaker = "@speaker"
	lastChoice     = "@choice"
)

// statement parses the statement just read. It returns nil for a branch that
// joins a chain, and where the block goes if the statement owns one.
func (p *parser) statement(branches *chain) (stmt tree.Stmt, body *[]tree.Stmt) {
	pace.Tick()
	first := p.advance()
	command, before := p.spelling(first), *branches
	*branches = chain{}
	switch {
	case first.kind != dollar && !slices.Contains(Commands, command):
		branches.open = true
		p.unknownCommand(first)
		return nil, nil
	case (command == "elif" || command == "else") && !before.open:
		p.fail(first.Span, "rumor-else-without-if", "`%s` must come right after the block of an `if` or an `elif`, at its depth", command)
	}
	p.checkWhole()
	lexed := p.fault == nil

	switch command {
	case "say", "add":
		stmt = p.line(command == "add")
	case "$":
		stmt = p.effect()
	case "choice":
		offer := &tree.Offer{Choice: tree.Choice{Span: p.span}}
		offer.Text = textOf(p.expr().Expr)
		stmt, body = offer, &offer.Body
	case "choose":
		stmt = p.choose()
	case "clear":
		stmt = p.clearStage()
	case "pause":
		stmt = p.pause()
	case "if", "elif", "else":
		if command == "if" {
			before.stmt = &tree.If{Span: p.span}
			stmt = before.stmt
		}
		*branches, body = chain{before.stmt, command != "else"}, p.branch(before.stmt, command != "else")
	case "label":
		label := p.label()
		stmt, body = label, &label.Body
	case "jump", "call":
		stmt = p.goTo(command == "call")
	case "return":
		stmt = &tree.Return{Span: p.span}
	}
	p.finish(body != nil)
	if lexed && p.fault != nil && p.runaway != 0 {
		p.fault = nil
		p.unclosed(p.runaway)
	}
	return stmt, body
}

func (p *parser) unknownCommand(first token) {
	const code = "rumor-unknown-command"
	if next := p.peekToken().kind; first.kind == word && (next == assign || next == update) {
		p.fail(first.Span, code, "%s is no command; to assign to it, start the line with `$`", p.describe(first))
		return
	}
	p.fail(first.Span, code, "a statement starts with a command such as `say`, or with `$`, and not with %s", p.describe(first)).
		suggest(p.spelling(first), Commands...)
}

// checkWhole finds what makes the statement's tokens meaningless.
func (p *parser) checkWhole() {
	// An open brace turns the closing quote into an opening one, and an open quote hides a parenthesis.
	for _, opener := range [...]byte{'{', '"', '('} {
		if at := slices.IndexFunc(p.open, func(at int32) bool { return p.text[at] == opener }); at >= 0 {
			p.unclosed(p.open[at])
		}
	}
	if p.tooLong() {
		p.fail(p.span, "line-too-long", "the statement is over the limit of %d KiB; split it", source.MaxLineLength>>10)
	}
}

func (p *parser) unclosed(at int32) {
	switch span := (tree.Span{Start: at, End: at + 1}); p.text[at] {
	case '"':
		p.fail(span, "rumor-unclosed-string", "this string is never closed; end it with a straight `\"`, not a curly one, and write `\\\"` for a quote inside it")
	case '{':
		p.fail(span, badExpression, "this `{` is never closed; end the inserted value with `}`, or write `\\{` for a brace")
	default:
		p.fail(span, badExpression, "this `(` is never closed; add a `)`")
	}
}

// finish expects the end of the statement, after a colon if it owns a block.
func (p *parser) finish(ownsBlock bool) {
	if ownsBlock && !p.accept(colon) && !slices.ContainsFunc(p.tokens[p.next:], func(t token) bool { return t.kind == colon }) {
		p.fail(p.peekToken().Span, "rumor-missing-colon", "expected the `:` that ends `%s`, found %s", p.spelling(p.tokens[0]), p.describe(p.peekToken()))
	}
	extra := p.peekToken()
	if extra.kind == end {
		return
	}
	found := p.fail(extra.Span, "rumor-trailing-text", "the `%s` statement is complete before %s; remove the rest, or give it a line of its own",
		p.spelling(p.tokens[0]), p.describe(extra))
	found.suggest(p.spelling(extra), keywords[p.spelling(p.tokens[0])]...)
}

// keywords gives the words that each command can take.
var keywords = map[string][]string{
	"say": {"no_wait"}, "add": {"no_wait"}, "pause": {"cant_skip"}, "choose": {"in", "default"}, "clear": {"dialog", "choices"},
}

func (p *parser) line(appends bool) *tree.Line {
	line := &tree.Line{Span: p.span, Append: appends, Spaced: appends}
	line.ComputedSpeaker = p.narrator
	if p.atWord("no_wait") {
		p.expected("the text to show")
	}
	text := p.speakerOrText()
	if startsExpr(p.peekToken()) && !p.atWord("no_wait") {
		p.setSpeaker(line, text)
		text = p.expr().Expr
	}
	line.Text = textOf(text)
	if at := p.peekToken().Span; p.acceptWord("no_wait") {
		line.NoWait, line.Tags = true, []tree.Tag{{Span: at, Tag: value.Tag{Name: "no_wait"}}}
	}
	return line
}

// speakerOrText reads `say who (text)` as a speaker, and `say what(x)` as a call.
func (p *parser) speakerOrText() tree.Expr {
	if t := p.peekToken(); t.kind == word {
		name, after := p.spelling(t), p.tokens[p.next+1]
		if after.kind == openParen && after.Start > t.End && p.tokens[p.next+2].kind != closeParen && builtin.Lookup(name) == nil {
			return p.name(p.advance())
		}
	}
	return p.expr().Expr
}

func (p *parser) setSpeaker(line *tree.Line, who tree.Expr) {
	line.SpeakerSpan = who.Where()
	if variable, ok := who.(*tree.Var); ok && variable.Name != lastChoice {
		line.ComputedSpeaker = speakerOf(&tree.Binary{
			Span: who.Where(), Op: value.OrElse, Left: who, Right: hidden(defaultSpeaker, who.Where()), Loose: true,
		})
	} else if literal, ok := who.(*tree.Literal); !ok || literal.Value.IsSet() {
		p.fail(who.Where(), "rumor-speaker-not-variable",
			"before the text comes the speaker, which must be a variable: assign the name first, as in `$ mira = \"Mira\"`, or join two texts with `+`")
	}
}

func speakerOf(who tree.Expr) *tree.Rich { return &tree.Rich{Parts: []tree.Part{inserted(who)}} }

// branch adds an arm to a chain, unless that is nil, and returns where its block goes.
func (p *parser) branch(to *tree.If, tested bool) *[]tree.Stmt {
	branch := &tree.Branch{Span: p.span}
	if tested {
		branch.Cond = truth(p.expr()).Expr
	}
	if to != nil {
		to.Branches = append(to.Branches, branch)
	}
	return &branch.Body
}

// effect parses what follows a `$`.
func (p *parser) effect() tree.Stmt {
	bare := p.peekToken().kind == word
	e := p.expr().Expr
	if call, ok := e.(*tree.Call); ok && bare {
		return &tree.Command{Span: p.span, Name: call.Name, NameSpan: call.NameSpan, Args: call.Args}
	}
	if write, ok := e.(*tree.Assign); ok {
		return &tree.Let{Span: p.span, Var: write.Var, Value: write.Value}
	}
	return &tree.Eval{Span: p.span, Expr: e}
}

func (p *parser) choose() *tree.Choose {
	choose := &tree.Choose{Span: p.span, Picked: hidden(lastChoice, p.span)}
	if p.atWord("in") {
		p.expected("the number of picks, as in `choose 1 in 5`")
	}
	if !startsExpr(p.peekToken()) {
		return choose
	}
	choose.Count = p.expr().Expr
	if p.acceptWord("in") {
		choose.Seconds = p.expr().Expr
		if p.acceptWord("default") {
			choose.Default = p.expr().Expr
		}
	}
	return choose
}

func (p *parser) clearStage() *tree.Clear {
	what := value.StageAll
	if p.acceptWord("dialog") {
		what = value.StageDialog
	} else if p.acceptWord("choices") {
		what = value.StageChoices
	}
	return &tree.Clear{Span: p.span, What: what}
}

func (p *parser) pause() *tree.Pause {
	pause := &tree.Pause{Span: p.span}
	if startsExpr(p.peekToken()) && !p.atWord("cant_skip") {
		pause.Seconds = p.expr().Expr
	}
	pause.Unskippable = p.acceptWord("cant_skip")
	return pause
}
