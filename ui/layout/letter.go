package layout

import (
	"unicode"

	"github.com/go-text/typesetting/language"
)

// letter is what has been looked up about a character. Each look-up is a search
// of some table, and a story uses the same few characters over and over.
type letter struct {
	character rune
	script    language.Script
	// isMark is true of what attaches to the character before it.
	isMark bool
	// font, if not nil, is the one that was last picked for the character, in this style.
	bold, italic bool
	font         *Font
}

// letter returns a character's entry, which is good until the next call: characters share them.
func (s *Shaper) letter(r rune) *letter {
	known := &s.letters[uint(r)%uint(len(s.letters))]
	if known.character != r || known.script == 0 {
		*known = letterOf(r)
	}
	return known
}

func letterOf(r rune) letter {
	return letter{character: r, script: language.LookupScript(r), isMark: unicode.In(r, unicode.M, unicode.Cf)}
}
