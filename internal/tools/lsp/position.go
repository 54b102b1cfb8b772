package lsp

import (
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
	text, passed := strings.TrimSuffix(src.Slice(line), "\r"), uint32(0)
	for i, r := range text {
		passed += uint32(utf16.RuneLen(r))
		if passed > at.Character {
			return line.Start + int32(i)
		}
	}
	return line.Start + int32(len(text))
}

func rangeOfPlace(place diag.Place) protocol.Range {
	line := []rune(place.SourceLine)
	at := func(column int) protocol.Position {
		before := line[:min(max(column-1, 0), len(line))]
		return protocol.Position{Line: uint32(max(place.Line-1, 0)), Character: uint32(units(string(before)))}
	}
	return protocol.Range{Start: at(place.Column), End: at(place.Column + place.Length)}
}
