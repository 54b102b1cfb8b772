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
	Append
	Jump
	Detour
	Choice
	Command
	Let
	Local
	Break
	Continue
	Pause
	Clear
	Storylet
	If
	Elif
	Else
	While
	For
	Once
	Pick
	Option
	// These two only end a line or a choice, and are the kind of no line.
	noWait
	timeout
)

// isEnding reports whether a bracket of this kind may end a line or a choice.
func (k Kind) isEnding() bool { return k == If || k == Once || k == For || k >= noWait }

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
	// DoubtfulComment says that its slashes touch the text, and may have been meant as part of it.
	DoubtfulComment bool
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
}{{"->", Choice}, {">>", Command}, {"=>", Jump}, {":=", Header}, {"<=>", Detour}, {":>", Append}}

func (s *scanner) scanLine(whole source.Span, line *Line) {
	first, last := bounds(whole)
	last = s.trimBlanks(first, last)
	start := first + source.Spaces(s.text[first:last])
	line.Blanks, line.HasTab = start-first, false
	if s.isAt(start, last, blankByte|wideByte) {
		rest := s.text[start:s.skipBlanks(start, last)]
		line.Blanks, line.HasTab = line.Blanks+utf8.RuneCountInString(rest), strings.Contains(rest, "\t")
		start += len(rest)
	}
	comment, end := last, last
	line.DoubtfulComment = false
	if strings.IndexByte(s.text[start:last], '/') >= 0 {
		comment, line.DoubtfulComment = s.commentStart(start, last)
		end = s.trimBlanks(start, comment)
	}
	kind, rest := s.classify(start, end)
	line.Kind = kind
	line.Indent, line.Content = source.SpanOf(first, start), source.SpanOf(start, end)
	line.Rest, line.Comment = source.SpanOf(rest, end), source.SpanOf(comment, last)
}

// classify returns the kind of a line's content, and where its rest starts.
func (s *scanner) classify(at, end int) (Kind, int) {
	switch {
	case at == end:
		return Empty, at
	case s.text[at] == '[':
		kind, rest := s.keywordAt(at, end)
		if kind >= noWait || kind == If && s.closedIfs(at, end)[at] > 0 {
			return Spoken, at
		}
		return kind, rest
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
