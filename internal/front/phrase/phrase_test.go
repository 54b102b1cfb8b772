package phrase

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// files gives the outline of each file, or its diagnostics as code@line:column.
var files = map[string]string{
	"// c\n  // d: e\n\n\u00a0a_1\t: x: // y \r\nB:": "a_1='x: // y' B=",
	`a:\\\$\@\{\}\(\)\[\]\| \n \`:                    `a='\¤@{}()[]| \n \'`,
	`a:\\$x | [y] @ @é`:                              `a='\$x | [y] @ @é'`,
	"a:@b_2's@c":                                     "a=@b_2''s'@c",
	"a:{x||{[y]|@b} }":                               "a=any('x',,any('[y]',@b)' ')",
	"a:(x)()":                                        "a=first('x')first()",
	"a:([ up ]x|[$n > 1] [y]|[true]| [z])":           "a=first($up?'x',<$n > 1>?' [y]',<true>?,' [z]')",
	`a:([f({k: "]\"|)"})]x|[(up)]y)`:                 `a=first(<f({k: "]\"|)"})>?'x',<up>?'y')`,

	"a:x\nno colon\n:x\nb c:x\nclé:x": "phrase-bad-line@2:1 phrase-bad-line@3:1 phrase-bad-line@4:1 phrase-bad-line@5:1",
	"a:{x\nb:x)\nc:{(x})\nd:([x)":     "phrase-unbalanced@1:3 phrase-unbalanced@2:4 phrase-unbalanced@3:6 phrase-unbalanced@4:4",
	`a:([[x]y)`:                       "phrase-unbalanced@1:4",
	"a:(x|y) ([+]z) }":                "phrase-unbalanced@1:16",
	"a:([x]y|z|w) ([+]z)":             "phrase-missing-condition@1:10",
	"a:( [x]y|z)":                     "phrase-missing-condition@1:9",
	"a:([]x)\nb:([1 2]x)\nc:([\"]x)":  "phrase-bad-condition@1:4 phrase-bad-condition@2:4 phrase-bad-condition@3:4",

	"a:" + strings.Repeat("{", 9000) + strings.Repeat("}", 9000): "nesting-too-deep@1:203",
}

func outline(src *source.File, body []tree.Fragment) (text string) {
	for _, fragment := range body {
		switch fragment := fragment.(type) {
		case *tree.Words:
			text += "'" + strings.ReplaceAll(fragment.Text, english.PlainDollar, "¤") + "'"
		case *tree.Link:
			text += "@" + fragment.Key
		case *tree.Selector:
			var arms []string
			for _, arm := range fragment.Arms {
				test := ""
				if variable, ok := arm.Cond.(*tree.Var); ok {
					test = "$" + variable.Name + "?"
				} else if arm.Cond != nil {
					test = "<" + src.Slice(arm.Cond.Where()) + ">?"
				}
				arms = append(arms, test+outline(src, arm.Body))
			}
			text += map[bool]string{true: "any(", false: "first("}[fragment.Random] + strings.Join(arms, ",") + ")"
		}
	}
	return text
}

func TestParse(t *testing.T) {
	for text, want := range files {
		file, found := Parse(source.New("a.phrases", text))
		var got []string
		for _, d := range found {
			got = append(got, fmt.Sprintf("%s@%d:%d", d.Code, d.Line, d.Column))
		}
		for _, phrase := range file.Phrases {
			if len(found) == 0 {
				got = append(got, phrase.Key+"="+outline(file.Source, phrase.Body))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%.60q\n got %s\nwant %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range files {
		f.Add(text[:min(len(text), 100)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		src, found := source.Decode("a.phrases", []byte(text))
		if len(found) > 0 {
			return
		}
		file, found := Parse(src)
		for i := 1; i < len(found); i++ {
			if found[i].Line <= found[i-1].Line {
				t.Errorf("%v follows %v", found[i], found[i-1])
			}
		}
		for _, phrase := range file.Phrases {
			tree.WalkPhrase(phrase.Body, func(e tree.Element) bool {
				if _, bad := e.(*tree.Bad); bad || e.Where().Start < phrase.Start || e.Where().End > phrase.End {
					t.Errorf("a %T at %v is in the phrase at %v", e, e.Where(), phrase.Span)
				}
				return true
			})
		}
	})
}

func TestAConditionKeepsItsWarning(t *testing.T) {
	file, found := Parse(source.New("a.phrases", `a:([$b == "\n"]c)`))
	if len(found) != 1 || found[0].Code != "needless-escape" || found[0].Column != 12 || file.Phrases[0].Faulty {
		t.Errorf("got %v", found)
	}
}
