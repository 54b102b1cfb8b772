package source

import "unicode"

// CountWords counts as word processors do: runs between spaces, and each
// Chinese or Japanese character. Punctuation alone is no word.
func CountWords(text string) (words int) {
	counted := false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r) || r == '—':
			counted = false
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			words, counted = words+1, false
		case !counted && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			words, counted = words+1, true
		}
	}
	return words
}
