package fit

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/ui"
)

func load(t testing.TB, body string, more ...string) (*assets.Handle, *dialogue.Project) {
	files := playtest.Folder(append([]string{"main.rep", ":= start\n" + body + "\n---\n"}, more...)...)
	handle := assets.Load(files, ".")
	project, err := handle.Wait()
	if project == nil {
		t.Fatal(err)
	}
	return handle, project
}

var screen = image.Pt(640, 480)

func TestProblemsAreFoundInEveryLanguage(t *testing.T) {
	long := strings.Repeat("word ", 70) + "end"
	_, project := load(t, "Ana: Short. #id:a\n"+long+"\nAna: Odd. #id:b\n"+strings.Repeat("Long", 40)+": Hi.\n-> "+strings.Repeat(long, 9)+"\n    Ana: 日, 日. #id:c",
		"replique.toml", "[languages]\ntranslations = ['fr']", "locale/fr.po",
		"msgctxt \"a\"\nmsgid \"Short.\"\nmsgstr \""+long+"\"\n\nmsgctxt \"b\"\nmsgid \"Odd.\"\nmsgstr \"[select(f, {f: \\\"elle\\\", other: \\\"ế\\\"})]\"\n")
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{Languages: []string{"en"}}, "3 too-many-pages, 5 overflow, 6 overflow, 7 missing-glyph"},
		{Options{Languages: []string{"fr"}}, "2 too-many-pages, 3 too-many-pages, 4 missing-glyph, 5 overflow, 6 overflow, 7 missing-glyph"},
		{Options{Pages: 3}, "5 overflow, 6 overflow, 7 missing-glyph, 4 missing-glyph, 5 overflow, 6 overflow, 7 missing-glyph"},
		{Options{Place: func(dialogue.Speech) Place { return Elsewhere }}, "7 missing-glyph, 4 missing-glyph, 7 missing-glyph"},
	} {
		c.options.Screen = screen
		problems, err := Check(project, c.options)
		var got []string
		for _, problem := range problems {
			got = append(got, fmt.Sprint(problem.Line, " ", problem.Code))
		}
		if err != nil || strings.Join(got, ", ") != c.want {
			t.Errorf("got %v, %v, want %s", problems, err, c.want)
		}
	}
}

func TestWhatWouldProveNothingIsRefused(t *testing.T) {
	_, project := load(t, "Hello, [$name].", "broken.rep", ":= a\n[if]\n---\n")
	for want, options := range map[string]Options{
		"size of the screen":   {},
		"did you mean `$name`": {Screen: screen, Values: map[string]string{"$nane": "Bo"}},
		"unknown-language":     {Screen: screen, Languages: []string{"de"}},
		"broken.rep:2":         {Screen: screen},
	} {
		var told failures
		Test(&told, project, options)
		if !strings.Contains(string(told), want) {
			t.Errorf("want %q in %q", want, told)
		}
	}
}

type failures string

func (*failures) Helper()             {}
func (f *failures) Error(args ...any) { *f += failures(fmt.Sprintln(args...)) }

// laidOut returns each reading of each line.
func laidOut(t *testing.T, project *dialogue.Project, options Options) (texts []string) {
	options.Screen = screen
	options.Place = func(speech dialogue.Speech) Place {
		texts = append(texts, speech.Text)
		return InBox
	}
	Test(t, project, options)
	return texts
}

func TestStandIns(t *testing.T) {
	for line, want := range map[string]string{
		"[$gold], [$other * 2], [len($name)], [12]": "9999, 9999, 9999, 12 | 3, 9999, 9999, 12",
		"[$name] and [upper($given)]":               "Maximilianus and Given",
		"[$hero.hp] [$hero.title]":                  "9999 Keeper of the Seven Keys | 7 Maximilianus",
		"[price($given)] [Ana.Mana]":                "120 55",
		`[plural($gold, {one: "coin", other: "coins"})] [select($gold, {a: "I", other: $given})]`: "coins Given | coin I",
	} {
		_, project := load(t, line, "other.rep", ":= a\n[$given] [price(1)] [Ana.Mana]\n---\n", "replique.toml", "[variables]\ngold = 3\nhero = {hp = 7, title = 'Keeper of the Seven Keys'}")
		got := laidOut(t, project, Options{Values: map[string]string{"$given": "Given", "price": "120", "Mana": "55"}})
		if strings.Join(got[:len(got)-1], " | ") != want { // the last is of other.rep, which reads every name
			t.Errorf("%s gives %q", line, got)
		}
	}
}

func TestATranslationTakesTheStandInsOfItsSource(t *testing.T) {
	files := []string{"replique.toml", "[languages]\ntranslations = ['fr']", "a.rumor", `say "Hello, { name }."`}
	_, project := load(t, "Hi.", files...)
	id := locale.Lines(bridge.Program(project))[0].ID
	_, project = load(t, "Hi.", append(files, "locale/fr.po", "msgctxt \""+id+"\"\nmsgid \"Hello, [$_1].\"\nmsgstr \"<b>[$_1]</b>, salut.\"\n")...)
	got := laidOut(t, project, Options{Languages: []string{"fr"}, Values: map[string]string{"$name": "Bo"}})
	if !slices.Equal(got, []string{"Bo, salut.", "Hi."}) {
		t.Errorf("laid out %q", got)
	}
}

func TestTheBoxTakesAsManyPagesAsAreProved(t *testing.T) {
	for words := 10; words < 130; words += 3 {
		handle, project := load(t, "Ana: <size=1.3>[$name]</size> "+strings.Repeat("<b>some</b> words ", words/2)+"end")
		talk := ebreplique.New(handle)
		var controls ui.Controls
		bounds := image.Rect(20, 300, 420, 440)
		box := ui.NewBox(talk, &ui.BoxOptions{Bounds: bounds, Settings: &ui.Settings{Instant: true, TextScale: 1.2}, Input: ui.InputFunc(func() ui.Controls { return controls })})
		runner := talk.Attach(nil, "main.rep", nil)
		_ = runner.SetVariable("name", "Maximilianus")
		runner.Start("")
		talk.Update()
		pages := 0
		for ; runner.Running(); pages++ {
			for _, controls.Held = range []ui.Action{0, 0, 0, ui.Confirm} {
				box.Update()
				talk.Update()
			}
		}
		for limit := max(pages-1, 1); limit <= pages; limit++ {
			if problems, _ := Check(project, Options{Screen: screen, Bounds: bounds, TextScale: 1.2, Pages: limit}); (len(problems) == 0) != (limit == pages) {
				t.Fatalf("%d words take %d pages, and a limit of %d gives %v", words, pages, limit, problems)
			}
		}
	}
}

func BenchmarkTenThousandLines(b *testing.B) {
	_, project := load(b, strings.Repeat("Ana: The ferry leaves at dawn, and it costs <b>[$fare]</b> coins.\nBo: Then I had better find somewhere to sleep.\n", 5000))
	for b.Loop() {
		Test(b, project, Options{Screen: screen})
	}
}
