package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/ebreplique/replique/internal/diag"
	"github.com/ebreplique/replique/internal/source"
)

// The protocol counts lines from 0, and columns in UTF-16 code units.

func units(text string) (n uint32) {
	for _, r := range text {
		n += uint32(utf16.RuneLen(r))
	}
	return n
}

func positionOf(src *source.File, offset int32) protocol.Position {
	line := src.LineOf(offset, 0)
	return protocol.Position{Line: uint32(line - 1), Character: units(src.Text[src.LineSpan(line).Start:offset])}
}

func rangeOf(src *source.File, span source.Span) protocol.Range {
	return protocol.Range{Start: positionOf(src, span.Start), End: positionOf(src, span.End)}
}

// offsetOf takes a position past the end of a line, or of the file, for that end.
func offsetOf(src *source.File, at protocol.Position) int32 {
	if at.Line >= uint32(src.Lines()) {
		return int32(len(src.Text))
	}
	line := src.LineSpan(int(at.Line) + 1)
	text, passed := strings.TrimSuffix(src.Slice(line), "\r"), uint32(0)
	for i, r := range text {
		if passed += uint32(utf16.RuneLen(r)); passed > at.Character {
			return line.Start + int32(i)
		}
	}
	return line.Start + int32(len(text))
}

func rangeOfPlace(place diag.Place) protocol.Range {
	at := func(column int) protocol.Position {
		position := protocol.Position{Line: uint32(max(place.Line-1, 0))}
		for _, r := range place.SourceLine {
			if column--; column <= 0 {
				break
			}
			position.Character += uint32(utf16.RuneLen(r))
		}
		return position
	}
	return protocol.Range{Start: at(place.Column), End: at(place.Column + place.Length)}
}
