package tomldoc

import (
	"regexp"
	"strings"
	"unicode"
)

var quotedOrBlank = regexp.MustCompile(`"""(?s:\\.|.)*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|\p{Zs}`)

// plainBlanks turns the non-breaking spaces outside strings, which TOML
// refuses, into as many plain ones as they have bytes.
func plainBlanks(text string) []byte {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) }) {
		text = quotedOrBlank.ReplaceAllStringFunc(text, func(found string) string {
			if strings.TrimSpace(found) == "" {
				return strings.Repeat(" ", len(found))
			}
			return found
		})
	}
	return []byte(text)
}
