package translation_test

import (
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
