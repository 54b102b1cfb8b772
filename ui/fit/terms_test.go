package fit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
)

func codesOf(t *testing.T, project *dialogue.Project, language string) string {
	problems, err := Check(project, Options{Screen: screen, Languages: []string{language}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, problem := range problems {
		got = append(got, fmt.Sprint(problem.Line, " ", problem.Code))
	}
	return strings.Join(got, ", ")
}

// inFrench takes a context, a source and a translation for each entry.
func inFrench(t *testing.T, body string, fields ...string) *dialogue.Project {
	var file strings.Builder
	for entry := range slices.Chunk(fields, 3) {
		fmt.Fprintf(&file, "msgctxt %q\nmsgid %q\nmsgstr %q\n\n", entry[0], entry[1], entry[2])
	}
	_, project := load(t, body, "replique.toml", "languages.translations = ['fr']", "locale/fr.po", file.String())
	return project
}

func TestALineIsTriedWithTheTermsThatItCanInsert(t *testing.T) {
	const body = "[for $item in [key, \"a very long coil of rope\"]]\n    Take [$item], [$hero]. #id:a"
	for text, want := range map[string]string{
		"[$item], [$hero]":               "une très longue corde roulée, Maximilianus | Maximilianus, Maximilianus | clé, Maximilianus",
		"[term($item, plural)], [$hero]": "une très longue corde roulée, Maximilianus | Maximilianus, Maximilianus | clés, Maximilianus | clé, Maximilianus",
		"":                               "Take a very long coil of rope, Maximilianus. | Take Maximilianus, Maximilianus. | Take key, Maximilianus.",
	} {
		project := inFrench(t, body, "a", "Take [$item], [$hero].", text,
			"term", "key", `{text: "clé", plural: "clés"}`, "term", "a very long coil of rope", "une très longue corde roulée")
		if got := strings.Join(laidOut(t, project, Options{Languages: []string{"fr"}}), " | "); got != want {
			t.Errorf("%s gives %s", text, got)
		}
	}
}

func TestAShortTermAmongManyStillNeedsItsGlyphs(t *testing.T) {
	body := "[for $item in [key, " + strings.ReplaceAll("a1, b1, c1, d1, e1, f1, g1, h1, i1", "1", "_long_ware") + "]]\n    Take [$item]. #id:a"
	project := inFrench(t, body, "a", "Take [$item].", "Prends [$item].", "term", "key", "鍵")
	if got := codesOf(t, project, "en") + "|" + codesOf(t, project, "fr"); got != "|3 missing-glyph" {
		t.Errorf("got %s", got)
	}
}

func TestEachActorOfALineNeedsToFitThePlate(t *testing.T) {
	project := inFrench(t, "[let $guide = Bo]\n[$guide]: Come.", "speaker", "Bo", strings.Repeat("Beau", 40))
	if got := codesOf(t, project, "en") + "|" + codesOf(t, project, "fr"); got != "|3 overflow" {
		t.Errorf("got %s", got)
	}
}

func TestALineIsLaidOutWithWhatItIsAppendedTo(t *testing.T) {
	for body, want := range map[string]string{
		"Ida: @\n:> @\n:> @\n:> Yes.":                 "4 too-many-pages",
		"Ida: @\n:> @\n-> Go\n    :> @":               "5 too-many-pages",
		"Ida: @\n:> @\n[clear]\n:> @":                 "",
		"Ida: @\n[if $a]\n    :> @\n[else]\n    :> @": "",
	} {
		if got := codesOf(t, inFrench(t, strings.ReplaceAll(body, "@", strings.Repeat("word ", 16))), "en"); got != want {
			t.Errorf("%s gives %s", body, got)
		}
	}
}
