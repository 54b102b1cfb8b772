package lsp_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

var story = files{
	"replique.toml": `speakers = ["Ida", "雪"]
features = ["Angry"]
[tags]
calm = {}
smug = { scope = ["Ida"] }
[commands]
shake = 0
[functions]
price = "1-2"
[variables]
gold = 3
`,
	"main.rep": `:= start
Ida: 🌙 [$gold] [visits("town/shop.rep#haggle")] [phrase(greet)] #calm
[let $seen = price(1)]
[let $gold += 1]
>> shake()
<=> town/shop.rep#haggle
<=> old.rumor#dock
=> quay.dialogue.md#the-quay
---
:= haggle
雪: Not that one. [$seen]
---
`,
	"town/shop.rep":    ":= haggle\n雪: 🌙 [upper(a)]\n=> haggle\n---\n",
	"quay.dialogue.md": "# The Quay\n\nIda @i: You have `\"gold\"`. `shake()`\n\n@i: Again?\n\n=> [Back](#the-quay)\n",
	"old.rumor":        "label dock:\n  $ gold = gold + 1\n  label again:\n    jump again\nlabel pier:\n  label again:\n    jump dock\n",
	"lore.phrases":     "greet:([$gold > 1]Hello|Hi) @bye\nbye:Bye\n",
}

func TestDefinition(t *testing.T) {
	e := start(t, story, ".")
	for _, c := range []struct{ file, at, want string }{
		{"main.rep", "<=> town/shop.rep#hag‸gle", "town/shop.rep:1:haggle"},
		{"main.rep", `#haggle‸"`, "town/shop.rep:1:haggle"},
		{"main.rep", "<=> to‸wn", "town/shop.rep:1:"},
		{"main.rep", "#the‸-quay", "quay.dialogue.md:1:The Quay"},
		{"main.rep", "#‸dock", "old.rumor:1:dock"},
		{"main.rep", "🌙 [$g‸old", "replique.toml:11:gold"},
		{"main.rep", "[$se‸en]", "main.rep:3:seen"},
		{"main.rep", "gre‸et", "lore.phrases:1:greet"},
		{"main.rep", "‸雪", "replique.toml:1:雪"},
		{"main.rep", "Not‸ that", ""},
		{"quay.dialogue.md", "sha‸ke", "replique.toml:7:shake"},
		{"old.rumor", "jump ag‸ain", "old.rumor:3:again"},
		{"lore.phrases", "@b‸ye", "lore.phrases:2:bye"},
	} {
		result, err := e.server.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: e.at(c.file, c.at)})
		found, _ := result.(protocol.LocationSlice)
		if got := e.spellAll(found); err != nil || got != c.want {
			t.Errorf("%s: got %q %v, want %q", c.at, got, err, c.want)
		}
	}
}

func TestReferences(t *testing.T) {
	e := start(t, story, ".")
	for _, c := range []struct {
		file, at    string
		declaration bool
		want        string
	}{
		{"town/shop.rep", ":= ‸haggle", false, "main.rep:2:haggle | main.rep:6:haggle | town/shop.rep:3:haggle"},
		{"main.rep", ":= ‸haggle", true, "main.rep:10:haggle"},
		{"main.rep", "$‸gold", false, "lore.phrases:1:gold | main.rep:2:gold | main.rep:4:gold | old.rumor:2:gold | old.rumor:2:gold | quay.dialogue.md:3:gold"},
	} {
		found, err := e.server.References(t.Context(), &protocol.ReferenceParams{
			TextDocumentPositionParams: e.at(c.file, c.at), Context: protocol.ReferenceContext{IncludeDeclaration: c.declaration},
		})
		if got := e.spellAll(found); err != nil || got != c.want {
			t.Errorf("%s: got %q %v, want %q", c.at, got, err, c.want)
		}
	}
}

func TestHover(t *testing.T) {
	e := start(t, story, ".")
	for at, want := range map[string]string{
		"[$go‸ld": "whole story; starts as the int 3", "pri‸ce": "1-2 argument", "vis‸its": "has been entered",
		"I‸da": "3 time(s) in 2 file(s)", "<=> town/shop.rep#‸haggle": ":= haggle\n雪: 🌙", "gr‸eet": "Hello|Hi",
	} {
		hover, err := e.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at("main.rep", at)})
		must(t, err)
		if got := hover.Contents.(*protocol.MarkupContent).Value; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q in it", at, got, want)
		}
	}
}

