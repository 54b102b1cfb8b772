// Package prose finds the slips that a script can have in any syntax.
package prose

import (
	"regexp"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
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

// Conflicts returns an error for each line that git left to mark a failed merge.
// The ======= between the two versions is not one, since it also underlines a Markdown heading.
func Conflicts(src *source.File) []diag.Diagnostic {
	report := source.Report{File: src}
	for line := 1; line <= src.Lines(); line++ {
		span := src.LineSpan(line)
		if text := src.Slice(span); strings.HasPrefix(text, "<<<<<<< ") || strings.HasPrefix(text, "||||||| ") || strings.HasPrefix(text, ">>>>>>> ") {
			report.Errorf(span, "conflict-marker", "git left this line after a failed merge; keep the right version of the text between the markers, and remove them")
		}
	}
	return report.Diagnostics
}
