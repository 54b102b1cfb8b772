package rep

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
)

// IndentWidth is the number of blanks in one level of indentation.
const IndentWidth = 4

// Kind says what a line is.
type Kind uint8

// The kinds of line. Those from Let on are statements in brackets.
const (
	// Empty holds nothing, or only a comment.
	Empty Kind = iota
	endOfFile
	Header
	NodeEnd
	Malformed
	Spoken
	Jump
	Detour
	Choice
	Command
	Let
	Break
	Continue
	If
	Elif
	Else
	While
	Once
	Pick
	Option
)

func (k Kind) isStatement() bool { return k > NodeEnd }

// HasBlock reports whether the deeper lines after a line of this kind belong to it.
func (k Kind) HasBlock() bool { return k == Choice || k >= If }

// Line is one line of a script, cut into its parts.
type Line struct {
	Kind Kind
	// Indent is the leading blanks, Blanks their number, and HasTab whether one is a tab.
	Indent source.Span
	Blanks int
	HasTab bool
	// Content is what is between the indentation and the comment, trimmed.
	Content source.Span
	// Rest is the content after its marker and the blanks that follow, or
	// straight after its bracket's keyword.
	Rest source.Span
	// Comment starts at its slashes, and is trimmed. It may be empty.
	Comment source.Span
}

// Level returns how many levels the line is indented by.
func (l *Line) Level() int { return l.Blanks / IndentWidth }

// Lines yields every line of a script, empty ones included.
func Lines(src *source.File) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		s := scanner{text: src.Text}
		var line Line
		for number := 1; number <= src.Lines(); number++ {
			s.scanLine(src.LineSpan(number), &line)
			if !yield(line) {
				return
			}
		}
	}
}

var markers = [...]struct {
	text string
	kind Kind
}{{"->", Choice}, {">>", Command}, {"=>", Jump}, {":=", Header}, {"<=>", Detour}}

func (s *scanner) scanLine(whole source.Span, line *Line) {
	first, last := bounds(whole)
	last = s.trimBlanks(first, last)
	start := s.skipBlanks(first, last)
	line.Blanks = utf8.RuneCountInString(s.text[first:start])
	line.HasTab = strings.Contains(s.text[first:start], "\t")
	comment, end := last, last
	if strings.Contains(s.text[start:last], "/") {
		comment = s.commentStart(start, last)
		end = s.trimBlanks(start, comment)
	}
	kind, rest := s.classify(start, end)
	line.Kind = kind
	line.Indent, line.Content = source.SpanOf(first, start), source.SpanOf(start, end)
	line.Rest, line.Comment = source.SpanOf(rest, end), source.SpanOf(comment, last)
}

// commentStart returns the first // that is not escaped, nor in a string, a
// markup or a URL; or end.
func (s *scanner) commentStart(at, end int) int {
	command := s.hasPrefix(at, end, ">>")
	inExpr, urlEnd := command, 0
	for ; at < end; at++ {
		switch c := s.text[at]; {
		case c == '/' && at >= urlEnd && s.hasPrefix(at, end, "//"):
			return at
		case c == ':' && at >= urlEnd:
			urlEnd = s.urlEnd(at, end)
		case c == '"' && inExpr:
			at = max(at, s.stringEnd(at, end)-1)
		case inExpr:
			inExpr = command || c != ']'
		case c == '[':
			inExpr = true
		case c == '\\':
			at += s.escaped(at, end)
		case c == '<':
			at = max(at, s.markupAt(at, end).end-1)
		}
	}
	return end
}

// classify returns the kind of a line's content, and where its rest starts.
func (s *scanner) classify(at, end int) (Kind, int) {
	switch {
	case at == end:
		return Empty, at
	case s.text[at] == '[':
		return s.keywordAt(at, end)
	case s.text[at] != '<' && !is(s.text[at], markerByte):
		return Spoken, at
	case s.text[at:end] == "---":
		return NodeEnd, end
	}
	run := at
	if s.text[at] == '<' {
		run++
	}
	runEnd := s.skip(run, end, markerByte)
	if runEnd-run < 2 {
		return Spoken, at
	}
	rest := s.skipBlanks(runEnd, end)
	for i := range markers {
		if s.text[at:runEnd] == markers[i].text && (rest > runEnd || rest == end) {
			return markers[i].kind, rest
		}
	}
	return Malformed, at
}

// keywordAt returns the statement that the [ at an offset opens, and the end
// of its keyword. For an inline expression it returns Spoken.
func (s *scanner) keywordAt(at, end int) (Kind, int) {
	word, rest := s.nameAt(at+1, end)
	kind := Spoken
	switch word {
	case "let":
		return Let, rest
	case "if":
		return If, rest
	case "elif":
		return Elif, rest
	case "else":
		return Else, rest
	case "while":
		return While, rest
	case "break":
		return Break, rest
	case "continue":
		return Continue, rest
	case "once":
		kind = Once
	case "pick":
		kind = Pick
	case "option":
		kind = Option
	}
	if kind == Spoken || s.goesOnAsText(rest, end) {
		return Spoken, at
	}
	return kind, rest
}

// goesOnAsText reports whether what follows once, pick or option makes it an
// ordinary word: `[pick(3)]` calls a function, and `[once] more` is a line.
func (s *scanner) goesOnAsText(at, end int) bool {
	at = s.skipBlanks(at, end)
	if at == end {
		return false
	}
	if s.text[at] == ']' {
		return at+1 < end
	}
	word, _ := s.nameAt(at, end)
	return word == "has" || word == "and" || word == "or" || strings.IndexByte("(.=!<>+-*/&|", s.text[at]) >= 0
}
