package runner_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/testing/randstory"
	"github.com/ebreplique/replique/internal/tools/translation"
	"github.com/ebreplique/replique/runner"
)

// withGuillemets translates every text of a story as itself, between « and ».
func withGuillemets(t *testing.T, files fstest.MapFS) *dialogue.Project {
	load := func() *dialogue.Project {
		project, err := assets.Load(files, ".").Wait()
		if err != nil {
			t.Fatal(err)
		}
		return project
	}
	var po strings.Builder
	for _, line := range locale.Lines(bridge.Program(load())) {
		fmt.Fprintf(&po, "msgctxt %q\nmsgid %q\nmsgstr %q\n", line.ID, line.Source, "«"+line.Source+"»")
	}
	files["locale/fr.po"] = &fstest.MapFile{Data: []byte(po.String())}
	return load()
}

func TestChangingLanguageAtEveryStopChangesOnlyTheWords(t *testing.T) {
	unmarked := strings.NewReplacer("«", "", "»", "")
	for seed := range uint64(90) {
		written := randstory.New(seed, randstory.Options{Syntax: randstory.Syntaxes[int(seed)%len(randstory.Syntaxes)]})
		project := withGuillemets(t, written.Files())
		steady, restless := runner.NewStory(project, nil), runner.NewStory(project, nil)
		a, b := steady.NewRunner(written.Main(), &runner.Options{Seed: &seed}), restless.NewRunner(written.Main(), &runner.Options{Seed: &seed})
		move := func(r *runner.Runner) error { return r.Start("") }
		for stop := 0; stop == 0 || a.Running(); stop++ {
			if errA, errB := move(a), move(b); errA != nil || errB != nil {
				t.Fatalf("seed %d: %v, %v", seed, errA, errB)
			}
			for _, language := range []string{"", []string{"fr", "en"}[stop%2]} {
				if language != "" && restless.SetLanguage(language) != nil {
					t.Fatalf("seed %d: %s is refused", seed, language)
				}
				speaks := a.State() == runner.AtLine || a.State() == runner.AtChoices
				if got := stopOf(b); unmarked.Replace(got) != stopOf(a) || strings.Contains(got, "«") != (speaks && restless.Language() == "fr") {
					t.Fatalf("seed %d, in %s: got %q for %q", seed, restless.Language(), got, stopOf(a))
				}
			}
			move = func(r *runner.Runner) error { return r.Answer(dialogue.Int(1)) }
			for _, choice := range a.Choices().Choices {
				if choice.Available {
					move = func(r *runner.Runner) error { return r.Select(choice.Index) }
				}
			}
		}
	}
}

func FuzzTranslation(f *testing.F) {
	for _, text := range []string{"<b>[$_1]</b> [plural($n, {one: a, other: $_2})]", "[{a: $n + 1}.a] [visits()] [phrase(x)]", "\\[ [$_0] [1 / 0] <a/>"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		project := inRussian(t, "a.rep", "[let $n = 2]\n[upper(a)]: [$n] [$n + 1]\n-> [$n]\nDone [random(1, 99)].", text, text, "A="+text)
		translation.Check(bridge.Program(project))
		ends := map[string]bool{}
		for _, language := range []string{"en", "ru"} {
			story := runner.NewStory(project, &runner.StoryOptions{Logger: slog.New(slog.DiscardHandler)})
			if err := story.SetLanguage(language); err != nil {
				t.Fatal(err)
			}
			transcript := transcriptOf(story.NewRunner("a.rep", &runner.Options{Seed: new(uint64(1))}), 0)
			ends[transcript[strings.LastIndex(transcript, "|")+1:]] = true
		}
		if len(ends) != 1 && !strings.Contains(text, "=") { // inRussian takes that for a speaker's name
			t.Errorf("the story ends in %v", ends)
		}
	})
}
