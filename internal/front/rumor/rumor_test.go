package rumor_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/testing/scripttest"
)

// mistakes gives, for each script, its diagnostics as code@line without the prefix "rumor-".
var mistakes = map[string]string{
	"Say 1":                          "unknown-command@1",
	"x = 1":                          "unknown-command@1",
	"+ 1":                            "unknown-command@1",
	"while 1:\n  bogus\n  say\nsay":  "unknown-command@1 bad-expression@4",
	"iff 1:\n  say 1\nelse:\n say 2": "unknown-command@1",
	"jump a\nlable a:":               "unknown-command@2",

	"if 1\n  say (\n)\nelse:":  "missing-colon@1",
	"if 1:\nelse\n  say 1":     "missing-colon@2",
	"choice \"a\"\n  say 1":    "missing-colon@1",
	"label a\n  say 1\njump a": "missing-colon@1",

	"  say 1\n  say 2":                          "bad-indent@1",
	"say 1\n  say 2\n    say 3\n  say 4\nsay 5": "bad-indent@2",
	"if 1:\n    say 1\n  say 2\nelse:":          "bad-indent@3",
	"if 1:\n\tsay 1\n   say 2":                  "bad-indent@3",

	"else:\n  bogus":           "else-without-if@1",
	"elif 1:\nelse:":           "else-without-if@1",
	"if 1:\nelse:\nelif 1:":    "else-without-if@3",
	"if 1:\nelse:\nelse:":      "else-without-if@3",
	"if 1:\nsay 1\nelse:":      "else-without-if@3",
	"if 1:\n  say 1\n  else:":  "else-without-if@3",
	"label a:\n  if 1:\nelse:": "else-without-if@3",
	"if +:\nelse:\n  bogus":    "bad-expression@1 unknown-command@3",

	"say \"a":                              "unclosed-string@1",
	"say \"a\\\"":                          "unclosed-string@1",
	"say \"a\\":                            "unclosed-string@1",
	"jump z\nsay \"a\nsay \"b\"\nlabel z:": "unclosed-string@2",
	"say \"a\nsay \"Room #1\"\nsay 2":      "unclosed-string@1",
	"$ f(\"a)":                             "unclosed-string@1",
	"say \"a {1} b":                        "unclosed-string@1",

	`say "\q"`: "bad-escape@1", `say "\}"`: "bad-escape@1", `say "\u12"`: "bad-escape@1", `say "\uD83D!"`: "bad-escape@1", `say "\u+123"`: "bad-escape@1",
	"say \"a\n b\\é\"\nsay 1": "bad-escape@1",

	"say": "bad-expression@1", "say no_wait": "bad-expression@1", "$": "bad-expression@1", "if:": "bad-expression@1", "jump": "bad-expression@1",
	"choice:": "bad-expression@1", "choose 1 in": "bad-expression@1", "choose in 3": "bad-expression@1", "say 1 +": "bad-expression@1",
	"say (1\nsay 2": "bad-expression@1", "say (1 +\n\n*)": "bad-expression@1", "say ()": "bad-expression@1", "$ f(1,)": "bad-expression@1",
	`say "{x"`: "bad-expression@1", "say \"{x\"\nsay \"{y}\"": "bad-expression@1", `say "{}"`: "bad-expression@1", `say "{(1}"`: "bad-expression@1",
	`say "{a b}"`: "bad-expression@1", `say "{a # b}"`: "bad-expression@1",
	"$ 1 = 2": "bad-expression@1", "$ a.b = 2": "bad-expression@1", "$ a + b += 2": "bad-expression@1", "$ _choice() = 1": "bad-expression@1",
	"$ true = 1": "bad-expression@1", "$ clé = 1": "bad-expression@1", "say a.b()": "bad-expression@1", "say a.": "bad-expression@1",
	"say 1.2.3": "bad-expression@1", "say 1e5": "bad-expression@1", "say 1_0": "bad-expression@1", "say 9223372036854775808": "bad-expression@1",
	"say “a”": "bad-expression@1", "say $x": "bad-expression@1",

	"return 1": "trailing-text@1", "clear all": "trailing-text@1", "say a 1 2": "trailing-text@1", "say 1)": "trailing-text@1",
	"say 1:\n  say": "trailing-text@1", "if 1: say 1": "trailing-text@1", "if 1 2:": "trailing-text@1", "if 1:\nelse if 2:": "trailing-text@2",
	"choose 1 default 0": "trailing-text@1", "pause 1 2": "trailing-text@1", "jump a b": "trailing-text@1", "say 1 no_wait 2": "trailing-text@1",

	"say 1 2": "speaker-not-variable@1", "add a.b 2": "speaker-not-variable@1", "say f() 2": "speaker-not-variable@1", "say _choice() 2": "speaker-not-variable@1",

	"label 1a:": "bad-label@1", "label:": "bad-label@1", "label a b:": "bad-label@1", "label a-b:": "bad-label@1", "label été:": "bad-label@1",
	"label a:\nlabel b:\n  label a:\nlabel a:\n  bogus": "duplicate-label@4",

	"call a\nsay a":              "jump-unknown-node@1",
	"if 1:\n  label a:\njump a":  "jump-unknown-node@3",
	"jump a\nbogus\nif 1:\n say": "jump-unknown-node@1 unknown-command@2 bad-expression@4",

	"$ _choice(1)": "builtin-arity@1", "$ _set_default_speaker()": "builtin-arity@1",
}