func TestSymbols(t *testing.T) {
	e := start(t, story, ".")
	for name, want := range map[string]string{
		"main.rep": "start 9 haggle 3", "old.rumor": "dock 4 again pier 4 again", "quay.dialogue.md": "The Quay 8", "lore.phrases": "greet 1 bye 1",
	} {
		result, err := e.server.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: e.at(name, "").TextDocument})
		must(t, err)
		var got []string
		for _, s := range result.(protocol.DocumentSymbolSlice) {
			got = append(got, s.Name, strconv.Itoa(int(s.Range.End.Line-s.Range.Start.Line+1)))
			for _, child := range s.Children {
				got = append(got, child.Name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	result, err := e.server.Symbols(t.Context(), &protocol.WorkspaceSymbolParams{Query: "HAG"})
	must(t, err)
	if encoded, _ := protocol.Marshal(result); strings.Count(string(encoded), `"name":"haggle"`) != 2 || strings.Count(string(encoded), `"name"`) != 2 {
		t.Errorf("got %s", encoded)
	}
}

func TestRename(t *testing.T) {
	withConfig := maps.Clone(story)
	withConfig["dialogue.toml"] = "[[speakers]]\nname = \"Ida\"\n"
	e := start(t, withConfig, ".")
	// Each case gives the replacements that the rename must amount to, in all files.
	for _, c := range []struct {
		file, at, name string
		replacements   []string
	}{
		{"town/shop.rep", "=> ‸haggle", "négocier", []string{"#haggle", "#négocier", ":= haggle\n雪: 🌙", ":= négocier\n雪: 🌙", "=> haggle", "=> négocier"}},
		{"main.rep", "$‸gold", "$coins", []string{"gold = 3\n", "coins = 3\n\n[renamed]\ngold = \"coins\"\n", "gold", "coins"}},
		{"main.rep", "#the‸-quay", "Old Pier!", []string{"The Quay", "Old Pier!", "the-quay", "old-pier"}},
		{"main.rep", "‸Ida", "Old Ida", []string{"Ida @i", `"Old Ida" @i`, "Ida", "Old Ida"}},
		{"main.rep", "#‸calm", "quiet", []string{"calm", "quiet"}},
		{"main.rep", "‸price", "coût", []string{"price =", `"coût" =`, "price", "coût"}},
		{"main.rep", "‸greet", "hail", []string{"greet", "hail"}},
		{"old.rumor", "jump ‸again", "loop", []string{"again:\n    jump again", "loop:\n    jump loop"}},
		{"old.rumor", "jump ‸dock", "berth", []string{"dock", "berth"}},
	} {
		edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at(c.file, c.at), NewName: c.name})
		if err != nil {
			t.Errorf("%s: %v", c.at, err)
			continue
		}
		for name, text := range withConfig {
			if got, want := applied(text, edit.Changes[e.id(name).URI]), strings.NewReplacer(c.replacements...).Replace(text); got != want {
				t.Errorf("%s: %s became\n%s\nwant\n%s", c.at, name, got, want)
			}
		}
	}
	e.expectDiagnostics()
}

func TestRenameRefusals(t *testing.T) {
	e := start(t, story, ".")
	for _, c := range [][2]string{
		{":= ‸haggle", "start"}, {":= ‸haggle", "END"}, {":= ‸haggle", "two words"}, {":= ‸haggle", "a // b"}, {":= ‸haggle", ""},
		{"$‸seen", "gold"}, {"$‸gold", "pièces"}, {"$‸seen", "a.b"}, {"‸Ida", "雪"}, {"‸雪", "a: b"},
		{"#the‸-quay", "!"}, {"‸visits", "seen"}, {"‸price", "random"}, {"Not‸ that", "a"},
	} {
		if edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at("main.rep", c[0]), NewName: c[1]}); err == nil {
			t.Errorf("%s to %q: got %v", c[0], c[1], edit)
		} else if !strings.Contains(err.Error(), "renamed") {
			t.Errorf("%s to %q: %v", c[0], c[1], err)
		}
	}
}

func TestRenameWithNoProjectReachesNeighbours(t *testing.T) {
	e := start(t, files{"a.rep": ":= a\nHi\n---", "b.rep": ":= b\n=> a.rep#a\n---"}, ".")
	edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at("a.rep", ":= ‸a"), NewName: "c"})
	must(t, err)
	if got := applied(e.texts["b.rep"], edit.Changes[e.id("b.rep").URI]); got != ":= b\n=> a.rep#c\n---" {
		t.Errorf("got %q", got)
	}
}

