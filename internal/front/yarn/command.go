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
