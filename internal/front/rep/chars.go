package rep

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/prose"
	"github.com/ebreplique/replique/internal/front/tree"
)

// class is a set of the roles that a byte can play.
type class uint16

const (
	blankByte class = 1 << iota
	letterByte
	digitByte
	underscoreByte
	dashByte
	dotByte
	markerByte
	quoteByte
	// richByte may begin something other than plain words in a text.
	richByte
	// colonByte is a colon, or the first byte of a full-width one.
	colonByte
	// wideByte is part of a character beyond ASCII.
	wideByte

	nameStartByte  = letterByte | underscoreByte
	nameByte       = nameStartByte | digitByte
	markupNameByte = nameByte | dashByte
	tagValueByte   = markupNameByte | dotByte
)

var classes = func() (table [256]class) {
	for c, members := range map[class]string{
		blankByte:      " \t\n\v\f\r",
		letterByte:     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
		digitByte:      "0123456789",
		underscoreByte: "_",
		dashByte:       "-",
		dotByte:        ".",
		markerByte:     "-=:>",
		richByte:       `[<\#`,
		colonByte:      ":",
		quoteByte:      `"'`,
	} {
		for _, b := range []byte(members) {
			table[b] |= c
		}
	}
	for b := utf8.RuneSelf; b < len(table); b++ {
		table[b] = wideByte
	}
	table[prose.WideColon[0]] |= colonByte
	return table
}()

func is(b byte, c class) bool { return classes[b]&c != 0 }

func bounds(span source.Span) (start, end int) { return int(span.Start), int(span.End) }

// scanner finds where things end in a text. Its methods look at the bytes from
// at up to end, and report nothing.
type scanner struct {
	text string
	// No quote in this span is ever closed. Remembering it keeps a line of
	// escaped quotes from being searched once for each.
	unclosedQuotes source.Span
	attrs          []value.Tag
}

func (s *scanner) slice(span source.Span) string { return s.text[span.Start:span.End] }

func (s *scanner) hasPrefix(at, end int, prefix string) bool {
	return strings.HasPrefix(s.text[at:end], prefix)
}

// isAt reports whether there is a byte of a class at an offset.
func (s *scanner) isAt(at, end int, c class) bool { return at < end && is(s.text[at], c) }

// skip passes over the bytes of a class.
func (s *scanner) skip(at, end int, c class) int {
	for text := s.text[:end]; at < len(text) && is(text[at], c); {
		at++
	}
	return at
}

// findRich returns the first [richByte], or end. Every word of a story passes
// through it, and taking four bytes at a time saves a fiftieth of a load.
func (s *scanner) findRich(at, end int) int {
	text := s.text[at:end]
	for len(text) >= 4 && (classes[text[0]]|classes[text[1]]|classes[text[2]]|classes[text[3]])&richByte == 0 {
		text = text[4:]
	}
	for text != "" && !is(text[0], richByte) {
		text = text[1:]
	}
	return end - len(text)
}

func (s *scanner) skipBlanks(at, end int) int {
	for text := s.text[:end]; at < len(text); at++ {
		switch c := classes[text[at]]; {
		case c&wideByte != 0:
			return end - len(strings.TrimLeftFunc(text[at:], unicode.IsSpace))
		case c&blankByte == 0:
			return at
		}
	}
	return at
}

func (s *scanner) blankAt(at, end int) bool { return s.skipBlanks(at, end) > at }

// blankBefore reports whether a blank ends the text from start up to at.
func (s *scanner) blankBefore(start, at int) bool { return s.trimBlanks(start, at) < at }

// trimBlanks returns end, moved back over any blanks.
func (s *scanner) trimBlanks(at, end int) int {
	if end > at && is(s.text[end-1], blankByte|wideByte) {
		return at + len(strings.TrimRightFunc(s.text[at:end], unicode.IsSpace))
	}
	return end
}

func (s *scanner) trimmed(at, end int) source.Span {
	end = s.trimBlanks(at, end)
	return source.SpanOf(s.skipBlanks(at, end), end)
}

// wordEnd returns the first blank, or end.
func (s *scanner) wordEnd(at, end int) int {
	if i := strings.IndexFunc(s.text[at:end], unicode.IsSpace); i >= 0 {
		return at + i
	}
	return end
}

const nameRule = "a name holds only letters, digits and `_`, and does not start with a digit"

// isReservedNode reports whether a jump to this name means something other than a node.
func isReservedNode(name string) bool { return name == "END" || name == "RETURN" }

// nameAt returns the name that starts at an offset, in NFC, and its end. It may be empty.
func (s *scanner) nameAt(at, end int) (string, int) {
	if s.isAt(at, end, digitByte) {
		return "", at
	}
	next := s.skip(at, end, nameByte)
	if !s.isAt(next, end, wideByte) {
		return s.text[at:next], next
	}
	next = at + tree.NameLength(s.text[at:end])
	return norm.NFC.String(s.text[at:next]), next
}

// name returns the text of a span, and whether all of it is a name.
func (s *scanner) name(span source.Span) (string, bool) {
	if name, end := s.nameAt(bounds(span)); name != "" && end == int(span.End) {
		return name, true
	}
	return s.slice(span), false
}

// stringEnd returns the offset after the quote that closes the one at an
// offset, or 0 if none does.
func (s *scanner) stringEnd(at, end int) int {
	if from, to := bounds(s.unclosedQuotes); from <= at && end <= to {
		return 0
	}
	for i := at + 1; i < end; i++ {
		switch s.text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	s.unclosedQuotes = source.SpanOf(at, end)
	return 0
}

var escapeInString = regexp.MustCompile(`\\(.)`)

// unescape returns the value of a string, given what is between its quotes.
func unescape(inside string) string {
	if !strings.Contains(inside, `\`) {
		return inside
	}
	return escapeInString.ReplaceAllString(inside, "$1")
}

// escaped returns how many bytes the backslash at an offset makes plain.
func (s *scanner) escaped(at, end int) int {
	switch {
	case at+1 < end && strings.IndexByte("#<:[]", s.text[at+1]) >= 0:
		return 1
	case s.hasPrefix(at+1, end, "//"):
		return 2
	}
	return 0
}

// urlEnd returns the end of the URL whose scheme the colon at an offset ends, or 0.
func (s *scanner) urlEnd(at, end int) int {
	if at > 0 && is(s.text[at-1], letterByte) && s.hasPrefix(at, end, "://") {
		if stop := s.wordEnd(at, end); stop > at+len("://") {
			return stop
		}
	}
	return 0
}

// quoted returns a piece of a script as a message shows it.
func quoted(text string) string {
	const longest = 60
	if len(text) > longest*utf8.UTFMax || utf8.RuneCountInString(text) > longest {
		return fmt.Sprintf("`%.*s…`", longest, text)
	}
	return "`" + text + "`"
}

// nameSet finds repeated names.
type nameSet map[string]bool

// repeats adds a name, and reports whether it was already there.
func (set nameSet) repeats(name string) bool {
	seen := set[name]
	set[name] = true
	return seen
}
