package markdown

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/front/tree"
)

// nameLike matches what reads as a name, and needs quotes to be one: Old Tom, Dr. Wu, Jean-Luc.
var nameLike = regexp.MustCompile(`^\p{Lu}[\pL\pM\pN.'’-]*( [\pL\pM\pN.'’-]+){0,2}$`)

// unquotedName is the start of a speech such as `Old Tom: Hello`, which has no speaker.
type unquotedName struct {
	tree.Span
	name string
}

// noteUnquotedName takes the text that opens a speech with no prefix.
func (r *reader) noteUnquotedName(text atom) {
	written, _, found := strings.Cut(text.text, ": ")
	if !found {
		return
	}
	name := norm.NFC.String(written)
	if nameLike.MatchString(name) {
		r.unquoted = append(r.unquoted, unquotedName{tree.Span{Start: text.Start, End: text.Start + int32(len(written))}, name})
	}
}

// warnOfUnquotedNames leaves `Rule one: run` alone. It takes the words for
// a name only if they open several speeches.
func (r *reader) warnOfUnquotedNames() {
	speeches := map[string]int{}
	for _, u := range r.unquoted {
		speeches[u.name]++
	}
	for _, u := range r.unquoted {
		if speeches[u.name] > 1 {
			r.report.Warnf(u.Span, "unquoted-speaker",
				"without quotes, `%s` is spoken as words, and this line has no speaker; write `\"%[1]s\":`, or `\\:` in narration", u.name,
			).Replacement = `"` + u.name + `"`
		}
	}
}
