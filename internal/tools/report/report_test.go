package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/world"
)

// load takes names and texts in turn. In a text, ´ stands for a backtick.
func load(tb testing.TB, namesAndTexts ...string) *project.Project {
	tb.Helper()
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(pair[1], "´", "`"))}
	}
	p, err := (&project.Loader{FS: files}).Load()
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func storyOf(tb testing.TB, options Options, namesAndTexts ...string) *story {
	tb.Helper()
	s, err := newStory(load(tb, namesAndTexts...), options)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func TestExitsInEverySyntax(t *testing.T) {
	s := storyOf(t, Options{}, "a.rep", `:= start
[let $gold = 1]
-> Pay [$gold] [if ($gold + 1) * 2 > 3]
    <=> b.dialogue.md#inn
-> Chat [once]
    Hello.
[if $gold > (9 + len(")"))]
    => END
[else]
    [pick shuffle]
        => c.rumor
        => start
---
`, "b.dialogue.md", `# Inn

- => [Sleep](#bed)
- ´Rich?´ Dine. => [To the table](#END)

# Bed

- ´30%´ => [](#inn)
- ´%´ Dream.

# Dawn

- ´Awake?´ => [Rise](#inn)

# Noon
`, "c.rumor", `say "Hi"
label gate:
    choice "Knock":
        call hall
        jump gate
    choice "Leave":
        jump "ha" + "ll"
    choose
label hall:
    say "Echo"
`, "d.rep", ":= lost\n=> nowhere\n---\n")
	var got []string
	for _, n := range s.Nodes {
		for _, choice := range n.Choices {
			got = append(got, n.Title+" stays: "+choice)
		}
		for _, e := range n.Exits {
			got = append(got, fmt.Sprintf("%s %s %s|%s|%s|%s", n.Title, e.Kind, e.Target, e.Choice, e.Condition, e.Title))
		}
	}
	expect(t, got,
		"start stays: Chat [once]",
		"start detour Inn · b.dialogue.md|Pay [$gold]|if ($gold + 1) * 2 > 3|",
		`start end END||if $gold > (9 + len(")"))|`,
		"start jump c.rumor||else, pick shuffle|",
		"start jump start||else, pick shuffle|",
		"Inn jump Bed|Sleep||",
		"Inn end END|Dine.|if Rich|To the table",
		"Bed jump Inn||chance 30%|",
		"Bed next Dawn|||",
		"Dawn jump Inn|Rise|if Awake|",
		"Dawn next Noon|||",
		"c.rumor next gate|||",
		"gate detour hall|Knock||",
		"gate jump gate|Knock||",
		`gate computed "ha" + "ll"|Leave||`,
		"lost broken nowhere|||",
	)
}

func TestWordsPerSpeaker(t *testing.T) {
	s := storyOf(t, Options{},
		"a.rep", ":= start\nAna: It's <b>one</b>—two … [1 + 1] #tag\n今日は ok\n-> Go on\n    Ana: Yes.\n---\n",
		"b.dialogue.md", "- Bo: Not ´Wave()´ counted twice.\n- => [Leave](#END)",
		"c.rumor", "$ cy = \"Cy\"\nsay cy \"Hello\"\n")
	var got []string
	for _, who := range s.Speakers {
		got = append(got, fmt.Sprint(who.Name, ",", who.Choices, ",", who.Lines, ",", who.Words))
	}
	expect(t, got, "Ana,false,2,5", ",false,1,4", ",true,2,3", "Bo,false,1,3", "cy,false,1,1")
}

func findings(s *story) (found []string) {
	for _, p := range s.Problems {
		where := "no node"
		if p.Node != nowhere {
			where = s.Nodes[p.Node].Title
		}
		found = append(found, fmt.Sprintf("%s in %s:%d", p.Code, where, p.Line))
	}
	for _, n := range s.Nodes {
		for _, r := range n.Rows {
			if r.Unreached {
				found = append(found, fmt.Sprintf("unreached in %s:%d", n.Title, r.Line))
			}
		}
	}
	return append(found, fmt.Sprint(len(s.Caveats), " caveats"))
}

func TestProblemsAndUnreachedLines(t *testing.T) {
	const script = ":= start\n[if $gold > 5]\n    Rich.\nDone.\n---\n:= attic\nDust.\n---\n"
	game, err := world.Parse("world.toml", []byte("vars.gold = 1"))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, findings(storyOf(t, Options{World: game}, "a.rep", script)), "unreached in start:3", "unreached in attic:7", "0 caveats")
	expect(t, findings(storyOf(t, Options{}, "a.rep", ":= start\n-> No [if false]\nAfter.\n---\n")),
		"no-available-choice in start:2", "single-choice in start:2", "unreached in start:2", "unreached in start:3", "1 caveats")
	expect(t, findings(storyOf(t, Options{MaxStates: 20}, "a.rep", ":= start\n[let $n = 0]\n[while $n < 900]\n    [let $n += 1]\n    -> Again\nDone.\n---\n:= attic\nDust.\n---\n")),
		"single-choice in start:5", "unreached in attic:9", "1 caveats")
	expect(t, findings(storyOf(t, Options{}, "a.dialogue.md", "# A\n\n# B\n\n=> [](#c)", "b.rep", "\xff", "c/dialogue.toml", "x = 1", "d.rep", "")),
		"DLG2009 in B:5", "invalid-encoding in b.rep:1", "config-invalid in no node:1", "1 caveats")
}

func TestListingKeepsEveryLine(t *testing.T) {
	s := storyOf(t, Options{}, "a.rep", "// Note\r\n:= start\r\nAna: Hi [1] #calm\r\n\r\n-> Go [if true]\r\n    => start\r\n---\r\n")
	var got []string
	for _, r := range s.Nodes[0].Rows {
		line := fmt.Sprint(r.Line)
		for _, part := range r.Runs {
			line += fmt.Sprintf(" %s(%s)", part.Ink, part.Text)
		}
		got = append(got, line)
	}
	expect(t, got, "1 quiet(// Note)", "2 heading(:= start)", "3 speaker(Ana) words(: Hi [) logic(1) words(] ) tag(#calm)",
		"5 choice(-> Go [if ) logic(true) choice(])", "6 quiet(    ) jump(=> start)", "7 quiet(---)")
}
