package rep

import (
	"iter"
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
		for at := s.find(start, end, richByte); at < end; at = s.find(at+1, end, richByte) {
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
	if !strings.Contains(s.text[start:end], endIf) {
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
// A keyword is also a bare word and may name a function, so all but the first
// seven count only where the bracket cannot be an expression that uses the word.
func (s *scanner) keywordAt(at, end int) (Kind, int) {
	word, rest := s.nameAt(at+1, end)
	kind, isKeyword := keywords[word]
	switch {
	case !isKeyword:
	case kind == Let || kind == If || kind == Elif || kind == Else || kind == While || kind == Break || kind == Continue:
		return kind, rest
	case s.standsApart(rest, end):
		return kind, rest
	}
	return Spoken, at
}

var keywords = map[string]Kind{
	"let": Let, "if": If, "elif": Elif, "else": Else, "while": While, "break": Break, "continue": Continue,
	"once": Once, "pick": Pick, "option": Option, "local": Local, "for": For, "storylet": Storylet,
	"pause": Pause, "clear": Clear, "nowait": noWait, "timeout": timeout,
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
