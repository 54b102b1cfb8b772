package runner_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/runner"
)

// inRussian loads a script whose lines, in written order, have these translations. One of the form "A=B" names a speaker.
func inRussian(t testing.TB, file, script string, texts ...string) *dialogue.Project {
	t.Helper()
	const schema = "[languages]\ntranslations = ['ru']"
	if strings.HasSuffix(file, ".rep") {
		script = ":= start\n" + script + "\n---\n"
	}
	lines := locale.Lines(bridge.Program(projectOf(t, file, script)))
	var po strings.Builder
	for _, text := range texts {
		id, source := "speaker", ""
		if name, translated, isName := strings.Cut(text, "="); isName {
			source, text = name, translated
		} else {
			id, source, lines = lines[0].ID, lines[0].Source, lines[1:]
		}
		fmt.Fprintf(&po, "msgctxt %q\nmsgid %q\nmsgstr %q\n", id, source, text)
	}
	return projectOf(t, file, script, "replique.toml", schema, "locale/ru.po", po.String())
}

// counting is a story whose `next()` counts its calls, and whose log is kept.
type counting struct {
	*runner.Story
	*testing.T
	r     *runner.Runner
	calls int64
	log   strings.Builder
}

func counted(t *testing.T, project *dialogue.Project, language string) *counting {
	c := &counting{T: t}
	functions := map[string]runner.Function{
		"next": func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) {
			c.calls++
			return dialogue.Int(c.calls), nil
		},
		"quit": func(r *runner.Runner, _ []dialogue.Value) (dialogue.Value, error) {
			r.Stop()
			return dialogue.Int(0), nil
		},
	}
	c.Story = runner.NewStory(project, &runner.StoryOptions{
		Logger: slog.New(slog.NewTextHandler(&c.log, nil)), Host: runner.Host{Function: func(name string) runner.Function { return functions[name] }},
	})
	c.r = c.NewRunner(project.Files()[0], &runner.Options{Seed: new(uint64(1)), Rewind: 8})
	c.do(c.SetLanguage(language))
	return c
}

func (c *counting) do(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *counting) shows(want string) {
	c.Helper()
	if stopOf(c.r) != want {
		c.Errorf("got %q, want %q", stopOf(c.r), want)
	}
}

const coins = `{one: "монета", few: "монеты", many: "монет", other: "?"}`

func TestTranslatedTexts(t *testing.T) {
	for _, c := range []struct {
		file, script string
		texts        []string
		want         string
	}{
		{"a.rep", "[next()] [next()]\n[next()]", []string{"<b>[next()]</b>, [next() * 10], [next()]: #a // \\[", "три"}, "1, 10, 2: #a // [|три"},
		{"a.rep", "[let $n = 5]\n[plural($n, {many: m, other: o})]\n[plural($n, {many: m, other: o})]", []string{"[plural($n, {many: m, other: o})]"}, "m|o"},
		{"a.rep", "[next() + 21] coins", []string{"[next() + 21] [plural(next() + 21, " + coins + ")]"}, "22 монеты"},
		{"a.rep", "[let $sex = f]\nDone.", []string{`[select($sex, {f: "Готова", other: "Готов"})].`}, "Готова."},
		{"a.rep", "One.\n-> A [next()]\n-> B [$no] [if false]\n-> C", []string{"[$no]", "[$_1] А", "Б", "[1 / 0]"}, "One.|? 1 А, (), C"},
		{"a.rep", "One.\nTwo.", []string{"[quit()]"}, ""},
		{"a.rumor", "$ n = 3\n$ a = \"A\"\nsay a \"{n} of {n * 2}\"\nchoice \"Take {n}\":\n$ n = 5\nchoose",
			[]string{"из [$_2]: [$_1]", "[$_1] [plural($_1, " + coins + ")]"}, "A: из 6: 3|? 3 монеты"},
	} {
		if got := transcriptOf(counted(t, inRussian(t, c.file, c.script, c.texts...), "ru-RU").r); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.script, got, c.want)
		}
	}
}

