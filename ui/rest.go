package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The rests at punctuation are in characters, so that they follow the speed.
const sentenceRest, clauseRest = 12, 5

// restBetween returns how long the typewriter rests between what it has typed and what
// remains: after the last of "?!" and after a closing quote, but not inside 3.14 or after Dr.
func restBetween(typed, remains string) float64 {
	const longestWord = 32
	typed = strings.TrimRightFunc(typed[max(len(typed)-longestWord, 0):], closes)
	mark, _ := utf8.DecodeLastRuneInString(typed)
	next, _ := utf8.DecodeRuneInString(remains)
	const firstWideMark = '、' // Chinese and Japanese put no space after punctuation.
	wide := mark >= firstWideMark && !closes(next) && !unicode.Is(unicode.Terminal_Punctuation, next)
	switch {
	case !wide && !unicode.IsSpace(next):
		return 0
	case mark == '.' && isAbbreviation(strings.TrimSuffix(typed, ".")):
		return 0
	case mark == '…' || unicode.Is(unicode.Sentence_Terminal, mark):
		return sentenceRest
	case mark == '—' || unicode.Is(unicode.Terminal_Punctuation, mark):
		return clauseRest
	}
	return 0
}

// closes reports whether a character ends a quotation, a bracket or an inserted value.
func closes(r rune) bool {
	return r == '"' || r == '\'' || unicode.In(r, unicode.Pe, unicode.Pf, unicode.Bidi_Control)
}

// titles holds the abbreviations that stand before a name, in the commonest languages that end them with a stop.
var titles = strings.Fields(`Mr Mrs Ms Mx Dr Prof St Mt Rev Fr Capt Col Gen Lt Sgt Cpl Cmdr Gov Hon vs
	MM Mme Mlle Ste Hr Frl Nr Sr Sra Srta Dra Sig Dott Dhr Mevr ул проф св тов`)

// isAbbreviation reports whether the last word of a text is a title, an initial, or letters between stops, as in e.g.
func isAbbreviation(text string) bool {
	start := len(strings.TrimRightFunc(text, unicode.IsLetter))
	word, before := text[start:], text[:start]
	letter, size := utf8.DecodeRuneInString(word)
	if word == "" || size < len(word) {
		return slices.Contains(titles, word)
	}
	if strings.HasSuffix(before, ".") {
		return !strings.HasSuffix(before, "..")
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	standsAlone := before == "" || unicode.IsSpace(previous)
	return standsAlone && unicode.IsUpper(letter) && word != "I" && word != "Я"
}
