package yarn

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// endsWords marks the bytes that may start something other than words.
var endsWords = [256]bool{'\\': true, '{': true, '#': true, '<': true, '/': true}

// words reads a text up to its condition, its tags or a comment. The escapes
// of markup and of the speaker's colon stay in it, for the reader of markup.
func (p *parser) words() *template {
	text := p.newTemplate()
	for start := p.at; ; {
		for p.at < p.end && !endsWords[p.text[p.at]] {
			p.at++
		}
		rest := p.rest()
		switch {
		case rest == "" || rest[0] == '#' || strings.HasPrefix(rest, "<<") || strings.HasPrefix(rest, "//"):
			text.add(p.text[start:p.at])
			return text
		case rest[0] == '{':
			text.add(p.text[start:p.at])
			text.addInsert(p.insert())
			start = p.at
		case rest[0] != '\\':
			p.at++
		case len(rest) > 1 && strings.IndexByte(`[]:`, rest[1]) >= 0:
			p.at += 2
		case len(rest) > 1 && strings.IndexByte(`\<>{}#/`, rest[1]) >= 0:
			text.add(p.text[start:p.at])
			start = p.at + 1
			p.at += 2
		default:
			p.fail(source.SpanOf(p.at, p.at+1), "invalid-escape", "a backslash stands only before one of `\\<>{}#/[]:`; write `\\\\` to show one")
		}
	}
}

// speech reads the rest of a line: words, a condition, and tags.
func (p *parser) speech(speech *tree.Speech) (at source.Span, end ending) {
	if p.sees("#") {
		p.fail(p.restOfLine(), "misplaced-tag", "a tag follows the words of a line; move it there, or write `\\#` to show the sign")
	}
	start := p.at
	written := p.words()
	at = source.SpanOf(start, start+len(strings.TrimRight(p.text[start:p.at], " \t")))
	if p.sees("<<") {
		end = p.lineCondition()
	}
	speech.Tags = p.tags()
	speech.Note = p.note
	if comment, isNote := strings.CutPrefix(p.rest(), "///"); isNote {
		speech.Note = joinNotes(p.note, comment)
	}
	p.at = p.end

	text := strings.TrimSpace(written.String())
	if len(speech.Tags) > 0 {
		p.pin(speech, text)
	}
	text = norm.NFC.String(text)
	if len(written.inserts) == 0 || !strings.Contains(text, "[") {
		p.fillSpeech(speech, at, text, written.inserts)
	} else { // a select needs the type of its value
		s, inserts := p.script, slices.Clone(written.inserts)
		s.later(func(*project) { s.fillSpeech(speech, at, text, inserts) })
	}
	return at, end
}

func (p *parser) lineCondition() (end ending) {
	start := p.at
	if keyword := p.keyword(); keyword != "if" && keyword != "once" {
		p.fail(p.restOfLine(), "expected-ending", "only `<<if>>` or `<<once>>` may follow the words of a line; give this command a line of its own, or write `\\<\\<` to show it")
		return end
	}
	p.take("<<")
	end = p.ending()
	p.closeCommand(start)
	return end
}

// tags reads the tags that end a line.
func (p *parser) tags() (tags []tree.Tag) {
	for p.sees("#") {
		start := p.at
		for p.take("#") {
		}
		size := strings.IndexAny(p.rest(), " \t#$<")
		if size < 0 {
			size = len(p.rest())
		}
		name, content, _ := strings.Cut(p.rest()[:size], ":")
		p.at += size
		tags = append(tags, tree.Tag{Span: p.since(start), Tag: value.Tag{Name: name, Value: content}})
		if size == 0 {
			p.fail(p.since(start), "misplaced-tag", "a name must follow the `#`; write `\\#` to show the sign")
		}
	}
	if !p.lineIsOver() {
		p.fail(p.restOfLine(), "misplaced-tag", "a line has its words, then one condition, then its tags; move this, or write `\\#` or `\\<` to show a sign before it")
	}
	return tags
}
