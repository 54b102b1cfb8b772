package translation_test

import (
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/translation"
)

func TestCheck(t *testing.T) {
	const source = "I have [$n] coins."
	for po, want := range map[string]string{
		entries("a", source, `[plural($n, {one: a, few: b, many: c, other: d})] [$_1] #1 // : [visits(start)]`): "",
		entries("a", source, "é \"[$n"):                                                   "error broken-translation@3:13",
		entries("a", source, "<b>[$n]"):                                                   "error broken-translation@3:9",
		entries("a", source, "[$_2]"):                                                     "error broken-translation@3:10",
		entries("a", source, "[plural($n, {one: a, other: b})]"):                          "warning missing-plural-form@3:10",
		entries("a", source, "[ordinal($n, {other: b})]"):                                 "",
		entries("a", source, "[$nombre] [prix()] [mot]"):                                  "warning translation-drops-value@3:1, warning bare-word-expression@3:29, warning never-assigned@3:10, warning unknown-function@3:20",
		entries("a", source, "[$n] [if $q == fini]a[/if] [select($q, {on: a, fini: b})]"): "warning not-in-enum@3:24, warning not-in-enum@3:56",
		entries("a", "I have coins.", "[old"):                                             "warning stale-translation@2:1",
		entries("b", source, "x"):                                                         "warning stale-translation@2:1",
		entries("b", source, ""):                                                          "",
		"#, fuzzy\n" + entries("a", source, "x"):                                          "warning stale-translation@3:1",
		entries("a", source, "[$n]", "a", source, "y"):                                    "error broken-translation@6:1",
		entries("speaker", "Ana", "<i>Ана"):                                               "error broken-translation@3:9",
		"msgctxt \"a\"\nmsgid \"" + source + "\"\nmsgstr \"\"\n\"ok \"\n\"[1 +]\"":        "error broken-translation@5:6",
		"msgctxt \"a\"\nmsgid \"x\"\nmsgstr “y”":                                          "error broken-translation@3:1",
		"msgid \"caf\xe9\"":                                                               "error invalid-encoding@1:11",
	} {
		files := folder{
			"replique.toml": "[variables]\nn = 1\n[enums]\nq = ['on']\n[functions]\nprice = 0\n[languages]\ntranslations = ['ru']",
			"main.rep":      node("Ana: " + source + " #id:a"), "locale/ru.po": po,
		}
		project := files.load(t)
		if got := codes(translation.Check(bridge.Program(project))); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", po, got, want)
		}
		if _, err := project.Translate("ru"); err != nil || len(project.Diagnostics()) > 0 {
			t.Errorf("%s: the game would not load", po)
		}
	}
}

func TestFallback(t *testing.T) {
	files := folder{
		"replique.toml": "[languages]\ntranslations = ['pt-BR', 'de']",
		"main.rep":      node("1 #id:a", "2 #id:b", "3 #id:c", "4 #id:d", "5 #id:e", "6 #id:f", "7 #id:g", "8 #id:h"),
		"locale/pt_BR.po": entries("a", "1", " br ", "b", "2", " ", "c", "old", "br", "d", "4", "[br") + "#, fuzzy\n" + entries("e", "5", "br") +
			"what is this\n\n#~ msgctxt \"f\"\n#~ msgid \"6\"\n#~ msgstr \"br\"\n\n" + entries("h", "8", "br"),
		"locale/pt.po": entries("a", "1", "pt", "b", "2", "pt", "c", "3", "pt", "d", "4", "pt", "e", "5", "pt", "f", "6", "pt"),
	}
	for language, want := range map[string]string{
		"pt-br": "br|pt|pt|pt|pt|pt|7|br", "pt-PT": "pt|pt|pt|pt|pt|pt|7|8", "de": "1|2|3|4|5|6|7|8", "en-GB": "1|2|3|4|5|6|7|8",
	} {
		same(t, files.texts(t, language), want)
	}
	for _, language := range []string{"pt2", "", "../main"} {
		if _, err := files.load(t).Translate(language); err == nil || !strings.Contains(err.Error(), "unknown-language") {
			t.Errorf("%q: got %v", language, err)
		}
	}
}
