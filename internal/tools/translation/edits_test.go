package translation_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/sheet"
	"github.com/ebreplique/replique/internal/tools/translation"
)

// inFrench translates each line of a script, in order.
func inFrench(t *testing.T, script string, texts ...string) folder {
	files := folder{"replique.toml": french, "main.rep": script}
	var fields []string
	for i, line := range files.lines(t) {
		fields = append(fields, line.ID, line.Source, texts[i])
	}
	files["locale/fr.po"] = entries(fields...)
	files.update(t)
	return files
}

func TestWhichEditsMakeATranslationStale(t *testing.T) {
	const script = "Bo: I am ready.\nBo: No.\nAna: You have [$gold], and [$gems].\nAna: Rich!"
	const all = "Je suis prêt.|Non.|Tu as [$gold], et [$gems].|[if $gold > 1]Riche[/if] !"
	for _, c := range []struct {
		old, now, want string
		toCheck        int
	}{
		{"Bo:", "Rob:", all, 0},
		{"Bo: I", "Ana: I", strings.Replace(all, "Je suis prêt.", "I am ready.", 1), 0},
		{"Bo: I", "Cy: I", strings.Replace(all, "Je suis prêt.", "I am ready.", 1), 0},
		{"Bo:", "Ana:", strings.Replace(all, "Je suis prêt.|Non.", "I am ready.|No.", 1), 0},
		{"I am", "I <pause/> am", all, 1},
		{"No.", "<color=red><shake>No.</shake></color>", all, 1},
		{"$gems", "$jewels", strings.Replace(all, "$gems", "$jewels", 1), 0},
		{"$gems", "$gold", "", 0},
		{"[$gold], and [$gems]", "[$gems], and [$gold]", "", 0},
	} {
		files := inFrench(t, node(script), strings.Split(all, "|")...)
		files["main.rep"] = strings.ReplaceAll(files["main.rep"], c.old, c.now)
		for range 2 { // before an update, and after
			if got := files.texts(t, "fr"); got != c.want && (c.want != "" || !strings.Contains(got, "You have")) {
				t.Errorf("%s to %s: got %s", c.old, c.now, got)
			}
			stale := strings.Contains(codes(translation.Check(bridge.Program(files.load(t)))), "stale")
			same(t, stale, !strings.HasPrefix(c.want, "Je suis prêt.|Non.|Tu as"))
			files.update(t)
		}
		same(t, files.begin(t).Progress()[1].ToCheck, c.toCheck)
	}
}

func TestARenamedVariableIsFollowedWhereOnlyTheTranslationReadsIt(t *testing.T) {
	files := inFrench(t, node("Hello, [$hero.name].", "Ready?"), "Bonjour, [$hero.name].", "[select($hero.sex, {f: Prête, other: Prêt})] ? $hero")
	files.replace(t, "main.rep", "$hero", "$player")
	files.update(t)
	same(t, files.texts(t, "fr"), "Bonjour, [$player.name].|[select($player.sex, {f: Prête, other: Prêt})] ? $hero")
}

func TestAFileFromBeforeARenamingIsNotStale(t *testing.T) {
	files := inFrench(t, node("Bo: I am ready.", "Ana: Good."), "Je suis prêt.", "Bien.")
	old := files["locale/fr.po"]
	for _, names := range [][2]string{{"Bo:", "Rob:"}, {"Rob:", "Roy:"}} {
		files.replace(t, "main.rep", names[0], names[1])
		files.update(t)
	}
	gettext(t, files, "msgfmt", "--check", "-o", "out.mo", "locale/story.pot")
	files["locale/fr.po"] = old
	same(t, files.texts(t, "fr"), "Je suis prêt.|Bien.")
	files.replace(t, "main.rep", "Roy:", "Ana:")
	same(t, files.texts(t, "fr"), "I am ready.|Bien.")
}

func TestAnOldSheetFollowsEdits(t *testing.T) {
	files := inFrench(t, node("Bo: I am ready. #id:a", "Bo: Pay [$gold]. #id:b", "Ana: Well. #id:c"), "", "", "")
	files[sheetName] = "id,speaker,source,translation (fr)\na,Bo,I am ready.,Je suis prêt.\nb,Bo,Pay [$gold].,Paie [$gold].\n"
	files["main.rep"] = node("Ana: I am ready. #id:a", "Bo: Pay <b>[$coins]</b>. #id:b", "Ana: Well. #id:c")
	files.takeSheet(t, 2, "warning stale-translation@2:1")
	same(t, files.texts(t, "fr"), "I am ready.|Paie [$coins].|Well.")

	files[sheetName] = string(sheet.Write(files.begin(t).Translations[0].Export()))
	files.takeSheet(t, 0, "")
	files.replace(t, sheetName, ",check,", ",,")
	files.takeSheet(t, 1, "")
	same(t, strings.Contains(files["locale/fr.po"], "To check"), false)
}

func TestAddedColumnsSurvive(t *testing.T) {
	files := inFrench(t, node("One. #id:a", "Two. #id:b"), "Un.", "")
	files[sheetName] = "Query,id,source,translation (fr),Empty,Seen: by\n\"Why?\nWho?\",a,One.,,,\n,b,Two.,,,Zoé\n"
	files.takeSheet(t, 2, "")
	files.takeSheet(t, 0, "")
	rows := files.begin(t).Translations[0].Export()
	same(t, fmt.Sprintf("%q", [][]string{rows[0][9:], rows[1][9:], rows[2][9:], {rows[1][5]}}), `[["Query" "Empty" "Seen by"] ["Why?\nWho?" "" ""] ["" "" "Zoé"] [""]]`)
}

