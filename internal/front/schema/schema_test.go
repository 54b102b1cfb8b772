package schema

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sample = `speakers = ["Zoé", "Old Tom"]
[commands]
go = "1+"
[variables]
hero = { name = "A  B", hp = 7.0 }
[runner_variables]
met = false
[languages]
source = "fr"
translations = ["pt-BR"]
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for name, text := range map[string]string{
		"clean": sample, "bom": "\uFEFF" + sample, "utf-16": utf16, "crlf": strings.ReplaceAll(sample, "\n", " \r\n"),
		"no-break spaces": strings.ReplaceAll(sample, " = ", "\u00a0=\u202f"), "decomposed": strings.ReplaceAll(sample, "é", "e\u0301"),
	} {
		s, refusals := Parse(FileName, []byte(text))
		if s == nil {
			t.Errorf("%s: %v", name, refusals)
			continue
		}
		hero := s.Variables["hero"]
		if !s.Speakers["Zoé"] || s.Commands["go"] != (Arity{1, math.MaxInt}) || hero.Default.String() != "{hp: 7, name: A  B}" ||
			!hero.Shared || s.Variables["met"].Shared || s.Language != "fr" || s.Translations[0] != "pt-BR" {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"\nspeakers = [“Ana”]":                                      "2:13 curly quotes",
		"speakers = ['Zo\xe9']":                                     "1:16 Windows-1252",
		"\nspeaker = []":                                            "2:1 did you mean `speakers`",
		"speakers = 'Ana'":                                          "1:1 must be a list",
		"speakers = ['Ana', 3]":                                     "1:20 must be a string",
		"speakers = ['Ana', ' ']":                                   "1:20 cannot be empty",
		"speakers = ['Ana',\n 'Ana']":                               "2:2 listed twice",
		"features = ['two words']":                                  "1:13 not a name",
		"[tags]\na = true":                                          "2:1 must be a table",
		"[tags.a]\nscopes = []":                                     "2:1 did you mean `scope`",
		"speakers = ['Ana']\ntags.a = { scope = ['Anna'] }":         "2:21 did you mean `Ana`",
		"[commands]\n'a-b' = 1":                                     "2:1 not a name",
		"[commands]\na = '2-1'":                                     "2:1 need a count",
		"[commands]\na = -1":                                        "2:1 need a count",
		"[commands]\na = 1.0":                                       "2:1 need a count",
		"[commands]\na = 1\na = 2":                                  "3:1 not valid TOML",
		"[functions]\nrandom = 2\nupper = 1":                        "3:1 is a builtin",
		"[variables]\na = nan":                                      "2:1 not a finite number",
		"[variables]\na = 1\n[runner_variables]\na = 1":             "2:1 in both",
		"[computed]\na = '1 +'":                                     "2:1 a value is missing",
		"[computed]\na = 1":                                         "2:1 must be a string",
		"[computed]\na = '1'\nb = '$c'\nc = '$a + $b'":              "3:1 reads itself",
		"[variables]\na = 1\n[computed]\na = '1'":                   "4:1 cannot also be",
		"[enums]\na = []":                                           "2:1 has no words",
		"[variables]\na = 'dnoe'\n[enums]\na = ['done']":            "4:1 did you mean `done`",
		"[renamed]\na = 'b'\nb = 'c'\nc = 'b'":                      "3:1 back to `b`",
		"[renamed]\na = 'a'":                                        "2:1 back to `a`",
		"[renamed]\na = 'b'\n[variables]\na = 1":                    "2:1 still declared",
		"[renamed]\na = '$b'":                                       "2:1 not a name",
		"[renamed]\na = 1":                                          "2:1 must be a string",
		"[languages]\nsource = 'French'":                            "2:1 not a language",
		"[languages]\ntranslations = ['../x']":                      "2:17 not a language",
		"[variables]\n" + strings.Repeat("a.", 30_000) + "a = true": "2:1 nest more than",
	} {
		place, words, _ := strings.Cut(want, " ")
		s, refusals := Parse(FileName, []byte(text))
		if s != nil || fmt.Sprintf("%d:%d", refusals[0].Line, refusals[0].Column) != place || !strings.Contains(refusals[0].Message, words) {
			t.Errorf("%.80q: got %.300v, want %s", text, fmt.Sprint(refusals), want)
		}
	}
}

func TestAComputedVariableKeepsItsLine(t *testing.T) {
	s, refusals := Parse(FileName, []byte("[computed]\na = \"\"\"\n\\u0024x == \\\n \\\"b\\\"\"\"\"\nb = '  $a'"))
	if s == nil {
		t.Fatal(refusals)
	}
	src := s.Computed.Source
	if a, b := s.Formulas["a"].Value.Where(), src.Place(s.Formulas["b"].Value.Where()); src.Slice(a) != `$x == "b"` || b.Line != 5 || b.Column != 8 {
		t.Errorf("a is %q, and b is at %+v", src.Slice(a), b)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("[[speakers]]\na = [[1], {b = 2}]"))
	f.Add([]byte("[computed]\na = \"$b == \\\"c\\\"\"\n[enums]\nb = ['c']"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, refusals := Parse(FileName, data); (s == nil) == (len(refusals) == 0) {
			t.Errorf("got %v and %v", s, refusals)
		}
	})
}
