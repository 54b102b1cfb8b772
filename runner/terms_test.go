package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
)

// inLanguages loads a script whose first line has the id a. Each translation is a language and its text, and then the entries that they all have.
func inLanguages(t *testing.T, schema, script, source string, texts map[string]string, names ...string) *dialogue.Project {
	files := []string{"a.rep", ":= start\n" + strings.Replace(script, "%", source+" #id:a", 1) + "\n---\n"}
	var tags []string
	for tag, text := range texts {
		po := fmt.Sprintf("msgctxt \"a\"\nmsgid %q\nmsgstr %q\n", source, text)
		for i := 0; i < len(names); i += 3 {
			po += fmt.Sprintf("msgctxt %q\nmsgid %q\nmsgstr %q\n", names[i], names[i+1], names[i+2])
		}
		files, tags = append(files, "locale/"+tag+".po", po), append(tags, "'"+tag+"'")
	}
	return projectOf(t, append(files, "replique.toml", "languages.translations = ["+strings.Join(tags, ",")+"]\n"+schema)...)
}

func TestTermsInATranslation(t *testing.T) {
	const schema = "[variables]\nx = 'bread'\nbag = ['bread', 'key', 2.5]\nwho = 'Guard'\n[computed]\nloud = 'upper($x)'"
	for text, want := range map[string]string{
		`[$x] [upper($x)] [capitalize(term($x))] [$who] [term($who, gender)]`:          "pain PAIN Pain Garde m",
		`[$bag] / [join($bag, "-", " et ")] / [join(term($bag, plural), "-")]`:         "pain, clé, 2,5 / pain-clé et 2,5 / pain-clés-2,5",
		`[select($x, {bread: "pain", other: "?"})] [select(1, {other: $x})] [len($x)]`: "pain pain 5",
		`[if $x == bread]du [$x][/if] ["le " + $x] [$loud] [term(nothing, plural)]`:    "du pain le pain BREAD nothing",
	} {
		c := counted(t, inLanguages(t, schema, "%", "[$x]", map[string]string{"fr": text},
			"term", "bread", "pain", "term", "pain", "douleur", "term", "key", "{text: clé, plural: clés}", "speaker", "Guard", "{text: Garde, gender: m}"), "fr")
		c.do(c.r.Start(""))
		if got := c.r.Line().Text; got != want {
			t.Errorf("%s\ngot  %s\nwant %s\n%s", text, got, want, &c.log)
		}
	}
}

func TestBuiltinsAreAppliedAfreshToTheArgumentsThatWereKept(t *testing.T) {
	const source = `[amount(next() * 1500.5, 2)] [upper($x)] [plural(next(), {one: a, other: b})][if false][lower($x)][/if]`
	project := inLanguages(t, "[variables]\nx = 'iris'", "%", source, map[string]string{"tr": strings.Replace(source, "a, other: b", "c, other: d", 1)})
	c := counted(t, project, "en")
	c.do(c.r.Start(""))
	c.do(c.SetVariable("x", dialogue.String("changed")))
	saved, err := c.Save()
	c.do(err)
	later := counted(t, project, "tr")
	_, err = later.Load(saved)
	c.do(err)
	got := c.r.Line().Text
	c.do(c.SetLanguage("tr"))
	got = fmt.Sprint(got, "|", c.r.Line().Text, "|", later.r.Line().Text, "|", c.calls, later.calls)
	if want := "1,500.50 IRIS b|1.500,50 İRİS d|1.500,50 İRİS d|2 0"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheScriptsOwnLanguageHasItsNumbers(t *testing.T) {
	project := projectOf(t, "a.rep", ":= start\n[2.5] [if true][[1.5, 2]][/if] [amount(-0.001, 2)] [amount(1234.565, 0)] [capitalize(\"ijs\")]\n---\n", "replique.toml", "languages.source = 'nl'")
	c := counted(t, project, "nl")
	c.do(c.r.Start(""))
	if got := c.r.Line().Text; got != "2,5 1,5, 2 0,00 1.235 IJs" {
		t.Error(got)
	}
}

func TestPseudoLanguages(t *testing.T) {
	project := projectOf(t, "a.rep", ":= start\nBo: <b>Go</b> [next()] [plural(2, {one: cat, other: cats})]\n---\n")
	for language, want := range map[string]string{
		"en-XA": "en-XA Bòö [Ğòö 1 çàáţš] Ğòö",
		"ar_XB": "en-XB <Bo> <Go> 1 <cats> <Go>",
	} {
		c := counted(t, project, language)
		c.do(c.r.Start(""))
		line := c.r.Line()
		bold, _ := line.Markup.Get("b")
		got := strings.Join([]string{line.Language(), line.SpeakerName, line.Text, line.Text[bold.Start:bold.End]}, " ")
		if got = strings.NewReplacer("\u200F\u202E", "<", "\u202C\u200F", ">").Replace(got); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPseudoLanguageHasTheTermsAndNoOtherStrings(t *testing.T) {
	project := projectOf(t, "a.rep", ":= start\n[for $x in [key, gift, Bo, lost]]\n    [$x]\n---\n", "replique.toml", "terms = ['gift']",
		"locale/story.pot", "msgctxt \"term\"\nmsgid \"key\"\nmsgstr \"\"\n\nmsgctxt \"speaker\"\nmsgid \"Bo\"\nmsgstr \"\"\n")
	c := counted(t, project, "en-XA")
	c.do(c.r.Start(""))
	for _, want := range []string{"[ķèéýÿ]", "[ğìífţ]", "[Bòö]", "[lost]"} {
		if got := c.r.Line().Text; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		c.do(c.r.Advance())
	}
}

func TestALineNamesItsRecordingInEachLanguage(t *testing.T) {
	project := inLanguages(t, "[variables]\nwho = 'Bo'\nlate = false\nsex = 'f'", "[$who]: %", "[if $late]Late[else]Early[/if].", map[string]string{
		"fr": "[select($sex, {m: Prêt, n: Paré, f: Prête})].", "de": "[if $late]Spät[else]Früh[/if].", "ja": "はい。",
	})
	for shown, want := range map[string]string{"en": "Bo.2 Bo. Bo.2 Bo.", "fr": "Bo.2 Bo.3 Bo.2 Bo."} {
		c := counted(t, project, shown)
		c.do(c.r.Start(""))
		var got []string
		for _, voice := range []string{"en", "fr", "de", "ja"} {
			actor, variant := c.r.Line().Recording(voice)
			got = append(got, actor+"."+variant)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("in %s: got %s, want %s", shown, got, want)
		}
	}
}
