package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

var bakery = files{
	"Bakery.yarnproject": `{"sourceFiles": ["**/*.yarn"]}`,
	"main.yarn": `title: Start
---
<<set $gold to $gold + dice(6)>>
<<if visited("Shop")>>
    <<jump Shop>>
<<endif>>
===
`,
	"shop.yarn": `title: Shop
---
<<declare $gold = 3>>
Baker: You have {$gold}.
===
`,
}

func TestYarnFilesAreOneProgram(t *testing.T) {
	e := start(t, bakery, ".")
	for at, want := range map[string]string{"jump ‸Shop": "shop.yarn:1:Shop", `("‸Shop`: "shop.yarn:1:Shop", "to $‸gold": "shop.yarn:3:gold"} {
		found, err := e.server.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: e.at("main.yarn", at)})
		must(t, err)
		if got := e.spellAll(found.(protocol.LocationSlice)); got != want {
			t.Errorf("%s leads to %s, want %s", at, got, want)
		}
	}
	for at, renamed := range map[string][2]string{"jump ‸Shop": {"Shop", "Store"}, "to $‸gold": {"gold", "coins"}} {
		edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at("main.yarn", at), NewName: renamed[1]})
		must(t, err)
		for name, text := range bakery {
			if got := applied(text, edit.Changes[e.id(name).URI]); got != strings.ReplaceAll(text, renamed[0], renamed[1]) {
				t.Errorf("%s: %s became\n%s", at, name, got)
			}
		}
	}
	hover, err := e.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at("main.yarn", "di‸ce")})
	must(t, err)
	if got := hover.Contents.(*protocol.MarkupContent).Value; !strings.Contains(got, "dice(sides)") {
		t.Errorf("the hover on dice is %q", got)
	}
	for at, want := range map[string]string{"jump ‸Shop": "Shop", "+ ‸dice": "round_places", "<<‸jump": "detour"} {
		offered, err := e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.at("main.yarn", at)})
		must(t, err)
		if !slices.ContainsFunc(offered.(protocol.CompletionItemSlice), func(item protocol.CompletionItem) bool { return item.Label == want }) {
			t.Errorf("%s: %s is not offered", at, want)
		}
	}

	e.edit("shop.yarn", strings.Replace(bakery["shop.yarn"], "= 3", "= true", 1))
	e.expectDiagnostics("main.yarn:3:$gold type-mismatch", "main.yarn:3:dice(6) type-mismatch")
}

func TestANodeGroupIsOneName(t *testing.T) {
	gate := files{
		"replique.toml": "",
		"main.yarn": "title: Start\n---\n<<detour Guard>>\n{has_any_content(\"Guard\")} {visited(\"Guard\")} {has_any_content(\"Yard\")}\n===\n" +
			"title: Guard\nwhen: once\n---\nHalt.\n===\n",
		"more.yarn": "title: Guard\nsubtitle: rain\nwhen: always\n---\nWet.\n===\ntitle: Yard\n---\nEmpty.\n===\n",
		"other.rep": ":= start\n=> main.yarn#Guard\n---\n",
	}
	e := start(t, gate, ".")
	found, err := e.server.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: e.at("main.yarn", "detour ‸Guard")})
	must(t, err)
	if got := e.spellAll(found.(protocol.LocationSlice)); got != "main.yarn:6:Guard | more.yarn:1:Guard" {
		t.Errorf("the detour leads to %s", got)
	}
	for _, test := range []struct{ file, at, name string }{
		{"main.yarn", "detour ‸Guard", "Guard"}, {"main.yarn", "title: ‸Guard", "Guard"}, {"more.yarn", "title: ‸Guard", "Guard"}, {"more.yarn", "title: ‸Yard", "Yard"},
	} {
		edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at(test.file, test.at), NewName: "Watch"})
		must(t, err)
		for name, text := range gate {
			if got := applied(text, edit.Changes[e.id(name).URI]); got != strings.ReplaceAll(text, test.name, "Watch") {
				t.Errorf("%s: %s became\n%s", test.at, name, got)
			}
		}
	}
	offered, err := e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.at("main.yarn", "detour ‸Guard")})
	must(t, err)
	var titles []string
	for _, item := range offered.(protocol.CompletionItemSlice) {
		titles = append(titles, item.Label)
	}
	if got := strings.Join(titles, " "); got != "Guard Start Yard" {
		t.Errorf("offered %s", got)
	}
}
