package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// conditionsOf returns each line that is said, with the conditions around it.
func conditionsOf(s *story) (lines []string) {
	for _, n := range s.Nodes {
		for _, r := range n.Rows {
			if r.Says == nil {
				continue
			}
			var texts []string
			for at := r.Route.Condition; at != nowhere; at = s.Conditions[at].Outer {
				texts = slices.Insert(texts, 0, s.Conditions[at].Text)
			}
			lines = append(lines, fmt.Sprintf("%s %q", strings.Join(r.Says[0].Parts, ""), texts))
		}
	}
	return lines
}

func TestConditionsOfALine(t *testing.T) {
	s := storyOf(t, Options{}, "a.rep", `:= start
[if a()]
    A
[elif b()]
    B
[else]
    C
D
[if c()]
    => END
[elif d()]
    E
F
[if e()]
    G
[else]
    => END
-> H [once if f()]
    I
[else]
    J
---
`, "b.dialogue.md", "´Rich?´ K\n\n- ´60%´ L\n- ´%´ M\n")
	expect(t, conditionsOf(s),
		`A ["if a()"]`, `B ["unless a()" "if b()"]`, `C ["unless a()" "unless b()"]`, `D []`,
		`E ["unless c()" "if d()"]`, `F ["unless c()"]`, `G ["unless c()" "if e()"]`,
		`H ["unless c()" "if e()" "once if f()"]`, `I ["unless c()" "if e()" "once if f()"]`,
		`J ["unless c()" "if e()" "if no choice is available"]`,
		`K ["if Rich"]`, `L ["chance 60%"]`, `M ["chance"]`)
}

func TestWhereRoutesStart(t *testing.T) {
	const leaf = ":= start\nLast.\n---\n"
	jumpTo := func(file string) string { return ":= start\n=> " + file + "\n---\n" }
	for _, c := range []struct {
		named, want string
		files       []string
	}{
		{"", "z.rep", []string{"a.rep", leaf, "b.rep", jumpTo("a.rep"), "z.rep", jumpTo("b.rep")}},
		{"", "main.rep", []string{"a.rep", leaf, "debug.rep", jumpTo("a.rep"), "main.rep", jumpTo("a.rep")}},
		{"z.rep", "z.rep", []string{"a.rep", leaf, "main.rep", jumpTo("a.rep"), "z.rep", jumpTo("a.rep")}},
	} {
		s := storyOf(t, Options{Start: c.named}, c.files...)
		first := s.Steps[s.Nodes[0].Rows[1].Route.Last]
		for first.Before != nowhere {
			first = s.Steps[first.Before]
		}
		if got := s.Files[s.Nodes[first.Node].File].Path; got != c.want || first.Node != s.Start {
			t.Errorf("the route starts in %s and the page at node %d; want both in %s", got, s.Start, c.want)
		}
	}
}

func TestABrokenFileHidesNoOrphanAndMakesNone(t *testing.T) {
	const other = ":= start\nHi.\n---\n:= hall\nHall.\n=> yard\n---\n:= yard\nYard.\n---\n:= attic\nDust.\n---\n"
	for name, main := range map[string]string{
		"an error elsewhere":      ":= start\nThe attic is shut.\n[1 +]\n=> other.rep#hall\n---\n",
		"a misspelt jump":         ":= start\n=> other.rep#hal\n---\n",
		"a jump that is unparsed": ":= start\n=> other.rep#hall now\n---\n",
		"a wrong encoding":        ":= start\nCaf\xe9.\n=> other.rep#hall\n---\n",
	} {
		got := slices.DeleteFunc(findings(storyOf(t, Options{}, "main.rep", main, "other.rep", other)), func(found string) bool {
			return !strings.HasPrefix(found, "unreached")
		})
		if !slices.Equal(got, []string{"unreached in attic:12"}) {
			t.Errorf("with %s, got %q", name, got)
		}
	}
	expect(t, findings(storyOf(t, Options{}, "main.rep", ":= start\n=> nowhere\n---\n:= attic\nDust.\n---\n")),
		"jump-unknown-node in start:2", "unreached in attic:5", "1 caveats")
}

func TestVariablesInEverySyntax(t *testing.T) {
	s := storyOf(t, Options{}, "a.rep", ":= start\n[let $gold = 1]\n[let $gold += $bag.coins]\n---\n", "b.dialogue.md", "´bag.full?´ Hm.\n",
		"c.rumor", "$ oil = gold\n", "d.phrases", "p:$actor $has $gold, not \\$oil.\n")
	var got []string
	for _, n := range s.Nodes {
		for _, r := range n.Rows {
			if r.Sets != nil || r.Reads != nil {
				got = append(got, fmt.Sprintf("%s:%d sets %v, reads %v", s.Files[n.File].Path, r.Line, r.Sets, r.Reads))
			}
		}
	}
	expect(t, got, "a.rep:2 sets [gold], reads []", "a.rep:3 sets [gold], reads [gold bag]", "b.dialogue.md:1 sets [], reads [bag]",
		"c.rumor:1 sets [oil], reads [gold]", "d.phrases:1 sets [], reads [gold]")
}
