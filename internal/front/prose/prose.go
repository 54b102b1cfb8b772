// Package prose finds the slips that a script can have in any syntax.
package prose

import (
	"regexp"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
)

// WideColon is the colon of a Chinese or Japanese keyboard.
const WideColon = "："

// IsReminder reports whether a word before a colon is a writer's note to self, and so hardly a speaker.
func IsReminder(word string) bool { return word == "TODO" || word == "FIXME" || word == "NOTE" }

var shortWord = regexp.MustCompile(`^(\pL\pM*){1,8}$`)

// WarnOfWideColon takes the text before a [WideColon] that made no speaker, and warns if it looks like a name.
func WarnOfWideColon(report *source.Report, before source.Span) {
	if name := report.File.Slice(before); strings.HasPrefix(report.File.Text[before.End:], WideColon) && shortWord.MatchString(name) {
		colon := source.Span{Start: before.End, End: before.End + int32(len(WideColon))}
		report.Warnf(colon, "wide-colon",
			"a full-width colon makes a speaker only of a listed name, so this line is narration; type `:`, or list every speaker, `%s` too, under `speakers` in replique.toml", name).Replacement = ":"
	}
}
