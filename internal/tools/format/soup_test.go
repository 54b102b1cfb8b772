package format_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/tools/format"
)

// meaning spells out a script's tree without its positions. It is "" if the script has errors.
func meaning(text string) string {
	project := rep.Project{IsScript: syntax.IsScript, Speakers: map[string]bool{"Ida": true}}
	file, found := rep.Parse(source.New("a.rep", text), project)
	if diag.Count(found, diag.Error) > 0 {
		return ""
	}
	var out strings.Builder
	speech := func(s *tree.Speech) {
		fmt.Fprintf(&out, "%q %q %q", s.Speaker, s.Text.Source, s.Note)
		for _, tag := range s.Tags {
			fmt.Fprint(&out, tag.Tag)
		}
	}
	for _, node := range file.Nodes {
		tree.WalkElement(node, func(element tree.Element) bool {
			fmt.Fprintf(&out, "\n%T ", element)
			switch e := element.(type) {
			case *tree.Line:
				speech(&e.Speech)
				fmt.Fprint(&out, e.NoWait)
			case *tree.Choice:
				speech(&e.Speech)
			case *tree.Jump:
				fmt.Fprint(&out, e.Target.File, "#", e.Target.Node)
			case *tree.Literal:
				fmt.Fprint(&out, e.Value)
			case *tree.Binary:
				fmt.Fprint(&out, e.Op)
			}
			return true
		})
	}
	return out.String()
}

// Lines are thrown together from pieces whose meaning depends on the blanks around them.
func TestKeepsTheMeaningOfAnyLine(t *testing.T) {
	words := strings.Split(`Ida|é|1|:|：|//|///|\|.|"|#t|<b/>|[$a]|[if $a]|[if($a)]|[else]|[/if]|[once]|[nowait]|[timeout 1]|[for $a in $b]|[|]`, "|")
	tokens := strings.Split(`$a|$a|1|f(1)|f|a.rep|.k|[0]|[]|(1)|-|+|%|=|==|has|not|if|in|once|await|"//"|[if $a]|[once]|#b`, "|")
	forms := []struct {
		before, after string
		pieces        []string
	}{
		{"", "", words}, {"Ida", "", words}, {"-> ", "", words}, {":> ", "", words},
		{"=> ", "", tokens}, {">> f(", ")", tokens}, {">> f()", "", tokens}, {"[let $a", "]", tokens}, {"[let $a=", "]", tokens},
		{"[pause", "]", tokens}, {"[for $a in", "]", tokens}, {"[once", "]", tokens}, {"A [if", "]", tokens}, {"-> A [timeout", "]", tokens},
	}
	random, sound := rand.New(rand.NewPCG(1, 2)), 0
	for range 30_000 {
		form := forms[random.IntN(len(forms))]
		line := form.before
		for range 1 + random.IntN(5) {
			line += strings.Repeat(" ", random.IntN(2)) + form.pieces[random.IntN(len(form.pieces))]
		}
		text := ":= a\n" + line + form.after + "\n---\n"
		want := meaning(text)
		formatted, refused := format.Text(source.New("a.rep", text))
		if want == "" || len(refused) > 0 {
			continue
		}
		sound++
		if again, _ := format.Text(source.New("a.rep", formatted)); meaning(formatted) != want || again != formatted {
			t.Fatalf("%q became %q, and then %q", text, formatted, again)
		}
	}
	if sound < 3000 {
		t.Errorf("only %d lines had no error", sound)
	}
}
