package source

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"é\nb":                                       "é\nb",
		"\xef\xbb\xbfé\r\nb":                         "é\r\nb",
		"\xff\xfe\xe9\x00\n\x00b\x00":                "é\nb",
		"\xfe\xff\x00\xe9\x00\n\x00b":                "é\nb",
		"é\rb\r":                                     "é\nb\n",
		"a \uFFFD that was typed":                    "a \uFFFD that was typed",
		"a\nb\ncaf\xe9":                              "invalid-encoding 3:4",
		"\xef\xbb\xbfa\n\x92":                        "invalid-encoding 2:1",
		"a\x00b\x00":                                 "invalid-encoding 1:2",
		"\xff\xfea\x00\n\x00\x00\xd8a\x00":           "invalid-encoding 2:1",
		"a\n" + strings.Repeat("b", MaxLineLength+1): "line-too-long 2:1",
		strings.Repeat("\n", MaxFileSize+1):          "file-too-large 1:1",
	} {
		file, problems := Decode("f", []byte(data))
		got := file.Text
		for _, d := range problems {
			got = fmt.Sprintf("%s %d:%d", d.Code, d.Line, d.Column)
		}
		if got != want {
			t.Errorf("%.40q: got %.40q, want %q", data, got, want)
		}
	}
}

func TestWarningsHideNoError(t *testing.T) {
	report := Report{File: New("f", "text")}
	for range 2 * MaxDiagnostics {
		report.Warnf(Span{}, "warning", "")
	}
	report.Errorf(Span{}, "error", "")
	if n := len(report.Diagnostics); n != MaxDiagnostics+1 || report.Diagnostics[n-1].Code != "error" {
		t.Errorf("%d diagnostics, the last being %v", n, report.Diagnostics[n-1])
	}
}

func TestACursorMovesBothWays(t *testing.T) {
	file, cursor := New("a.rep", "é村b\nc🌙d"), Cursor{}
	for _, want := range []struct{ offset, line, before int }{{5, 1, 2}, {2, 1, 1}, {6, 1, 3}, {12, 2, 2}, {7, 2, 0}, {0, 1, 0}} {
		if line, before := cursor.Locate(file, int32(want.offset), utf8.RuneCountInString); line != want.line || before != want.before {
			t.Errorf("got line %d after %d characters, want %+v", line, before, want)
		}
	}
}
