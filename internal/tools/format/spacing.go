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
	// targetEnds gives where the written target of a jump ends, by where the jump starts.
	targetEnds map[int32]int32
}

func newSpacer(file *tree.File) spacer {
	s := spacer{file.Source, make(map[int32]*tree.Speech, file.Source.Lines()), map[int32]int32{}}
	for _, node := range file.Nodes {
		tree.Walk(node.Body, func(e tree.Element) bool {
			switch e := e.(type) {
			case *tree.Line:
				s.speeches[e.Start] = &e.Speech
			case *tree.Choice:
				s.speeches[e.Start] = &e.Speech
			case *tree.Jump:
				s.targetEnds[e.Start] = max(e.Target.FileSpan.End, e.Target.NodeSpan.End)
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
	case rep.Empty, rep.NodeEnd:
		return marker
	case rep.Spoken, rep.Append, rep.Choice:
		return joinWords(marker, s.speech(s.speeches[line.Content.Start], line.Rest))
	case rep.Jump, rep.Detour:
		return joinWords(marker, s.jump(line))
	case rep.Header, rep.Command:
		return joinWords(marker, s.tokens(line.Rest, true))
	}
	return s.tokens(line.Content, false)
}

// jump leaves a path as it is written, since it is not made of tokens.
func (s spacer) jump(line rep.Line) string {
	end := s.targetEnds[line.Content.Start]
	if end == 0 {
		return s.tokens(line.Rest, true)
	}
	target, rest := s.src.Text[line.Rest.Start:end], s.tokens(source.Span{Start: end, End: line.Rest.End}, false)
	if strings.HasPrefix(rest, "(") {
		return target + rest
	}
	return joinWords(target, rest)
}

// speech puts one space between a speaker's colon, the tags, the text and its endings.
func (s spacer) speech(speech *tree.Speech, rest source.Span) string {
	var out strings.Builder
	touching := false
	write := func(word string) {
		// Slashes that touch their neighbour are text, and a space would make them a comment.
		bySlashes := touching && (strings.HasPrefix(word, "//") || strings.HasSuffix(out.String(), "//"))
		if word != "" && out.Len() > 0 && !bySlashes {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	take := func(size int) {
		text := s.src.Slice(rest)
		write(text[:size])
		after := strings.TrimLeftFunc(text[size:], unicode.IsSpace)
		touching = len(after) == len(text)-size
		rest.Start = rest.End - int32(len(after))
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
	write(s.tokens(rest, false))
	return out.String()
}

// After these tokens a minus is a sign.
var beforeOperand = strings.Fields("( [ , : = + - * / % == != < <= > >= && || ! and or not has if in weight")

// tokens puts one space between tokens, except around brackets, commas, dots and signs: `f(-1, $a.b[0])`.
// Each outermost bracket starts with a keyword, but for one at the start if valueFirst is set.
func (s spacer) tokens(span source.Span, valueFirst bool) string {
	var out strings.Builder
	var previous struct {
		text              string
		end               int32
		isKeyword, clings bool
	}
	previous.clings = true
	depth, keywordNext := 0, false
	for at := range rep.Tokens(s.src, span) {
		token := s.src.Slice(at)
		touching := at.Start == previous.end
		call := token == "(" && (touching && tree.IsName(previous.text) && !previous.isKeyword || depth == 0 && previous.text == "]")
		index := token == "[" && touching && depth > 0 && strings.ContainsAny(previous.text[:1], "$.)]")
		compound := token == "=" && (previous.text == "+" || previous.text == "-")
		if !previous.clings && !call && !index && !compound && !strings.ContainsAny(token[:1], ")]},:.") {
			out.WriteByte(' ')
		}
		out.WriteString(token)
		sign := token == "-" && (previous.isKeyword || slices.Contains(beforeOperand, previous.text))
		previous.clings = sign || token == "(" || token == "[" || token == "{" || token == "!"
		previous.text, previous.end, previous.isKeyword = token, at.End, keywordNext
		keywordNext = token == "[" && depth == 0 && (!valueFirst || at.Start > span.Start)
		switch token {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
	}
	return out.String()
}
