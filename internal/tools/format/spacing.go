package format

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
)

// spacer sets the blanks inside the lines of a script that has no errors.
type spacer struct {
	src *source.File
	// speeches holds each line and choice by the offset where it starts.
	speeches map[int32]*tree.Speech
}

func newSpacer(file *tree.File) spacer {
	s := spacer{file.Source, make(map[int32]*tree.Speech, file.Source.Lines())}
	for _, node := range file.Nodes {
		tree.Walk(node.Body, func(e tree.Element) bool {
			switch e := e.(type) {
			case *tree.Line:
				s.speeches[e.Start] = &e.Speech
			case *tree.Choice:
				s.speeches[e.Start] = &e.Speech
			}
			return true
		})
	}
	return s
}

// content returns a line without its indentation and comment.
func (s spacer) content(line rep.Line) string {
	marker := strings.TrimSpace(s.src.Text[line.Content.Start:line.Rest.Start])
	switch line.Kind {
	case rep.Empty, rep.NodeEnd, rep.Header, rep.Jump, rep.Detour:
		return joinWords(marker, s.src.Slice(line.Rest))
	case rep.Spoken, rep.Choice:
		return joinWords(marker, s.speech(s.speeches[line.Content.Start], line.Rest))
	case rep.Command:
		return joinWords(marker, s.tokens(line.Rest, false))
	}
	return s.bracket(line.Content)
}

// speech puts one space between a speaker's colon, the tags, the text and a condition.
func (s spacer) speech(speech *tree.Speech, rest source.Span) string {
	var words []string
	take := func(size int) {
		text := s.src.Slice(rest)
		words = append(words, text[:size])
		rest.Start = rest.End - int32(len(strings.TrimLeftFunc(text[size:], unicode.IsSpace)))
	}
	if name := speech.SpeakerSpan; name.End > name.Start {
		// Blanks before the colon stay: French writes one.
		take(int(name.End-name.Start) + strings.IndexByte(s.src.Text[name.End:], ':') + 1)
	}
	tags := speech.Tags
	takeTags := func() {
		for ; len(tags) > 0 && tags[0].Start == rest.Start; tags = tags[1:] {
			take(int(tags[0].End - tags[0].Start))
		}
	}
	takeTags()
	take(len(speech.Text.Source))
	takeTags()
	text := joinWords(words...)
	switch {
	case rest.Start == rest.End:
		return text
	case strings.HasSuffix(text, "://"): // with a blank after it, this would start a comment
		return text + s.bracket(rest)
	}
	return text + " " + s.bracket(rest)
}

func (s spacer) bracket(span source.Span) string {
	return "[" + s.tokens(source.Span{Start: span.Start + 1, End: span.End - 1}, true) + "]"
}

// After these tokens a minus is a sign.
var beforeOperand = strings.Fields("( , : = + - * / == != < <= > >= && || ! and or not if elif while weight")

// tokens puts one space between tokens, except around brackets, commas, dots and signs: `f(-1, $a.b)`.
func (s spacer) tokens(span source.Span, keywordFirst bool) string {
	var out strings.Builder
	previous, previousEnd, clings, count := "", span.Start, true, 0
	for at := range rep.Tokens(s.src, span) {
		token := s.src.Slice(at)
		afterKeyword := keywordFirst && count == 1
		call := token == "(" && at.Start == previousEnd && tree.IsName(previous) && !afterKeyword
		compound := token == "=" && (previous == "+" || previous == "-")
		if !clings && !call && !compound && !strings.ContainsAny(token[:1], ")},:.") {
			out.WriteByte(' ')
		}
		out.WriteString(token)
		clings = token == "(" || token == "{" || token == "!" || token == "-" && slices.Contains(beforeOperand, previous)
		previous, previousEnd = token, at.End
		count++
	}
	return out.String()
}