func findings(script string) string {
	_, found := scripttest.Parse(source.New("a.rumor", script))
	var list []string
	for _, d := range found {
		list = append(list, fmt.Sprintf("%s@%d", strings.TrimPrefix(string(d.Code), "rumor-"), d.Line))
	}
	return strings.Join(list, " ")
}

func TestOneDiagnosticForEachMistake(t *testing.T) {
	for script, want := range mistakes {
		if got := findings(script); got != want {
			t.Errorf("%q gave %q, want %q", script, got, want)
		}
	}
}

func TestMessagesNameTheRemedy(t *testing.T) {
	for _, c := range []struct{ script, message, replacement string }{
		{"sya 1", "did you mean `say`", "say"},
		{"gold = 1", "start the line with `$`", ""},
		{"clear dialogue", "did you mean `dialog`", "dialog"},
		{"label harbour:\njump harbor", "did you mean `harbour`", "harbour"},
		{"jump there", "write `(there)`", ""},
		{"if 1:\n label a:\njump a", "block that hides it", ""},
		{"say who “Hello”", "straight double quotes", ""},
		{"if a && b:", "`and` or `or`", ""},
	} {
		_, found := scripttest.Parse(source.New("a.rumor", c.script))
		if len(found) != 1 || !strings.Contains(found[0].Message, c.message) || found[0].Replacement != c.replacement {
			t.Errorf("%q gave %+v", c.script, found)
		}
	}
}

func TestLimits(t *testing.T) {
	var blocks strings.Builder
	for depth := range 2 * source.MaxNesting {
		blocks.WriteString(strings.Repeat(" ", depth) + "if 1:\n")
	}
	const many = 5000
	for script, want := range map[string]string{
		blocks.String(): fmt.Sprint("nesting-too-deep@", source.MaxNesting+1),
		"say " + strings.Repeat("(", many) + "1" + strings.Repeat(")", many):   "nesting-too-deep@1",
		"say " + strings.Repeat(`"{`, many) + "1" + strings.Repeat(`}"`, many): "nesting-too-deep@1",
		"say " + strings.Repeat("!", many) + "1":                               "nesting-too-deep@1",
		"say " + strings.Repeat("a = ", many) + "1":                            "nesting-too-deep@1",
		"say " + strings.Repeat("1 + ", many) + "1":                            "nesting-too-deep@1",
		"say a" + strings.Repeat(".b", many):                                   "nesting-too-deep@1",
		"say \"" + strings.Repeat("{1}\n", 70_000) + "\"":                      "line-too-long@1",
	} {
		if got := findings(script); got != want {
			t.Errorf("%.30q gave %q, want %q", script, got, want)
		}
	}
}

func TestTopLevelLabelsOpenNodes(t *testing.T) {
	file, _ := scripttest.Parse(source.New("a.rumor", "label a:\n  label inner:\nsay 1\nlabel b:\n"))
	var got []string
	for _, node := range file.Nodes {
		got = append(got, fmt.Sprintf("%s %d %t", node.Name, len(node.Body), node.FallsThrough))
	}
	if want := []string{" 0 true", "a 2 true", "b 1 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTranslatorsGetWholeSentences(t *testing.T) {
	file, _ := scripttest.Parse(source.New("a.rumor", `say "I have " + n + " {fruit} " + "[fresh]"`))
	if got, want := file.Nodes[0].Body[0].(*tree.Line).Text.Source, `I have [$_1] [$_2] \[fresh]`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzParse plays whatever parses.
func FuzzParse(f *testing.F) {
	for script := range mistakes {
		f.Add(script)
	}
	f.Add(longScript(2))
	f.Add("call a\nlabel a:\n choice \"{x = hero.bag}\":\n  jump (door)\n choose 2 in 1 default 0\n pause -x cant_skip\n return")
	f.Fuzz(func(t *testing.T, script string) {
		src, found := source.Decode("a.rumor", []byte(script))
		if len(found) > 0 {
			return
		}
		file, found := scripttest.Parse(src)
		for _, node := range file.Nodes {
			tree.Walk(node.Body, func(e tree.Element) bool {
				if at := e.Where(); at.Start > at.End || int(at.End) > len(src.Text) {
					t.Errorf("a %T spans %v", e, at)
				}
				return true
			})
		}
		if len(found) == 0 {
			transcript(newRunner(t, src.Text), "", 0, 1, 0, 0)
		}
	})
}
