package source

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
)

// CodeConflict is the code of a file in which git has left two versions of some text.
const CodeConflict diag.Code = "conflict-marker"

// Git starts a line with one of these before each version in a conflict, and after the last.
// The common ancestor's is there only in the diff3 style.
const oursMarker, baseMarker, theirsMarker, endMarker = "<<<<<<<", "|||||||", "=======", ">>>>>>>"

// Conflicts returns an error for each line that git left to mark a failed merge.
// The ======= between the two versions is not one, since it also underlines a Markdown heading.
func (f *File) Conflicts() []diag.Diagnostic {
	report := Report{File: f}
	for i, start := range f.lineStarts {
		switch rest := f.Text[start:]; rest[:min(len(rest), len(oursMarker+" "))] {
		case oursMarker + " ", baseMarker + " ", endMarker + " ":
			report.Errorf(f.LineSpan(i+1), CodeConflict, "git left this line after a failed merge; keep the right version of the text between the markers, and remove them")
		}
	}
	return report.Diagnostics
}

// FirstConflict returns the marker that opens the file's first conflict, and whether there is one.
func (f *File) FirstConflict() (Span, bool) {
	if strings.HasPrefix(f.Text, oursMarker) {
		return SpanOf(0, len(oursMarker)), true
	}
	at := strings.Index(f.Text, "\n"+oursMarker) + 1
	return SpanOf(at, at+len(oursMarker)), at > 0
}

// Sides returns the two versions of a file in which git has left conflicts, and
// otherwise the file alone. What a version lacks is blank in it, so that each
// line keeps its number. Markers that do not pair up are left as they are.
func (f *File) Sides() []*File {
	if _, found := f.FirstConflict(); !found {
		return []*File{f}
	}
	const both, ours, base, theirs = 0, 1, 2, 3
	var first, second strings.Builder
	part := both
	for line := range strings.Lines(f.Text) {
		switch marker := line[:min(len(line), len(oursMarker))]; {
		case marker == oursMarker && part == both:
			part = ours
		case marker == baseMarker && part == ours:
			part = base
		case marker == theirsMarker && (part == ours || part == base):
			part = theirs
		case marker == endMarker && part == theirs:
			part = both
		default:
			first.WriteString(lineIf(part == both || part == ours, line))
			second.WriteString(lineIf(part == both || part == theirs, line))
			continue
		}
		first.WriteByte('\n')
		second.WriteByte('\n')
	}
	if part != both {
		return []*File{f}
	}
	return []*File{New(f.Path, first.String()), New(f.Path, second.String())}
}

func lineIf(kept bool, line string) string {
	if kept {
		return line
	}
	return "\n"
}
