package source

import "strings"

// Sides returns the two versions of a file in which git has left conflicts, and
// otherwise the file alone. What a version lacks is blank in it, so that each
// line keeps its number. Markers that do not pair up are left as they are.
func (f *File) Sides() []*File {
	if !strings.HasPrefix(f.Text, "<<<<<<<") && !strings.Contains(f.Text, "\n<<<<<<<") {
		return []*File{f}
	}
	const both, ours, base, theirs = 0, 1, 2, 3
	var first, second strings.Builder
	part := both
	for line := range strings.Lines(f.Text) {
		switch marker := line[:min(len(line), 7)]; {
		case marker == "<<<<<<<" && part == both:
			part = ours
		case marker == "|||||||" && part == ours:
			part = base
		case marker == "=======" && (part == ours || part == base):
			part = theirs
		case marker == ">>>>>>>" && part == theirs:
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
