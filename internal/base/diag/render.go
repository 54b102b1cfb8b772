package diag

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A longer source line is shown only around its carets.
const shownAround = 100

var severityColours = map[Severity]string{Error: "1;31", Warning: "1;33", Info: "1;36"}

// Pretty returns each diagnostic with its source line, carets and related
// places, in a terminal's colours or not.
func Pretty(list []Diagnostic, colour bool) string {
	var out strings.Builder
	for i, d := range list {
		paint := func(text string) string {
			if colour {
				return "\x1b[" + severityColours[d.Severity] + "m" + text + "\x1b[0m"
			}
			return text
		}
		if i > 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "%s: %s\n", paint(fmt.Sprintf("%s[%s]", d.Severity, d.Code)), Printable(d.Message))
		writePlace(&out, d.Place, paint)
		for _, note := range d.Related {
			fmt.Fprintf(&out, "note: %s\n", Printable(note.Message))
			writePlace(&out, note.Place, paint)
		}
	}
	return out.String()
}

func writePlace(out *strings.Builder, place Place, paint func(string) string) {
	fmt.Fprintf(out, "  --> %s:%d:%d\n", Printable(place.File), place.Line, place.Column)
	if place.SourceLine == "" {
		return
	}
	line := []rune(Printable(place.SourceLine))
	start := min(max(place.Column-1, 0), len(line))
	end := min(start+place.Length, start+shownAround, len(line))
	from, to := max(start-shownAround, 0), min(end+shownAround, len(line))
	number := fmt.Sprintf("%4d", place.Line)
	fmt.Fprintf(out, "%s | %s\n", number, string(line[from:to]))
	fmt.Fprintf(out, "%*s | %*s%s\n", len(number), "", cells(line[from:start]), "", paint(strings.Repeat("^", max(cells(line[start:end]), 1))))
}

// Printable replaces control characters, so that a script's text cannot steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// cells returns how wide text is on a terminal.
func cells(text []rune) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
