package sheet

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCellsStayText(t *testing.T) {
	for _, cell := range []string{"=1+1", "+x", "- Well", "@you", "\t=x", "007", "12:30", "1e5", "$5", "May 5", "TRUE", "#NAME?", "'=x"} {
		if out := string(Write([][]string{{cell}})); !strings.Contains(out, "'"+cell) {
			t.Errorf("%q is written as %q", cell, out)
		}
	}
	for _, cell := range []string{"Yes.", "'Tis so", "3 coins", "..."} {
		if out := string(Write([][]string{{cell}})); out != "\uFEFF"+cell+"\r\n" {
			t.Errorf("%q is written as %q", cell, out)
		}
	}
}

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"id,text\na,\"b,\r\nc\"":              `[["a" "b,\nc"]]`,
		"sep=;\nText;ID\n\n;\nb, c;a\n":       `[["b, c" "a"]]`,
		"\xff\xfei\x00d\x00\t\x00\n\x00a\x00": `[["a"]]`,
		"id,text\ra,\"b\nc\"\r":               `[["a" "b\nc"]]`,
		"id,text\ra,\"b\r\nc\"\r":             `[["a" "b\nc"]]`,
		"id, text\na, '- b":                   `[["a" " - b"]]`,
		"id,text\ra,b\r":                      `[["a" "b"]]`,
		"id,text\na,b,c":                      "invalid-sheet@2",
		"id,text\na,\"b\nc,d":                 "invalid-sheet@2",
		"id,text\na,#NOM?":                    "invalid-sheet@2",
		"id,text\na,#N/A":                     "invalid-sheet@2",
		"id,text\na,'#N/A":                    `[["a" "#N/A"]]`,
		"id,mine\na,#DIV/0!":                  `[["a" "#DIV/0!"]]`,
		"id,text,Text\n":                      "invalid-sheet@1",
		"a,b":                                 "invalid-sheet@1",
		"id,text\na,caf\xe9":                  "invalid-encoding@2",
	} {
		s := Read("a.csv", []byte(text), "id")
		s.RefuseFailures(func(name string) bool { return name == "text" })
		var rows [][]string
		for _, row := range s.Rows {
			rows = append(rows, row.Cells)
		}
		got := fmt.Sprintf("%q", rows)
		if len(s.Diagnostics) > 0 {
			got = fmt.Sprintf("%s@%d", s.Diagnostics[0].Code, s.Diagnostics[0].Line)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, cell := range []string{"=1", "''-", "'", " '=", "a\"b;\nc", " 12 ", "#REF!", "id,text\n\"x"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		Read("a.csv", []byte(cell), "id")
		if !utf8.ValidString(cell) || strings.ContainsAny(cell, "\x00\r") {
			return
		}
		s := Read("a.csv", Write([][]string{{"id", "text"}, {"a", cell}}), "id", "text")
		if len(s.Diagnostics) > 0 || s.Rows[0].Cell(1) != cell {
			t.Errorf("got %v, %v", s.Rows, s.Diagnostics)
		}
	})
}

func TestAWorkbookKeepsEveryCell(t *testing.T) {
	rows := [][]string{{"id", "text"}}
	for _, cell := range []string{"=1+1", "- Well", "007", "12:30", "'=x", "'Tis", "#NAME?", " a\nb ", "<b>&amp;", "😀"} {
		rows = append(rows, []string{"a", cell})
	}
	data, err := WriteWorkbook(rows)
	s := Read("renamed.csv", data, "id")
	if err != nil || len(s.Diagnostics) > 0 || len(s.Rows) != len(rows)-1 {
		t.Fatal(err, s.Diagnostics, s.Rows)
	}
	for i, row := range s.Rows {
		if row.Cell(1) != rows[i+1][1] {
			t.Errorf("%q came back as %q", rows[i+1][1], row.Cell(1))
		}
	}
	for _, damaged := range [][]byte{data[:len(data)/2], nil, []byte("id,text")} {
		if len(Read("a.xlsx", damaged, "id").Diagnostics) != 1 {
			t.Errorf("%d bytes that are no workbook were read", len(damaged))
		}
	}
	if _, err := WriteWorkbook([][]string{{"id"}, {strings.Repeat("a", 40_000)}}); err == nil {
		t.Error("a text was cut short")
	}
}
