package gettext

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/load/po"
)

const whole = `# A title.
#
#, fuzzy
msgid ""
msgstr ""
"Language: fr\n"
"X-Own: 1\n"

# Theirs.
#. Ours.
#: a.rep:1 b.rep:2
#, fuzzy, no-wrap
#| msgctxt "old"
#| msgid ""
#| "Two\n"
#| "lines"
msgctxt "a"
msgid "A \"quote\", a \\ and a\ttab"
msgstr "é"

msgid "one"
msgid_plural "many"
msgstr[0] "un"
msgstr[1] "des"

# Kept.
#, fuzzy
#~| msgid "before"
#~ msgctxt "b"
#~ msgid "gone"
#~ msgstr ""
#~ "par\n"
#~ "ti"

# The end.
`

func read(text string) ([]*po.Entry, *source.Report) {
	report := &source.Report{File: source.New("fr.po", text)}
	return Read(report), report
}

func TestWhatIsReadIsWrittenAgain(t *testing.T) {
	for _, text := range []string{
		whole, strings.ReplaceAll(whole, "\n", " \u00a0\r\n"), strings.ReplaceAll(whole, "\n\n", "\n"),
		strings.Replace(whole, `msgstr "é"`, `  msgstr"\303" "\xa9" # why`, 1),
	} {
		if entries, report := read(text); string(Write(entries)) != whole || len(report.Diagnostics) > 0 {
			t.Errorf("got %v\n%s", report.Diagnostics, Write(entries))
		}
	}
}

func TestAnErrorCostsOneEntry(t *testing.T) {
	for text, line := range map[string]int{
		"msgid \"x\"\nmsgstr \"open":            5,
		"msgid \"x\"\nmsgstr \"a \"b\" c\"":     5,
		"msgid \"x\"\nmsgstr \"\\[\"":           5,
		"msgid \"x\"\nmsgstr \"\\351\"":         4,
		"msgid \"x\"\nmsgstr \"a\"\nmore":       6,
		"msgid \"x\"\nmsgstr \"\"\nmsgstr \"\"": 6,
		"msgctxt \"x\"\nmsgstr \"a\"":           5,
		"msgid \"x\"":                           4,
		"=======":                               4,
	} {
		entries, report := read("msgid \"a\"\nmsgstr \"1\"\n\n" + text + "\n\nmsgid \"z\"\nmsgstr \"2\"")
		if len(entries) != 2 || entries[0].Text+entries[1].Text != "12" || len(report.Diagnostics) != 1 || report.Diagnostics[0].Line != line {
			t.Errorf("%s: got %v\n%s", text, report.Diagnostics, Write(entries))
		}
	}
}

func FuzzReadAndMerge(f *testing.F) {
	f.Add(whole)
	f.Add("msgctxt \"a\"\nmsgid \"x\"\nmsgstr \"1\"\n#~ msgctxt \"a\"\n#~ msgid \"x\"\n#~ msgstr \"2\"")
	template, _ := read("msgid \"\"\nmsgstr \"\"\nmsgctxt \"a\"\nmsgid \"new\"\nmsgstr \"\"")
	lineage := func(e *po.Entry) []string { return []string{e.Context} }
	f.Fuzz(func(t *testing.T, text string) {
		file, errors := source.Decode("fr.po", []byte(text))
		if len(errors) > 0 {
			return
		}
		entries, _ := read(file.Text)
		for _, e := range entries {
			if at := e.Locate(file, len(e.Text)); int(at) > len(file.Text) {
				t.Fatalf("%d is outside the file", at)
			}
		}
		merged := Merge(template, entries, lineage)
		again, report := read(string(Write(merged)))
		if len(report.Diagnostics) > 0 {
			t.Fatalf("%v\n%s", report.Diagnostics, Write(merged))
		}
		kept := ""
		for _, e := range Merge(template, again, lineage) {
			kept += fmt.Sprintln(e.Text, e.Forms, e.Comments)
		}
		for _, e := range entries {
			for word := range strings.FieldsSeq(e.Text) {
				if !strings.Contains(kept, word) {
					t.Fatalf("%q is lost from\n%s", word, Write(merged))
				}
			}
		}
	})
}
