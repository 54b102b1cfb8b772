package report

import (
	"fmt"
	"strings"
	"testing"
)

func TestExitsOfPoolsLoopsAndCalls(t *testing.T) {
	s := storyOf(t, Options{}, "a.rep", `:= start
[for $item in [rope, lamp]]
    <=> sell($item, 2)
-> Ask [$who] [for $who in [Ana] if $who != Bo]
-> Wait [timeout 5] [once per runner]
    => [where()]
[pick best from tavern]
[pick from tavern per runner]
---
:= sell($item, $price = 5)
Sold.
---
:= song
[storylet tavern once weight 2 if rain()]
A song.
---
`, "b.rep", ":= brawl\n[storylet tavern]\nA brawl.\n---\n")
	var got []string
	for _, n := range s.Nodes {
		got = append(got, fmt.Sprintf("%s|%s|%s", n.Name, n.Heading, n.Choices))
		for _, e := range n.Exits {
			got = append(got, fmt.Sprintf("  %s %s|%s|%s", e.Kind, e.Target, e.Condition, e.Title))
		}
	}
	expect(t, got,
		"start||[Ask [$who] [for $who in [Ana] if $who != Bo]]",
		"  detour sell|for $item in [rope, lamp]|($item, 2)",
		"  computed where()|timeout 5 once per runner|",
		"  detour tavern|pick best|",
		"  detour tavern|pick random per runner|",
		"sell|($item, $price = 5)|[]",
		"song|in tavern once weight 2 if rain()|[]",
		"brawl|in tavern|[]",
		"pool:tavern||[]",
		"  detour song|once weight 2 if rain()|",
		"  detour brawl · b.rep||",
	)
}

func TestALargePoolHasFewLabels(t *testing.T) {
	script := ":= start\n[pick from p]\n---\n"
	for i := range 200 {
		script += fmt.Sprintf(":= s%d\n[storylet p]\nHello.\n---\n", i)
	}
	s := storyOf(t, Options{}, "a.rep", script)
	labels, stoodFor := 0, 0
	for _, e := range s.Nodes[len(s.Nodes)-1].Exits {
		if e.Box.W > 0 || !e.Far {
			labels++
			stoodFor += max(e.More, 1)
		}
	}
	if labels > maxTargets+shownStorylets || stoodFor != 200 {
		t.Errorf("%d labels stand for %d storylets", labels, stoodFor)
	}
}

func TestEachBranchOfALineIsReadAndCounted(t *testing.T) {
	s := storyOf(t, Options{}, "a.rep", `:= start
Ida: Good [if a()]morning[elif b()]day[if c()], sir[/if][else]evening[/if], [name()].
:> Two [if d()]oars[/if] left. [if e()]
---
`)
	var got []string
	for _, reading := range s.Nodes[0].Rows[1].Says[0].Readings {
		got = append(got, strings.Join(reading, ""))
	}
	expect(t, got, "Ida: Good morning, [name()].", "Ida: Good day, sir, [name()].", "Ida: Good day, [name()].", "Ida: Good evening, [name()].")
	if len(s.Speakers) != 1 || s.Speakers[0].Words != 9 {
		t.Errorf("got %d speakers, the first with %d words", len(s.Speakers), s.Speakers[0].Words)
	}
}