func TestNotesAndContext(t *testing.T) {
	files := folder{"replique.toml": french, "main.rep": `/// At night.
:= start
/// Speaker: whispers.
Ida: Tea?
-> Yes /// Eager.
    Ida: Good.
-> No
-> Leave
    => END
Ida: Sit down.
---
`}
	files.update(t)
	files.expect(t, "locale/fr.po",
		"#. Note: At night.\n#. Note: Speaker: whispers.\n#. After: -> Yes\n#. After: -> No\n#. After: -> Leave\n",
		"#. Note: Eager.\n#. Before: Ida: Tea?\n#. After: Ida: Good.\n",
		"#. Note: At night.\n#. Before: Ida: Tea?\n#. After: Ida: Sit down.\n",
		"#. Before: Ida: Good.\n#. Before: -> No\n#: main.rep\n")
	files.replace(t, "locale/fr.po", "Tea?\"\nmsgstr \"\"", "Tea?\"\nmsgstr \"Du thé ?\"")
	files.replace(t, "main.rep", "whispers", "shouts")
	files.update(t)
	same(t, files.begin(t).Progress()[1].Translated, 1)
	same(t, strings.Contains(fmt.Sprint(files.begin(t).Translations[0].Export()), "Note: Speaker: shouts."), true)
}

func TestWordsInBranchesCount(t *testing.T) {
	files := folder{"main.rep": node(`[select($sex, {f: "She has come", other: "He left"})] [if $a]at <b>dawn</b>[else]late[/if] with [$n].`)}
	same(t, files.begin(t).Progress()[0].Words, 10)
}

func TestWhichStringsAreTerms(t *testing.T) {
	files := folder{
		"replique.toml": `terms = ["gift"]
[variables]
hero = { name = "Ana", class = "mage" }
bag = ["rope"]
mood = "calm"
prices = { oil = 1 }
guide = "Bo"
[enums]
mood = ["calm", "wild"]
[computed]
rank = 'select($mood, {calm: squire, other: knight})'`,
		"main.rep": node(`[let $spare = "lamp"]`, `[let $bag = $bag + $spare + [salt] - "never"]`, `[let $flag = "hidden"]`, `[let $title = "Sir " + $hero.name]`,
			`[let $hero.name = "Eve"]`, `[let $prices[wax] = 2]`, `[$guide]: [$guide] [$hero.name] [upper($mood)] [$rank] [$title] [select($flag, {other: "own words"})]`,
			`[for $thing in $bag]`, `    <=> shop.rep#sell($thing)`, `[join(keys($prices), ", ")] [if $flag == "x"]![/if]`),
		"shop.rep":   ":= sell($item = \"fish\")\n[local $it = $item]\nA fine [$it].\n---\n",
		"quay.rumor": "$ net = \"net\"\nsay \"My {net}.\"\n",
	}
	files.update(t)
	var terms []string
	for _, found := range regexp.MustCompile(`msgctxt "term"\nmsgid "(.*)"`).FindAllStringSubmatch(files["locale/story.pot"], -1) {
		terms = append(terms, found[1])
	}
	same(t, strings.Join(terms, " "), "Ana Eve calm fish gift knight lamp net oil rope salt squire wax wild")
}

func TestChecksOfWhatATranslationShows(t *testing.T) {
	const source = `[$n] [select($hero.sex, {other: x})] <glow>[$hero.name]</glow>`
	for text, want := range map[string]string{
		`<glow><b>[$n]</b></glow> [$hero.name] [$hero.age] [$_2]`: "",
		`[$_1] [$_3]`:                     "",
		`{$n} $hero`:                      "translation-drops-value translation-drops-value",
		`<lueur>[$n]</lueur> [$hero.nom]`: "translation-markup unknown-key",
		`[plural($n, {one: a, two: b, other: "[$n]"})] [$hero.name]`: "bracket-in-string",
	} {
		files := folder{
			"replique.toml": "[variables]\nn = 1\nhero = { sex = 'f', name = 'Ana' }\n[languages]\ntranslations = ['he']",
			"main.rep":      node("[let $hero[age] = 3]", source+" #id:a"), "locale/he.po": entries("a", source, text),
		}
		linked := bridge.Program(files.load(t))
		var got []string
		for _, d := range append(translation.Check(linked), translation.CheckKeys(read(t, files.fs()), linked)...) {
			got = append(got, string(d.Code))
		}
		same(t, strings.Join(got, " "), want)
	}
	files := folder{"replique.toml": "languages.translations = ['zh-TW']", "main.rep": node("Hi. #id:a"), "locale/zh.po": entries("a", "Hi.", "简")}
	same(t, codes(translation.Check(bridge.Program(files.load(t)))), "warning unused-translation@1:1")
	same(t, files.texts(t, "zh-TW"), "Hi.")
}

func TestSlipsInATermAreReported(t *testing.T) {
	for _, c := range [][3]string{
		{`{text: "clé", genitive: "de clé"}`, "[term($item, genitive)] [term($item, dative)]", ""},
		{`{text: "clé", genitive: "de clé"}`, "[term($item, genitve)]", "warning unknown-key@7:22"},
		{`text: "clé", gender: f`, "[$item]", "error broken-translation@3:9"},
		{`{text = "clé"}`, "[$item]", "error broken-translation@3:15"},
		{`texte court`, "[$item]", ""},
	} {
		files := folder{"replique.toml": french, "main.rep": node("[let $item = key]", "[$item] #id:a"), "locale/fr.po": entries("term", "key", c[0], "a", "[$item]", c[1])}
		same(t, codes(translation.Check(bridge.Program(files.load(t)))), c[2])
	}
}
