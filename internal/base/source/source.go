// Package source turns a file's bytes into text, and offsets in that text
// into lines and columns. Every kind of file that we read passes through it.
package source

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ebreplique/replique/internal/base/diag"
)

// Limits on any text file.
const (
	// MaxFileSize bounds a file's bytes.
	MaxFileSize = 64 << 20
	// maxLines bounds a file's lines, each of which costs its reader far more than its bytes.
	maxLines = 4_000_000
	// MaxLineLength bounds a line's bytes.
	MaxLineLength = 64 << 10
	// MaxNesting bounds how deep blocks, expressions, markup and selectors nest.
	MaxNesting = 200
	// MaxDiagnostics bounds what is reported about one file.
	MaxDiagnostics = 1000
)

// Span is a range of bytes in a file's text.
type Span struct{ Start, End int32 }

// SpanOf returns the span from start to end.
func SpanOf(start, end int) Span { return Span{int32(start), int32(end)} }

// Where returns s. Whatever embeds a Span thus tells where it is.
func (s Span) Where() Span { return s }

// File is a decoded text file.
type File struct {
	Path string
	// Text is valid UTF-8 with no byte-order mark. Line ends are as they were saved.
	Text       string
	lineStarts []int32
}

// New returns a file that holds text.
func New(path, text string) *File {
	starts := make([]int32, 1, strings.Count(text, "\n")+1)
	for at := 0; ; {
		i := strings.IndexByte(text[at:], '\n')
		if i < 0 {
			return &File{path, text, starts}
		}
		at += i + 1
		starts = append(starts, int32(at))
	}
}

// Decode reads UTF-8, or UTF-16 with a byte-order mark. With diagnostics,
// which are all errors, the file must not be parsed.
func Decode(path string, data []byte) (*File, []diag.Diagnostic) {
	return DecodeString(path, string(data))
}

// DecodeString is [Decode] for bytes in a string, which the file shares if they are UTF-8 already.
func DecodeString(path, data string) (*File, []diag.Diagnostic) {
	if len(data) > MaxFileSize {
		return tooLarge(path, fmt.Sprint(MaxFileSize>>20, " MiB"))
	}
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), data)
	if !strings.Contains(text, "\n") { // as spreadsheets on a Mac still end lines
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	if len(text) > maxLines && strings.Count(text, "\n") > maxLines {
		return tooLarge(path, fmt.Sprint(maxLines, " lines"))
	}
	report := Report{File: New(path, text)}
	if at := firstNonText(data, text); at >= 0 {
		report.File = New(path, strings.ToValidUTF8(text, "\uFFFD"))
		report.Errorf(SpanOf(at, at+1), "invalid-encoding",
			"this is not UTF-8 text: the file was probably saved as Windows-1252 (\"ANSI\") or as UTF-16 with no byte-order mark; save it as UTF-8")
		return report.File, report.Diagnostics
	}
	for line := 1; len(text) > MaxLineLength && line <= report.File.Lines(); line++ {
		if span := report.File.LineSpan(line); span.End-span.Start > MaxLineLength {
			report.Errorf(Span{span.Start, span.Start}, "line-too-long", "the line is over the limit of %d KiB; split it", MaxLineLength>>10)
		}
	}
	return report.File, report.Diagnostics
}

func tooLarge(path, limit string) (*File, []diag.Diagnostic) {
	report := Report{File: New(path, "")}
	report.Errorf(Span{}, "file-too-large", "the file is over the limit of %s; split it", limit)
	return report.File, report.Diagnostics
}

// firstNonText finds a NUL, a byte that is not UTF-8, or the U+FFFD that the
// decoder writes for broken UTF-16.
func firstNonText(data, text string) int {
	if utf8.ValidString(data) {
		return strings.IndexByte(text, 0)
	}
	return strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError })
}

// Spaces counts the spaces that a text starts with. Deep in a nest they are most of a file, so it takes several at a time.
func Spaces(text string) int {
	const several = "        "
	count := 0
	for strings.HasPrefix(text[count:], several) {
		count += len(several)
	}
	for count < len(text) && text[count] == ' ' {
		count++
	}
	return count
}

