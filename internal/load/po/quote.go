package po

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/source"
)

// Each byte of escaped is written as a backslash and the one of escapes at its index.
const (
	escaped = "\\\"\n\t\r\a\b\f\v"
	escapes = `\"ntrabfv`
)

// unquote reads the quoted string that starts a text, and tells how many bytes it takes.
func unquote(quoted string) (text string, size int, problem string) {
	if end := strings.IndexByte(quoted[1:], '"') + 1; end > 0 && strings.IndexByte(quoted[:end], '\\') < 0 {
		return quoted[1:end], end + 1, ""
	}
	out := make([]byte, 0, 64)
	for at := 1; at < len(quoted); at += size {
		if quoted[at] == '"' {
			return string(out), at + 1, ""
		}
		var b byte
		b, size = nextByte(quoted[at:])
		if size == 0 {
			return "", 0, "a .po file has no such escape; double the backslash, as in `\\\\[`"
		}
		out = append(out, b)
	}
	return "", 0, "the text has no closing quote; end each of its lines with `\"`"
}

// nextByte returns the byte that a text starts with, and how many spell it: 0 for an unknown escape.
func nextByte(text string) (b byte, size int) {
	if text[0] != '\\' || len(text) == 1 {
		return text[0], 1
	}
	if i := strings.IndexByte(escapes, text[1]); i >= 0 {
		return escaped[i], 2
	}
	start, base := 1, 8
	if text[1] == 'x' {
		start, base = 2, 16
	}
	for end := min(4, len(text)); end > start; end-- {
		if n, err := strconv.ParseUint(text[start:end], base, 8); err == nil {
			return byte(n), end
		}
	}
	return 0, 0
}

func isText(text string) bool { return utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 }

// Locate returns where a byte of the entry's text is written, in the file that it was read from.
func (e *Entry) Locate(file *source.File, offset int) int32 {
	at, quoted := int(e.TextAt.Start), false
	for at < len(file.Text) {
		switch {
		case file.Text[at] == '"' && (!quoted || offset > 0 || continuesAfter(file, at)):
			quoted = !quoted
			at++
		case !quoted:
			at++
		case offset <= 0:
			return int32(at)
		default:
			_, size := nextByte(file.Text[at:])
			at += max(size, 1)
			offset--
		}
	}
	return e.TextAt.Start
}

func continuesAfter(file *source.File, quote int) bool {
	return strings.HasPrefix(strings.TrimSpace(file.Text[quote+1:]), `"`)
}
