// Package format gives a .rep script its canonical layout. It changes only
// blanks and empty lines, and none inside a text, so what the script does and
// the ids of its lines stay the same.
package format

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/load/project"
)

var markedEncodings = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Handles reports whether a file is in the syntax that can be formatted.
func Handles(path string) bool { return syntax.Of(path) == syntax.Of(".rep") }

// File is [Text] for a file's bytes. The result has the same encoding and byte-order mark.
func File(path string, data []byte) ([]byte, []diag.Diagnostic) {
	src, errors := source.Decode(path, data)
	errors = append(errors, project.CheckDensity(src)...)
	if len(errors) > 0 {
		return nil, errors
	}
	text, errors := Text(src)
	if len(errors) > 0 {
		return nil, errors
	}
	formatted := []byte(text)
	for mark, saved := range markedEncodings {
		if bytes.HasPrefix(data, []byte(mark)) {
			formatted, _ = saved.NewEncoder().Bytes(formatted) // valid UTF-8 always encodes
		}
	}
	// Added blanks may take a line or the file past its limit.
	_, errors = source.Decode(path, formatted)
	if len(errors) > 0 {
		return nil, errors
	}
	return formatted, nil
}

// Text returns a script in canonical layout, or else the errors that
// reindenting it does not cure.
func Text(src *source.File) (string, []diag.Diagnostic) {
	if conflicts := src.Conflicts(); len(conflicts) > 0 {
		return "", conflicts
	}
	indented, errors := reindent(src)
	if len(errors) > 0 {
		return "", errors
	}
	file, diagnostics := rep.Parse(indented, rep.Project{IsScript: syntax.IsScript})
	errors = diag.Errors(diagnostics)
	if len(errors) > 0 {
		for i := range errors {
			placeInOriginal(&errors[i].Place, src)
		}
		return "", errors
	}
	return layOut(indented, newSpacer(file)), nil
}

// placeInOriginal moves a place to the same line as it was before reindenting.
func placeInOriginal(place *diag.Place, original *source.File) {
	line := original.Place(original.LineSpan(place.Line))
	place.Column += len([]rune(line.SourceLine)) - len([]rune(place.SourceLine))
	place.SourceLine = line.SourceLine
}

// layOut writes the lines, with one empty line between nodes, at most one
// elsewhere, and none just inside a node's markers.
func layOut(src *source.File, spacer spacer) string {
	var out strings.Builder
	out.Grow(len(src.Text))
	previous, gap, lineEnd, number := rep.Header, false, "\n", 0
	for line := range rep.Lines(src) {
		number++
		endBefore := lineEnd
		if number < src.Lines() { // the last line has no end, and takes that of the one before
			lineEnd = "\n"
			if strings.HasSuffix(src.Slice(src.LineSpan(number)), "\r") {
				lineEnd = "\r\n"
			}
		}
		text := joinWords(spacer.content(line), src.Slice(line.Comment))
		if line.DoubtfulComment { // a space would hide the warning that the slashes may be text
			text = src.Text[line.Content.Start:line.Comment.End]
		}
		if text == "" {
			gap = true
			continue
		}
		if previous == rep.NodeEnd || gap && previous != rep.Header && line.Kind != rep.NodeEnd {
			out.WriteString(endBefore)
		}
		out.WriteString(src.Slice(line.Indent))
		out.WriteString(text)
		out.WriteString(lineEnd)
		previous, gap = line.Kind, false
	}
	return out.String()
}

// joinWords puts one space between the words that are not empty.
func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}
