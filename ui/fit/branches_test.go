package fit

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachBranchOfALineIsTried(t *testing.T) {
	third := strings.Repeat("word ", 22)
	for body, want := range map[string]string{
		"[if $a]" + third + "[elif $b]" + third + "[else]" + third + "[/if]":                              "",
		"[if $a]" + third + "[/if][if $b]no[else]" + third + "[/if][if $c][if $d]" + third + "[/if][/if]": "too-many-pages",
		"[if $a]The wider branch.[elif $b][if $c]Wider too.[else]日[/if][/if]":                             "missing-glyph",
		"[for $item in $bag]\n    [if $a][$item][/if] [$mood]":                                            "missing-glyph",
		"Short. #id:a": "too-many-pages",
	} {
		_, project := load(t, body, "replique.toml", "[enums]\nmood = ['calm', '本']\n[languages]\ntranslations = ['fr']", "locale/fr.po",
			fmt.Sprintf("msgctxt \"a\"\nmsgid \"Short.\"\nmsgstr \"[if $a]Court.[else]%s[/if]\"\n", strings.Repeat(third, 3)))
		problems, err := Check(project, Options{Screen: screen, Languages: []string{"fr"}})
		var got []string
		for _, problem := range problems {
			got = append(got, string(problem.Code))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, %v, want %s", body, problems, err, want)
		}
	}
}