func TestASpeechKnowsItsLanguageAndItsSpeakersName(t *testing.T) {
	c := counted(t, inRussian(t, "a.rep", "[let $who = Guard]\nGuard: <i>One</i> #calm #id:a\n[$who]: Two\nCook: Three",
		"Раз <b>два</b>", "[$missing]", "Guard=Страж [$who]"), "ru")
	var got []string
	for c.do(c.r.Start("")); c.r.Running(); c.do(c.r.Advance()) {
		line := c.r.Line()
		bold, _ := line.Markup.Get("b")
		got = append(got, fmt.Sprint(line.Speaker, "/", line.SpeakerName, "/", line.Language(), "/", line.ID() == "a", line.Tags.Len(), line.Markup.Len(), bold.Start))
	}
	if want := "Guard/Страж Guard/ru/true 2 1 7|Guard/Страж Guard/en/false 0 0 0|Cook/Cook/en/false 0 0 0"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
	if !strings.Contains(c.log.String(), "a.rep:4: broken-translation") || !strings.Contains(c.log.String(), "unknown-variable") {
		t.Errorf("the log has %q", &c.log)
	}
}

func TestPlayIsTheSameInEveryLanguage(t *testing.T) {
	project := inRussian(t, "a.rep", "[random(1, 1000000)]\nTwo\n[random(1, 1000000)]", "без числа", "[random(1, 5)] [random(1, 9)]")
	english, russian := transcriptOf(counted(t, project, "en").r), transcriptOf(counted(t, project, "ru").r)
	if strings.Split(english, "|")[2] != strings.Split(russian, "|")[2] || !strings.HasPrefix(russian, "без") {
		t.Errorf("%s, but %s", english, russian)
	}
}

func TestChangingLanguageRunsNothingTwice(t *testing.T) {
	c := counted(t, inRussian(t, "a.rep", "[let $n = 2]\n[$n] coins, call [next()]\n-> Go [next()] [once]\n-> Stay",
		"[$n] [plural($n, "+coins+")], [next()]", "Идти [next()]"), "en")
	c.do(c.r.Start(""))
	c.do(c.r.SetVariable("n", dialogue.Int(5)))
	c.do(c.SetLanguage("ru"))
	c.shows("2 монеты, 1")
	c.do(c.r.Advance())
	c.shows("? Идти 2, Stay")
	c.do(c.SetLanguage("en"))
	c.shows("? Go 2, Stay")
	c.do(c.r.Rewind())
	c.shows("2 coins, call 1")
	if err := c.SetLanguage("rus-x"); playtest.CodeOf(err) != "unknown-language" || c.Language() != "en" || c.calls != 2 {
		t.Errorf("got %v, %s and %d calls", err, c.Language(), c.calls)
	}
}

func TestAStopKeepsWhatItsTranslationInserted(t *testing.T) {
	load := func() *dialogue.Project {
		return inRussian(t, "a.rep", "One\n-> A\n-> B", "Раз [next()]", "А [next()]", "Б [next()]")
	}
	c := counted(t, load(), "ru")
	c.do(c.r.Start(""))
	for _, want := range []string{"Раз 1", "? А 2, Б 3"} {
		c.shows(want)
		saved, err := c.Save()
		c.do(err)
		_, err = c.Load(saved)
		c.do(err)
		_, err = c.Reload(load())
		c.do(err)
		c.shows(want)

		english := counted(t, load(), "en")
		if reports, err := english.Load(saved); err != nil || len(reports) > 0 || strings.ContainsAny(stopOf(english.r), "123") {
			t.Errorf("in English: %v, %v, %s", reports, err, stopOf(english.r))
		}
		if c.r.State() == runner.AtLine {
			c.do(c.r.Advance())
		}
	}
	c.do(c.r.Select(0))
	c.do(c.r.Start(""))
	c.do(c.r.Advance())
	c.do(c.r.Rewind())
	c.shows("Раз 4")
}

func plainInRussian(t testing.TB, language string) *runner.Runner {
	story := runner.NewStory(inRussian(t, "a.rep", "A: One.\n=> start", "Раз.", "A=А"), nil)
	r := story.NewRunner("a.rep", nil)
	if err := story.SetLanguage(language); err != nil || r.Start("") != nil {
		t.Fatal(err)
	}
	return r
}

func TestAPlainTranslatedLineMakesNoGarbage(t *testing.T) {
	r := plainInRussian(t, "ru")
	var marks dialogue.ReadMarks
	if n := testing.AllocsPerRun(100, func() { _ = r.Advance(); marks.Add(r.Line().Speech) }); n > 0 || r.Line().Text != "Раз." {
		t.Errorf("%q takes %v allocations", r.Line().Text, n)
	}
}

func BenchmarkTranslatedLine(b *testing.B) {
	for _, language := range []string{"en", "ru"} {
		b.Run(language, func(b *testing.B) {
			for r := plainInRussian(b, language); b.Loop(); {
				_ = r.Advance()
				r.Line()
			}
		})
	}
}
