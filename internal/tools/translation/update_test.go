package translation_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/tools/translation"
)

func TestTheTemplateTellsTranslatorsEnough(t *testing.T) {
	files := folder{
		"a b.rep": node(`Ana: #calm <b>Hi</b>, \[you] "[$name]". #id:hi // aside`, "-> Go #id:go", "-> Stay"),
		"c.rumor": "$ tom = \"Old Tom\"\nsay tom \"I have {n} nets.\"\n",
	}
	files.update(t)
	files.expect(t, "locale/story.pot",
		"#. Speaker: Ana\n#. Line in a b.rep#start\n#. Tags: #calm\n#. After: -> Go\n#. After: -> Stay\n#: \u2068a b.rep\u2069\n"+
			`msgctxt "hi"`+"\n"+`msgid "<b>Hi</b>, \\[you] \"[$name]\"."`,
		"#. Choice in a b.rep#start\n#. Before: Ana: <b>Hi",
		"#. Speaker: $tom\n#. Line in c.rumor#\n#. [$_1] comes from n\n", `msgid "I have [$_1] nets."`,
		"msgctxt \"speaker\"\nmsgid \"Ana\"", "msgctxt \"speaker\"\nmsgid \"Old Tom\"")
}

// translated is a project with a translator's work of every kind, after an edit that no update has seen.
func translated(t *testing.T) folder {
	files := folder{"replique.toml": french, "main.rep": node("Ana: The ferry leaves at dawn. #id:ferry", "Bo: I hate \"boats\". #id:boats", "Ana: Well. #id:well")}
	files.update(t)
	files.replace(t, "locale/fr.po", "#. Speaker: Ana\n", "# Ask the writer.\n#, max-length:40\n#. Speaker: Ana\n")
	files.replace(t, "locale/fr.po", "Last-Translator: none", "Last-Translator: Zoé")
	for source, text := range map[string]string{`dawn."`: "Le bac part à l'aube, et il n'attend personne, pas même ceux qui ont payé d'avance.", `\"boats\"."`: "Je hais les bateaux.", `"Bo"`: "Beau"} {
		files.replace(t, "locale/fr.po", source+"\nmsgstr \"\"", fmt.Sprintf("%s\nmsgstr %q", source, text))
	}
	files["main.rep"] = node("Ana: The ferry leaves at dusk. #id:ferry", "Ana: Well. #id:well", "Cy: New.")
	return files
}

func TestMergingLosesNothing(t *testing.T) {
	files := translated(t)
	files.update(t)
	files.expect(t, "locale/fr.po", "Last-Translator: Zoé", "# Ask the writer.\n#. Speaker: Ana",
		"#, fuzzy, max-length:40\n#| msgctxt \"ferry\"\n#| msgid \"The ferry leaves at dawn.\"\nmsgctxt \"ferry\"\nmsgid \"The ferry leaves at dusk.\"\nmsgstr \"Le bac",
		"#~ msgctxt \"boats\"\n#~ msgid \"I hate \\\"boats\\\".\"\n#~ msgstr \"Je hais les bateaux.\"", "#~ msgstr \"Beau\"")
	same(t, fmt.Sprint(files.begin(t).Progress()), "[{en 5 9 5 0 0 0 0} {fr 5 9 0 1 0 0 9}]")

	files["main.rep"] = node("Ana: The ferry leaves at noon. #id:ferry", "Bo: I hate \"boats\". #id:boats")
	files.update(t)
	files.expect(t, "locale/fr.po", "#| msgid \"The ferry leaves at dawn.\"")
	same(t, files.texts(t, "fr"), "The ferry leaves at noon.|Je hais les bateaux.")
	same(t, fmt.Sprint(files.begin(t).Progress()[1]), "{fr 4 10 2 1 0 0 6}")
}

func TestUpdateRefusesWhatWouldLoseWork(t *testing.T) {
	for name, text := range map[string]string{
		"main.rep": node("=> nowhere"), "locale/fr.po": "msgid \"a\"\nmsgstr \"b", "locale/story.pot": "<<<<<<< ours\n", "locale/FR.PO": "msgid \"\xe9\"",
	} {
		files := folder{"replique.toml": french, "main.rep": node("Hi."), name: text}
		_, err := translation.NewUpdate(read(t, files.fs()), time.Time{})
		if refusal, _ := errors.AsType[*diag.Failure](err); refusal == nil || refusal.Diagnostics[0].File != name {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// gettext runs one of GNU's tools on the files, and returns what it prints.
func gettext(t *testing.T, files folder, tool string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("REPLIQUE_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	command := exec.Command(tool, args...)
	command.Dir = filepath.Join(t.TempDir(), "project")
	if err := os.CopyFS(command.Dir, files.fs()); err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 && args[len(args)-1] == "locale/fr.po" {
		t.Fatalf("%s: %v\n%s", tool, err, &complaints)
	}
	return string(out)
}

func TestGettextAcceptsOurFiles(t *testing.T) {
	files := translated(t)
	files["a b.rumor"] = "say \"Two\\nlines,\\ta \\\\ and " + strings.Repeat("é", 5000) + "\"\n"
	files["locale/fr.po"] += "\n" + entries("well", "Well.", "Bon.", "well", "Well.", "Eh bien.")
	files.update(t)
	files.expect(t, "locale/fr.po", "# Also translated as: Eh bien.")
	for _, name := range []string{"locale/fr.po", "locale/story.pot"} {
		gettext(t, files, "msgfmt", "--check", "-o", "out.mo", name)
	}
}

func TestWeReadWhatGettextWrites(t *testing.T) {
	ours := translated(t)
	unmerged := ours["locale/fr.po"]
	ours.update(t)
	want, ids := ours.texts(t, "fr"), strings.Join(ours.ids(t), " ")
	for _, options := range [][]string{{"--width=30"}, {"--indent"}, {"--sort-output"}, {"--strict"}, {"--no-location", "--no-wrap"}} {
		files := translated(t)
		for _, name := range []string{"locale/fr.po", "locale/story.pot"} {
			files[name] = gettext(t, ours, "msgcat", append(options, name)...)
		}
		same(t, strings.Join(files.ids(t), " "), ids)
		if written := files.write(files.begin(t)); options[0] == "--width=30" && written > 0 {
			t.Error("files that were only wrapped were written again")
		}
		same(t, files.texts(t, "fr"), want)
		files.expect(t, "locale/fr.po", "# Ask the writer.", "fuzzy", "#| msgid", "Je hais")
	}

	files := folder{"replique.toml": french, "main.rep": ours["main.rep"], "locale/story.pot": ours["locale/story.pot"], "locale/fr.po": unmerged}
	files["locale/fr.po"] = gettext(t, files, "msgmerge", "--quiet", "--previous", "locale/fr.po", "locale/story.pot")
	same(t, files.texts(t, "fr"), want)
	files.update(t)
	files.expect(t, "locale/fr.po", "# Ask the writer.", "The ferry leaves at dawn.", "Le bac part", "Je hais")
}
