package tree

import "unicode"

// IsName reports whether text can name a node, a variable, a key, a function or a command.
func IsName(text string) bool { return text != "" && NameLength(text) == len(text) }

// NameLength returns the bytes of the name that text starts with, or 0.
func NameLength(text string) int {
	for at, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (at == 0 || !unicode.In(r, unicode.Digit, unicode.Mark)) {
			return at
		}
	}
	return len(text)
}