// HasAny is [strings.ContainsAny] for a few ASCII signs, and on a sentence is three times quicker.
func HasAny(text, signs string) bool {
	for i := range len(signs) {
		if strings.IndexByte(text, signs[i]) >= 0 {
			return true
		}
	}
	return false
}

// Lines returns the number of lines. What follows the last line end is one.
func (f *File) Lines() int { return len(f.lineStarts) }

// LineSpan returns the bytes of a line, counted from 1, without its line feed.
func (f *File) LineSpan(line int) Span {
	if line == len(f.lineStarts) {
		return Span{f.lineStarts[line-1], int32(len(f.Text))}
	}
	return Span{f.lineStarts[line-1], f.lineStarts[line] - 1}
}

// Slice returns the text of a span.
func (f *File) Slice(span Span) string { return f.Text[span.Start:span.End] }

// LineOf returns the line, from 1, that holds a byte.
func (f *File) LineOf(offset int32) int {
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return line
}

// LineFrom is [File.LineOf], but first tries a given line and the next. The
// compiler goes down a file, and searching anew for each statement is 6% of a load.
func (f *File) LineFrom(near int, offset int32) int {
	for line := max(near, 1); line <= near+1 && line < len(f.lineStarts); line++ {
		if f.lineStarts[line-1] <= offset && offset < f.lineStarts[line] {
			return line
		}
	}
	return f.LineOf(offset)
}

// Cursor locates bytes in one file. It counts from the last one, so that many
// places on a long line cost one pass over it. The zero value is ready to use.
type Cursor struct {
	offset       int32
	line, before int
}

// Locate returns the line of a byte, and the width of what precedes it there.
func (c *Cursor) Locate(f *File, offset int32, width func(string) int) (line, before int) {
	line = f.LineOf(offset)
	if line != c.line {
		*c = Cursor{offset: f.lineStarts[line-1], line: line}
	}
	if offset < c.offset {
		c.before -= width(f.Text[offset:c.offset])
	} else {
		c.before += width(f.Text[c.offset:offset])
	}
	c.offset = offset
	return line, c.before
}

// Place returns where a span starts, and its length on that line.
func (f *File) Place(span Span) diag.Place {
	start := min(span.Start, int32(len(f.Text)))
	line, before := new(Cursor).Locate(f, start, utf8.RuneCountInString)
	whole := f.LineSpan(line)
	return diag.Place{
		File:       f.Path,
		Line:       line,
		Column:     before + 1,
		Length:     utf8.RuneCountInString(strings.TrimRight(f.Text[start:max(start, min(span.End, whole.End))], "\r")),
		SourceLine: strings.TrimRight(f.Slice(whole), "\r"),
	}
}

// Report collects the diagnostics of one file.
type Report struct {
	File        *File
	Diagnostics []diag.Diagnostic
	errors      int
}

// Errorf adds an error. See [Report.Add].
func (r *Report) Errorf(at Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	return r.Add(diag.Error, at, code, fmt.Sprintf(format, args...))
}

// Warnf adds a warning. See [Report.Add].
func (r *Report) Warnf(at Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	return r.Add(diag.Warning, at, code, fmt.Sprintf(format, args...))
}

// Add adds a diagnostic, and returns it so that the caller can fill in more
// before the next one. Errors and lesser findings are each dropped past
// [MaxDiagnostics], so that a flood of warnings hides no error.
func (r *Report) Add(severity diag.Severity, at Span, code diag.Code, message string) *diag.Diagnostic {
	alike := len(r.Diagnostics) - r.errors
	if severity == diag.Error {
		alike = r.errors
	}
	if alike >= MaxDiagnostics {
		return &diag.Diagnostic{}
	}
	if severity == diag.Error {
		r.errors++
	}
	r.Diagnostics = append(r.Diagnostics, diag.Diagnostic{Place: r.File.Place(at), Severity: severity, Code: code, Message: message})
	return &r.Diagnostics[len(r.Diagnostics)-1]
}
