package lsp

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
)

// The protocol counts lines from 0, and columns in UTF-16 code units.

func units(text string) int { return len(utf16.Encode([]rune(text))) }

// ruler turns the spans of one file into ranges, most quickly if they come in order.
type ruler struct {
	source *source.File
	last   source.Cursor
}

func (r *ruler) positionOf(offset int32) protocol.Position {
	line, before := r.last.Locate(r.source, offset, units)
	return protocol.Position{Line: uint32(line - 1), Character: uint32(before)}
}

func (r *ruler) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: r.positionOf(span.Start), End: r.positionOf(span.End)}
}

func rangeOf(src *source.File, span source.Span) protocol.Range {
	return (&ruler{source: src}).rangeOf(span)
}

// offsetOf takes a position past the end of a line, or of the file, for that end.
func offsetOf(src *source.File, at protocol.Position) int32 {
	if at.Line >= uint32(src.Lines()) {
		return int32(len(src.Text))
	}
	line := src.LineSpan(int(at.Line) + 1)
	return line.Start + int32(bytesOf(strings.TrimSuffix(src.Slice(line), "\r"), at.Character))
}

// bytesOf returns how many bytes the first units of a line take.
func bytesOf(line string, count uint32) int {
	passed := uint32(0)
	for i, r := range line {
		passed += uint32(utf16.RuneLen(r))
		if passed > count {
			return i
		}
	}
	return len(line)
}

// replaceRange returns a copy of a document with an edit made.
func replaceRange(text []byte, edited protocol.Range, with string) []byte {
	start := offsetInDocument(text, edited.Start)
	end := max(start, offsetInDocument(text, edited.End))
	return slices.Concat(text[:start], []byte(with), text[end:])
}

// offsetInDocument is [offsetOf] for the editor's own text, which must not drift from ours.
// There a carriage return ends a line even with no line feed after it.
func offsetInDocument(text []byte, at protocol.Position) (offset int) {
	number := uint32(0)
	for whole := range bytes.Lines(text) {
		start := offset
		for line := range bytes.SplitSeq(bytes.TrimSuffix(bytes.TrimSuffix(whole, []byte("\n")), []byte("\r")), []byte("\r")) {
			if number == at.Line {
				return start + bytesOf(string(line), at.Character)
			}
			number++
			start += len(line) + len("\r")
		}
		offset += len(whole)
	}
	return offset
}

func rangeOfPlace(place diag.Place) protocol.Range {
	line := []rune(place.SourceLine)
	at := func(column int) protocol.Position {
		before := line[:min(max(column-1, 0), len(line))]
		return protocol.Position{Line: uint32(max(place.Line-1, 0)), Character: uint32(units(string(before)))}
	}
	return protocol.Range{Start: at(place.Column), End: at(place.Column + place.Length)}
}
