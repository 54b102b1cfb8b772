package rep

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/prose"
)

// codeMarkers start the lines that hold no text for the player.
var codeMarkers = []string{">>", "=>", "<=>", ":=", "---"}

// commentStart returns where a line's comment starts, or end, and whether its slashes may have been meant as text.
func (s *scanner) commentStart(start, end int) (at int, doubtful bool) {
	if slices.ContainsFunc(codeMarkers, func(marker string) bool { return s.hasPrefix(start, end, marker) }) {
		return s.commentInCode(start, end), false
	}
	return s.commentInText(start, end)
}

// commentInCode returns the first // outside a string, or end.
func (s *scanner) commentInCode(at, end int) int {
	for ; at < end && !s.hasPrefix(at, end, "//"); at++ {
		if s.text[at] == '"' {
			at = max(at, s.stringEnd(at, end)-1)
		}
	}
	return at
}

// commentInText is commentStart for a line where slashes may be part of the words:
//
//	A 50//50 split     >///<        https://a.org    text
//	Done. // why       #calm//why   [if $a]//why     a comment
//	Done.//why         [$n]//why    ugh :// why      a doubtful comment
func (s *scanner) commentInText(start, end int) (at int, doubtful bool) {
	// Slashes at afterSyntax start a comment, and at afterPiece a doubtful one.
	afterSyntax, afterPiece, urlEnd := start, start, start
	if s.hasPrefix(start, end, "->") || s.hasPrefix(start, end, ":>") {
		afterSyntax += len("->")
	}
	for at = start; at < end; at++ {
		switch s.text[at] {
		case '/':
			after := end - len(strings.TrimLeft(s.text[at:end], "/"))
			switch {
			case after-at < len("//") || at < urlEnd:
			case at == afterSyntax || s.blankBefore(start, at):
				return at, false
			case at == afterPiece || after == end || s.blankAt(after, end) || endsSentence(s.text[start:at]):
				return at, true
			}
			at = after - 1
		case ':':
			if at >= urlEnd {
				urlEnd = s.urlEnd(at, end)
			}
		case '\\':
			at += s.escaped(at, end)
		case '#':
			before := s.text[start:at]
			if s.opensTag(start, at, end) || strings.HasSuffix(before, ":") || strings.HasSuffix(before, prose.WideColon) {
				tag, _ := s.tagAt(at, end)
				afterSyntax = int(tag.End)
			}
		case '<':
			mark := s.markupAt(at, end)
			if mark.shape == closing {
				afterPiece = mark.end
			}
			at = max(at, mark.end-1)
		case '[':
			after := min(s.bracketEnd(at, end)+1, end)
			if inside := s.commentInCode(at, after); inside < after {
				return inside, false
			}
			afterPiece = after
			if kind, _ := s.keywordAt(at, after); kind.isEnding() || kind != Spoken && at == start {
				afterSyntax = after
			}
			at = after - 1
		}
	}
	return end, false
}

// endsSentence reports whether a text ends in a full stop or the like, or in a closing quotation mark.
func endsSentence(text string) bool {
	last, size := utf8.DecodeLastRuneInString(text)
	if strings.ContainsRune(".!?…。！？」』", last) || unicode.Is(unicode.Pf, last) {
		return true
	}
	// The other marks open a quotation in one language and close it in another.
	before, size := utf8.DecodeLastRuneInString(text[:len(text)-size])
	return unicode.Is(unicode.Quotation_Mark, last) && !unicode.Is(unicode.Ps, last) && size > 0 && !unicode.IsSpace(before)
}

func (p *parser) warnOfTouchingComment() {
	slashes := source.Span{Start: p.line.Comment.Start, End: p.line.Comment.Start + int32(len("//"))}
	p.report.Warnf(slashes, "touching-comment",
		"these slashes start a comment, so the rest of the line is not shown; write `\\//` to show them, or put a space before a comment").Replacement = `\//`
}

// gatherNote takes a line that has a comment, or nothing at all. A /// comment adds to
// the note for the next statement, and an empty line drops what was gathered.
func (p *parser) gatherNote() {
	comment := p.slice(p.line.Comment)
	switch {
	case strings.HasPrefix(comment, "///"):
		if words := strings.TrimSpace(strings.TrimLeft(comment, "/")); words != "" {
			p.noteLines = append(p.noteLines, words)
		}
	case comment == "":
		p.noteLines = p.noteLines[:0]
	}
}

// note returns that of the line.
func (p *parser) note() string { return strings.Join(p.noteLines, "\n") }
