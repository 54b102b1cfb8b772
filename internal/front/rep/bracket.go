package rep

import (
	"iter"
	"slices"
	"strings"
)

// bracketEnd returns the ] that closes the [ at an offset, or end.
func (s *scanner) bracketEnd(at, end int) int {
	for depth := 0; at < end; at++ {
		switch s.text[at] {
		case '"':
			at = max(at, s.stringEnd(at, end)-1)
		case '[':
			depth++
		case ']':
			depth--
			if depth == 0 {
				return at
			}
		}
	}
	return end
}

// brackets yields the [ of each outermost bracket in a text, and its ] or else end.
func (s *scanner) brackets(start, end int) iter.Seq2[int, int] {
	return func(yield func(open, closer int) bool) {
		for at := s.findRich(start, end); at < end; at = s.findRich(min(at+1, end), end) {
			switch s.text[at] {
			case '\\':
				at += s.escaped(at, end)
			case '[':
				closer := s.bracketEnd(at, end)
				if !yield(at, closer) {
					return
				}
				at = closer
			}
		}
	}
}

const endIf = "[/if]"

// closedIfs gives, for the [ of each `[if` in a text that has a `[/if]`, the offset after that.
func (s *scanner) closedIfs(start, end int) map[int]int {
	if strings.IndexByte(s.text[start:end], '/') < 0 || !strings.Contains(s.text[start:end], endIf) {
		return nil
	}
	closed := map[int]int{}
	var waiting []int
	for open, closer := range s.brackets(start, end) {
		if kind, _ := s.keywordAt(open, end); kind == If {
			waiting = append(waiting, open)
		} else if last := len(waiting) - 1; last >= 0 && s.hasPrefix(open, end, endIf) {
			closed[waiting[last]] = closer + 1
			waiting = waiting[:last]
		}
	}
	return closed
}

// keywordAt returns what the [ at an offset opens, and the end of its keyword.
// For an inline expression it returns Spoken.
//
// A keyword is also a bare word, and may name a function. So those that the original
// language lacks count only where the bracket cannot be an expression that uses the word.
func (s *scanner) keywordAt(at, end int) (Kind, int) {
	if !s.isAt(at+1, end, letterByte) {
		return Spoken, at
	}
	word, rest := s.nameAt(at+1, end)
	switch kind := keyword(word); kind {
	case Spoken:
	case Let, If, Elif, Else, While, Break, Continue:
		return kind, rest
	default:
		if s.standsApart(rest, end) {
			return kind, rest
		}
	}
	return Spoken, at
}

var keywords = [...]string{
	Let: "let", Local: "local", Break: "break", Continue: "continue", Pause: "pause", Clear: "clear", Storylet: "storylet",
	If: "if", Elif: "elif", Else: "else", While: "while", For: "for", Once: "once", Pick: "pick", Option: "option",
	noWait: "nowait", timeout: "timeout",
}

// keyword returns the kind of bracket that a word opens, or Spoken.
func keyword(word string) Kind {
	if at := slices.Index(keywords[Let:], word); at >= 0 {
		return Let + Kind(at)
	}
	return Spoken
}

// standsApart reports whether the word that ends at an offset is used as a keyword. It is
// not in `[pick(3)]`, `[clear == $sky]` and `[local has Angry]`, nor in `[once] more`.
func (s *scanner) standsApart(wordEnd, end int) bool {
	next := s.skipBlanks(wordEnd, end)
	switch {
	case next == end:
		return true
	case s.text[next] == ']':
		return next+1 == end
	case next == wordEnd:
		return false
	}
	if word, after := s.nameAt(next, end); word == "has" || word == "and" || word == "or" {
		return s.hasPrefix(after, end, "(")
	}
	return strings.IndexByte(".=<>+*/&|", s.text[next]) < 0 && !s.hasPrefix(next, end, "!=")
}
