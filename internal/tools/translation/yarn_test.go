package translation_test

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/ebreplique/replique/runner"
)

func TestImportOfAYarnTable(t *testing.T) {
	f := folder{"replique.toml": french, "main.yarn": `title: Start
---
<<declare $coins = 2>>
<<declare $who = "Ana">>
<<declare $tint = "red">>
Baker: You have [plural value={$coins} one="a coin" other="% coins"/], {$who}. #line:purse
{$who}: [color={$tint}]Only {$coins}?[/color] #line:only
Beware #line:beware
Beware #shadow:beware
Baker: Go. #line:go
Baker: Now. #line:now
===
`}
	const table = `language,id,text,file,node,lineNumber,lock,comment
fr,line:purse,"Boulanger: {1}, tu as [plural value={0} one=""un sou"" other=""% sous""/].",main.yarn,Start,6,,
fr,line:only,{0}: [color={1}]{2}[/color] <seulement> ?,main.yarn,Start,7,,
fr,line:beware,Attention : danger,main.yarn,Start,8,,
fr,line:go,(NEEDS UPDATE) Boulanger: Reste.,main.yarn,Start,10,,
fr,line:now,Boulanger: [b Vite.,main.yarn,Start,11,,
fr,line:gone,Parti.,main.yarn,Start,12,,
`
	update := f.begin(t)
	changed, found := update.Import("French.csv", []byte(table))
	same(t, changed, 6)
	same(t, codes(found), "warning malformed-markup@6:1, warning stale-translation@7:1")
	f.write(update)
	f.expect(t, "locale/fr.po", `msgstr "Boulanger"`, "#, fuzzy\nmsgctxt \"go\"")
	same(t, strings.Count(f["locale/story.pot"], "comes from"), 4)
	changed, _ = f.begin(t).Import("French.csv", []byte(table))
	same(t, changed, 0)

	translated, err := f.load(t).Translate("fr")
	if err != nil {
		t.Fatal(err)
	}
	var shown []string
	r := runner.NewStory(translated, nil).NewRunner("main.yarn", nil)
	for err = r.Start(""); err == nil && r.Running(); err = r.Advance() {
		text := r.Line().Text
		for span := range r.Line().Markup.All() {
			text += " " + span.Name + "=" + span.Value
		}
		shown = append(shown, text)
	}
	same(t, strings.Join(shown, "|"), "Ana, tu as 2 sous.|2 <seulement> ? color=red|Attention : danger|Attention : danger|Go.|Now.")

	_, found = f.begin(t).Import("de.csv", []byte("id,text\nline:go,Geh.\n"))
	same(t, codes(found), "error invalid-sheet@2:1")
}

const ferry = "title: Start\n---\nIda: You have {1} [b]coins[/b]. #line:coins\nIda: Go. #line:go\n===\n"

func TestAYarnTableGoesToItsOwnLanguage(t *testing.T) {
	f := folder{
		"replique.toml":    "[languages]\ntranslations = [\"es\", \"pt\", \"pt-BR\", \"zh-Hans\"]",
		"Game.yarnproject": `{"localisation": {"zh-Hans": {"strings": "tables\\Chinese.csv"}, "de": {"strings": "German.csv"}, "en": {}}}`,
		"main.yarn":        ferry,
	}
	for _, test := range []struct{ file, column, want string }{
		{"tables/Chinese.csv", "es", "zh-Hans"},
		{"Intro - pt_BR.csv", "en", "pt-BR"},
		{"pt.strings.csv", "", "pt"},
		{"Spanish.csv", "es", "es"},
		{"German.csv", "es", "error invalid-sheet@2:1"},
		{"Intro - zh_Hans.csv", "es", "error invalid-sheet@2:1"},
		{"Spanish.csv", "en", "error invalid-sheet@2:1"},
	} {
		update := f.begin(t)
		_, found := update.Import(test.file, []byte("language,id,text\n"+test.column+",line:go,Ya.\n"))
		got := codes(found)
		for _, file := range update.Changed() {
			if strings.Contains(string(file.Data), "Ya.") {
				got += strings.TrimSuffix(path.Base(file.Name), ".po")
			}
		}
		same(t, strings.ReplaceAll(got, "_", "-"), test.want)
	}
}

func TestARowOfAYarnTableWhoseLineHasChangedWaitsForAReview(t *testing.T) {
	f := folder{"replique.toml": french, "main.yarn": ferry}
	lock := func(line string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(line)))[:8] }
	update := f.begin(t)
	_, found := update.Import("fr.csv", []byte("id,text,lock\n"+
		"line:coins,Ida: {0} sous.,"+lock("Ida: You have {0} [b]coins[/b].")+"\n"+
		"line:go,Ida: Reste.,"+lock("Ida: Stay.")+"\n"))
	same(t, codes(found), "warning stale-translation@3:1")
	f.write(update)
	f.expect(t, "locale/fr.po", "#, fuzzy\nmsgctxt \"go\"")
	same(t, strings.Count(f["locale/fr.po"], "#, fuzzy"), 1)
}
