package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

var inn = files{
	"replique.toml": `[variables]
gold = 3
quest = "unasked"
[computed]
smug = "$quest != \"unasked\" and $gold > 9"
[enums]
quest = ["unasked", "all done"]
`,
	"main.rep": `:= sell($item, $cost = len($item))
[for $gold in [1, 2]]
    [let $cost += $gold]
[let $quest = unasked]
[$gold] [$smug] [storylets(tavern)] [once per runner]
[pick fresh from tavern]
>> row()
---
:= rain
[storylet tavern if $quest == unasked]
[local $item = 1]
[$item] [pause(1)] once
[select($quest, {unasked: a, other: b})] [if [unasked] has $quest]
---
`,
}

func TestRenameOfLocalsPoolsAndWords(t *testing.T) {
	e := start(t, inn, ".")
	for _, c := range []struct {
		at, name     string
		replacements []string
	}{
		{"len($‸item", "ware", []string{"($item", "($ware"}},
		{"+= $‸gold", "n", []string{"for $gold", "for $n", "+= $gold", "+= $n"}},
		{"[$‸gold]", "pièces", []string{"[$gold]", "[$pièces]", "gold =", `"pièces" =`, "$gold >", "$pièces >", `done"]`, "done\"]\n\n[renamed]\ngold = \"pièces\""}},
		{"$‸smug", "proud", []string{"smug", "proud"}},
		{"$‸quest", "task", []string{"quest", "task", `done"]`, "done\"]\n\n[renamed]\nquest = \"task\""}},
		{"from ‸tavern", "inn", []string{"tavern", "inn"}},
		{"= ‸unasked", "not yet", []string{"= unasked", `= "not yet"`, "{unasked", `{"not yet"`, "[unasked", `["not yet"`, "unasked", "not yet"}},
	} {
		edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at("main.rep", c.at), NewName: c.name})
		if err != nil {
			t.Errorf("%s: %v", c.at, err)
			continue
		}
		for name, text := range inn {
			if got, want := applied(text, edit.Changes[e.id(name).URI]), strings.NewReplacer(c.replacements...).Replace(text); got != want {
				t.Errorf("%s: %s became\n%s\nwant\n%s", c.at, name, got, want)
			}
		}
	}
	for _, c := range [][2]string{{"for $‸gold", "cost"}, {"$‸quest", "item"}, {"= ‸unasked", "all done"}, {"from ‸tavern", "once"}} {
		if edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at("main.rep", c[0]), NewName: c[1]}); err == nil {
			t.Errorf("%s to %q: got %v", c[0], c[1], edit)
		}
	}
}

func TestHoverExplainsTheLanguage(t *testing.T) {
	e := start(t, inn, ".")
	for at, want := range map[string]string{
		"[$‸smug": "$gold > 9", "let $‸quest": "one of: unasked, all done", "= ‸unasked": "$quest holds", "let $‸cost": ":= sell($item",
		"from ‸tavern": "main.rep:10: [storylet tavern if", "fr‸esh": "least often", "[st‸orylet ": "in a pool", "p‸er runner": "apart",
		"[pa‸use(": "function pause", "(1)] on‸ce": "",
	} {
		hover, err := e.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at("main.rep", at)})
		must(t, err)
		got := ""
		if hover != nil {
			got = hover.Contents.(*protocol.MarkupContent).Value
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q in it", at, got, want)
		}
	}
}

func TestCompletionKnowsScopesPoolsAndWords(t *testing.T) {
	e := start(t, inn, ".")
	for typed, want := range map[string]string{
		"[local $a = 1]\n[if true]\n    [local $b = 1]\n[for $c in []]\n    [local $d = 1]\n    [$‸\n    [local $e = 1]": "a c d gold quest smug",
		"Hi\n---\n:= b($a)\n=> here($‸": "a gold quest smug",
		"-> [$i‸] [for $item in []]":    "item gold quest smug",
		"[pick best from ‸":             "tavern",
		"[if $quest == \"‸":             "unasked all done",
		"[let $won = await ‸":           "row",
		"[storylet tavern once ‸":       "once per runner weight if",
	} {
		e.edit("a.rep", ":= here\n"+strings.Replace(typed, "‸", "", 1)+"\n---\n")
		result, err := e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.at("a.rep", typed)})
		must(t, err)
		var labels []string
		for _, item := range result.(protocol.CompletionItemSlice) {
			labels = append(labels, item.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
	for typed, want := range map[string]string{
		"[let $quest = ‸": `[let $quest = "all done"`, "Hi [no‸]": "Hi [nowait]", "-> Go [ti‸]": "-> Go [timeout]", "=> here [‸]": "=> here [once]",
		"[if $a[0] > le‸": "[if $a[0] > len", "<=> here(le‸": "<=> here(len",
	} {
		if got := e.completions("a.rep", typed); !slices.Contains(got, want) {
			t.Errorf("%s: got %q, want %q among them", typed, got, want)
		}
	}
}
