package translation_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/translation"
)

func archive(t *testing.T, name string) folder {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files := folder{}
	for _, file := range txtar.Parse(data).Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// Games have recordings and translations under these ids. The files must never be made again.
func TestVersion1(t *testing.T) {
	for _, name := range []string{"derived", "recorded"} {
		files := archive(t, "testdata/v1/"+name+".txtar")
		var got strings.Builder
		for _, line := range files.lines(t) {
			got.WriteString(strings.TrimSpace(line.ID+" "+line.Source) + "\n")
		}
		same(t, got.String(), files["ids.txt"])
	}
}

func TestLinesThatReadTheSameHaveDistinctIDs(t *testing.T) {
	ids := folder{
		"a.rep":         node("A: Yes.", "A: Yes.", "B: Yes.", "Yes.", "-> Yes.", "-> Yes.", "A:", "A:"),
		"b.dialogue.md": "A: Yes. `Nod()` Yes. `Nod()` Yes.\n\n- Yes.\n- Yes.\n",
		"c.rumor":       "say \"Yes.\"\nadd \"Yes.\"\nchoice \"Yes.\":\nchoose\n",
	}.ids(t)
	slices.Sort(ids)
	same(t, len(ids) >= 16 && ids[0] != "", true)
	same(t, len(slices.Compact(slices.Clone(ids))), len(ids))
}

func TestIDsFollowEditsBeforeAnyUpdate(t *testing.T) {
	files := folder{"main.rep": node("A: The ferry leaves at dawn.", "B: I will be there.", "A: Bring a warm coat.")}
	before := files.ids(t)
	files.update(t)
	files["main.rep"] = node("A: Something quite new.", "A: The ferry leaves at first light.", "B: I will be there.")
	files["other.dialogue.md"] = "A: Bring a warm coat.\n"
	after := files.ids(t)
	same(t, slices.Equal(after[1:], before), true)
	same(t, slices.Contains(before, after[0]), false)
}

func TestAStoryPotWithNoNotesKeepsIDs(t *testing.T) {
	files := folder{
		"main.rep":         node("A: Who goes there, at this hour?", "-> A friend"),
		"locale/story.pot": entries("one", "Who goes there?", "", "gone", "Halt!", "", "two", "A friend", ""),
	}
	same(t, strings.Join(files.ids(t), " "), "one two")
}

func TestARemovedIDIsGivenToNoOtherText(t *testing.T) {
	files := folder{"main.rep": node("A: The ferry leaves at dawn.", "B: Hm.")}
	id := files.ids(t)[0]
	files.update(t)
	for _, script := range []string{node("A: The ferry leaves at dusk.", "B: Hm."), node("B: Hm.")} {
		files["main.rep"] = script
		files.update(t)
	}
	files["main.rep"] = node("A: The ferry leaves at dawn.", "B: Hm.") // the text that the id was derived from
	same(t, files.ids(t)[0] == id, false)
	files["main.rep"] = node("B: Hm.", "A: The ferry leaves at dusk.") // the text that it last had
	same(t, files.ids(t)[1], id)
}

func TestABrokenScriptKeepsItsIDs(t *testing.T) {
	files := folder{"a.rep": node("A: Yes."), "b.rep": node("B: No.")}
	id := files.ids(t)[0]
	files.update(t)
	files["a.rep"], files["b.rep"] = node("A: Yes.", "=> nowhere"), node("A: Yes.", "B: No.")
	same(t, slices.Contains(files.ids(t), id), false)
}

func TestPins(t *testing.T) {
	files := folder{"replique.toml": french, "main.rep": node("A: Hello.", "A: Goodbye. #id:bye")}
	files["locale/fr.po"] = entries(files.ids(t)[0], "Hello.", "Bonjour.", "bye", "Goodbye.", "Adieu.")
	files.update(t)
	files["main.rep"] = node("A: Hello. #id:hello", "A: Goodbye.")
	for range 2 { // before an update, and after
		same(t, strings.Join(files.ids(t), " "), "hello bye")
		same(t, files.texts(t, "fr"), "Bonjour.|Adieu.")
		same(t, codes(translation.Check(bridge.Program(files.load(t)))), "")
		files.update(t)
	}
	files["main.rep"] = node("A: Hello.", "A: Goodbye. #id:hello")
	same(t, files.ids(t)[0] == "hello", false)
}

func TestAPinnedMarkdownChoiceIsTranslatedOnce(t *testing.T) {
	files := folder{"replique.toml": french, "main.dialogue.md": "- Pay `\"Gold\"` #id=pay\n- Leave #id=speaker\n"}
	files["locale/fr.po"] = entries("pay", "Pay [$_1]", "Payer [$_1]", "speaker", "Leave", "Partir")
	files.update(t)
	same(t, files.texts(t, "fr"), "Payer [$_1]|Payer [$_1]|Partir|Partir")
	same(t, strings.Count(files["locale/story.pot"], "msgctxt"), 2)
}
