package main

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// everyKind has a file of each kind, and each shows in everyKindPlayed. The
// line that story.pot records has been reworded since, and keeps its id only by that file.
var everyKind = files{
	"story/main.rep": `:= start
Zoé: Welcome to [$town], for [price()] coins. #id:hello
-> Pay #id:pay
    [phrase(cook, {actor: Cook})] #id:cook
-> Leave #id:leave
Zoé: The ferry leaves at dawn, so sleep well tonight.
<=> inn.dialogue.md
<=> pier.rumor
---
`,
	"story/inn.dialogue.md": "# The inn\n\n@ilse: A naïve guest,\nat last. #id=inn\n",
	"story/pier.rumor":      "if gold > 2:\n    say \"Déjà vu.\"\n",
	"story/cook.phrases":    "cook:$actor sauté$s it. @glad\nglad:$actor $is glad.\n",
	"story/replique.toml":   "languages.translations = [\"fr\"]\n[variables]\ngold = 3\ntown = \"Orléans\"\n",
	"story/dialogue.toml":   "[[speakers]]\nid = \"ilse\"\nname = \"Ilsé\"\n",
	"story/locale/fr.po":    "msgctxt \"pay\"\nmsgid \"Pay\"\nmsgstr \"Régler\"\n",
	"story/locale/story.pot": "#. Speaker: Zoé\n#. Line in main.rep#start\nmsgctxt \"bcdfghjklm\"\n" +
		"msgid \"The ferry leaves at dawn, so sleep well.\"\nmsgstr \"\"\n",
	"world.toml": "[functions]\nprice = 2\n[nouns.Cook]\npronoun = \"she\"\nname = \"maître\"\n",
	"sheet.csv":  "id,source,translation (fr)\nleave,Leave,Partir à pied\n",
	"save.json":  "{\"format\": \"ebreplique-save\",\n  \"version\": 1, \"variables\": {\"town\": \"Besançon\"}}\n",
}

var everyKindPlayed = []string{
	`"Welcome to Besançon, for 2 coins."`, `"Régler"`, `"Partir à pied"`, `"The maître sautés it. She is glad."`,
	`"id":"bcdfghjklm"`, `"speaker":"Ilsé"`, `"A naïve guest, at last."`, `"Déjà vu."`,
}

// playEveryKind imports the sheet and then plays. Files are named to the tools as rename has it.
func playEveryKind(t *testing.T, project files, rename func(string) string) (printed string, status int) {
	t.Helper()
	renamed := files{}
	for name, text := range project {
		renamed[rename(name)] = text
	}
	dir, script := renamed.write(t), rename("story/main.rep")
	printed, status = run(t, dir, "", "replique", "strings", "--import", rename("sheet.csv"), script)
	if status != 0 {
		return printed, status
	}
	return run(t, dir, "", "replique", "play", "--json", "--lang", "fr", "--choose", "1",
		"--world", rename("world.toml"), "--load", rename("save.json"), script)
}

func same(text string) string { return text }

func replacing(old, replacement string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, replacement) }
}

func encodedAs(e encoding.Encoding) func(string) string {
	return func(text string) string {
		encoded, _ := e.NewEncoder().String(text) // the texts are all Latin
		return encoded
	}
}

var extension = regexp.MustCompile(`(\.dialogue)?\.(rep|md|rumor|phrases|toml|pot?|csv|json)\b`)

func upperExtensions(text string) string {
	return extension.ReplaceAllStringFunc(text, strings.ToUpper)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean, _ := playEveryKind(t, everyKind, same)
	for _, want := range everyKindPlayed {
		if !strings.Contains(clean, want) {
			t.Fatalf("the clean files do not give %s:\n%s", want, clean)
		}
	}
	for name, form := range map[string]struct {
		text, path func(string) string
		// litter holds patterns of the names that an editor leaves beside each file.
		litter []string
		// except holds files in which the form means something else: JSON has no such space, and Markdown keeps it.
		except []string
	}{
		"byte-order mark":           {text: encodedAs(unicode.UTF8BOM)},
		"UTF-16 LE":                 {text: encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
		"UTF-16 BE":                 {text: encodedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))},
		"CRLF":                      {text: replacing("\n", "\r\n")},
		"CR":                        {text: replacing("\n", "\r")},
		"no final newline":          {text: strings.TrimSpace},
		"trailing space":            {text: replacing("\n", " \n")},
		"trailing non-breaking":     {text: replacing("\n", "\u00a0\n"), except: []string{"save.json", "story/inn.dialogue.md"}},
		"non-breaking indentation":  {text: replacing("  ", "\u00a0\u00a0"), except: []string{"save.json"}},
		"non-breaking around signs": {text: strings.NewReplacer(" = ", "\u00a0=\u00a0", "> ", ">\u00a0", "msgstr ", "msgstr\u00a0").Replace},
		"upper-case extensions":     {text: upperExtensions, path: upperExtensions},
		"spaces and accents":        {path: func(name string) string { return "Mes créations/été 2/" + name }},
		"backup and swap files":     {litter: []string{"*~", "*.bak", "*.orig", "*.tmp", ".*.swp", "#*#", ".#*", "._*", "~$*", ".~lock.*#"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			project := maps.Clone(everyKind)
			for file, text := range everyKind {
				if form.text != nil && !slices.Contains(form.except, file) {
					project[file] = form.text(text)
				}
				for _, pattern := range form.litter {
					project[path.Join(path.Dir(file), strings.Replace(pattern, "*", path.Base(file), 1))] = "\x00\xff"
				}
			}
			if form.path == nil {
				form.path = same
			}
			if got, _ := playEveryKind(t, project, form.path); got != clean {
				t.Errorf("got\n%s\nwant\n%s", got, clean)
			}
		})
	}
}

func TestMistakesOfSavingNameCauseAndRemedy(t *testing.T) {
	type mistake struct {
		file string
		make func(string) string
		want string
	}
	curly := strings.NewReplacer(`= "`, "= “", `say "`, "say “", "price()", "price(“bed”)").Replace
	mistakes := []mistake{
		{"story/main.rep", curly, "straight"},
		{"story/main.rep", replacing("price()", `price("bed”)`), "straight"},
		{"story/pier.rumor", curly, "straight"},
		{"story/pier.rumor", replacing(`."`, ".”"), "straight"},
		{"story/inn.dialogue.md", replacing("guest", "`“Guest”`"), "straight"},
		{"story/cook.phrases", replacing("@glad", "([$town == “Paris”]@glad)"), "straight"},
		{"story/replique.toml", curly, "straight"},
		{"story/dialogue.toml", curly, "straight"},
		{"world.toml", curly, "straight"},
		{"story/main.rep", replacing("pier.rumor", "Pier.rumor"), "letter case"},
		{"story/inn.dialogue.md", replacing("#id=inn", "=> [On](Pier.rumor)"), "letter case"},
	}
	for file := range everyKind {
		mistakes = append(mistakes, mistake{file, encodedAs(charmap.Windows1252), "Windows-1252.*save it as UTF-8"})
	}
	for _, m := range mistakes {
		t.Run(m.file+" "+m.want, func(t *testing.T) {
			t.Parallel()
			project := maps.Clone(everyKind)
			project[m.file] = m.make(project[m.file])
			printed, status := playEveryKind(t, project, same)
			if status == 0 || !strings.Contains(printed, path.Base(m.file)) || !regexp.MustCompile(m.want).MatchString(printed) {
				t.Errorf("status %d:\n%s", status, printed)
			}
		})
	}
}