// completions returns each line that completing at the ‸ of a typed one can give.
func (e *editor) completions(name, typed string) (lines []string) {
	above, below := "", "\n"
	if strings.HasSuffix(name, ".rep") {
		above, below = ":= here\n", "\n---\n"
	}
	e.edit(name, above+strings.Replace(typed, "‸", "", 1)+below)
	result, err := e.server.Completion(e.tb.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.at(name, above+typed)})
	must(e.tb, err)
	for _, item := range result.(protocol.CompletionItemSlice) {
		lines = append(lines, strings.TrimSuffix(applied(e.texts[name], []protocol.TextEdit{*item.TextEdit.(*protocol.TextEdit)})[len(above):], below))
	}
	return lines
}

func TestCompletion(t *testing.T) {
	e := start(t, story, ".")
	for _, c := range []struct{ file, typed, want string }{
		{"a.rep", "‸", "Ida: |雪: |>> shake()"},
		{"a.rep", "I‸: Hi", "Ida: Hi|雪: Hi|>> shake(): Hi"},
		{"a.rep", ">> sh‸", ">> shake()|>> await"},
		{"a.rep", ">> await sh‸", ">> await shake()"},
		{"a.rep", ">>‸", ">> shake()"},
		{"a.rep", "=> ‸", "=> here|=> main.rep|=> old.rumor|=> quay.dialogue.md|=> town/shop.rep|=> END|=> RETURN"},
		{"a.rep", "<=> old.rumor#d‸", "<=> old.rumor#dock|<=> old.rumor#pier"},
		{"a.rep", "🌙 [$g‸]", "🌙 [$gold]|🌙 [$seen]"},
		{"a.rep", "Ida: Hi #‸", "Ida: Hi #calm|Ida: Hi #smug"},
		{"a.rep", "雪: Hi #s‸", "雪: Hi #calm"},
		{"a.rep", "[if Ida has ‸", "[if Ida has Angry"},
		{"a.rep", "[phrase(‸", "[phrase(bye|[phrase(greet"},
		{"a.rep", "Ida: Just wor‸", ""},
		{"a.rep", `>> say("pri‸`, ""},
		{"a.rep", "// $‸", ""},
		{"b.dialogue.md", "- I‸", "- Ida: |- 雪: "},
		{"b.dialogue.md", "=> [x](quay.dialogue.md#‸)", "=> [x](quay.dialogue.md#the-quay)"},
		{"b.dialogue.md", "Hi `s‸`", "Hi `shake()`|Hi `gold?`|Hi `seen?`"},
		{"c.rumor", "label top:\n  jump ‸", "label top:\n  jump top"},
		{"c.rumor", `say "g‸`, ""},
		{"d.phrases", "x:@‸", "x:@bye|x:@greet|x:@x"},
	} {
		if got := strings.Join(e.completions(c.file, c.typed), "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.typed, got, c.want)
		}
	}
	for _, c := range [][3]string{
		{"a.rep", "Ida: [1 + pr‸", "Ida: [1 + price"}, {"a.rep", `>> say("a", up‸`, `>> say("a", upper`}, {"a.rep", "[wh‸]", "[while]"},
		{"a.rep", "[pick sh‸]", "[pick shuffle]"}, {"c.rumor", `say "{g‸}"`, `say "{gold}"`}, {"town/e.rep", "=> ‸", "=> ../main.rep"},
	} {
		if got := e.completions(c[0], c[1]); !slices.Contains(got, c[2]) {
			t.Errorf("%s: got %q, want %q among them", c[1], got, c[2])
		}
	}
}

func TestCompletionWithNoSchema(t *testing.T) {
	e := start(t, files{"a.rep": ":= a\nOld Bram: Hi #warm\n>> row()\n---\n"}, ".")
	for _, c := range [][3]string{
		{"b.rep", "Old B‸", "Old Bram: |>> row()"}, {"b.rep", "Hi #wa‸", "Hi #warm"}, {"b.dialogue.md", "‸", `"Old Bram": `},
	} {
		if got := strings.Join(e.completions(c[0], c[1]), "|"); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
	}
}

// Requests are answered in scripts cut short as if being typed.
func TestUnfinishedScripts(t *testing.T) {
	e := start(t, story, ".")
	for name, text := range story {
		for end := range text {
			if end%5 != 0 {
				continue
			}
			e.edit(name, text[:end])
			at := e.at(name, text[:end]+"‸")
			at.Position.Character += uint32(end % 3)
			_, err := e.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
			must(t, err)
			_, err = e.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
			must(t, err)
			_, err = e.server.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: at.TextDocument})
			must(t, err)
		}
		e.edit(name, text)
	}
}
