package lsp

import (
	"testing"

	"go.lsp.dev/protocol"
)

func TestAnEditLandsWhereTheEditorMeansIt(t *testing.T) {
	for _, c := range []struct {
		text     string
		from, to [2]uint32
		want     string
	}{
		{"", [2]uint32{0, 0}, [2]uint32{0, 0}, "X"},
		{"ab\ncd\n", [2]uint32{0, 1}, [2]uint32{1, 1}, "aXd\n"},
		{"ab\ncd\n", [2]uint32{2, 0}, [2]uint32{9, 0}, "ab\ncd\nX"},
		{"ab\r\ncd", [2]uint32{0, 9}, [2]uint32{1, 0}, "abXcd"},
		{"ab\rcd\r\nef", [2]uint32{1, 1}, [2]uint32{2, 1}, "ab\rcXf"},
		{"a\r\r\nb", [2]uint32{2, 0}, [2]uint32{2, 0}, "a\r\r\nXb"},
		{"a\r", [2]uint32{1, 0}, [2]uint32{1, 0}, "a\rX"},
		{"é😀z", [2]uint32{0, 3}, [2]uint32{0, 4}, "é😀X"},
		{"ab", [2]uint32{0, 2}, [2]uint32{0, 1}, "abX"},
	} {
		edited := protocol.Range{Start: protocol.Position{Line: c.from[0], Character: c.from[1]}, End: protocol.Position{Line: c.to[0], Character: c.to[1]}}
		if got := string(replaceRange([]byte(c.text), edited, "X")); got != c.want {
			t.Errorf("%q from %v to %v: got %q, want %q", c.text, c.from, c.to, got, c.want)
		}
	}
}
