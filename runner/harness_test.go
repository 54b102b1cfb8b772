package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/runner"
)

// projectOf loads files given as a path, its text, the next path and so on.
func projectOf(t testing.TB, pathsAndTexts ...string) *dialogue.Project {
	t.Helper()
	return playtest.Load(t, playtest.Folder(pathsAndTexts...))
}

// runnerOf returns a seeded runner of a script that is the body of one node, or starts with that.
func runnerOf(t testing.TB, body string, options *runner.StoryOptions) *runner.Runner {
	t.Helper()
	project := projectOf(t, "main.rep", ":= start\n"+body+"\n---\n")
	return runner.NewStory(project, options).NewRunner("main.rep", &runner.Options{Seed: new(uint64(1))})
}

// transcriptOf plays from the start until the picks run out, and returns the stops with | between.
func transcriptOf(r *runner.Runner, picks ...int) string {
	return playtest.Transcript(r, playtest.Path{Picks: picks, Spell: stopOf})
}

func stopOf(r *runner.Runner) string {
	switch r.State() {
	case runner.AtLine:
		if line := r.Line(); line.Speaker != "" {
			return line.Speaker + ": " + line.Text
		}
		return r.Line().Text
	case runner.AtCommand:
		return fmt.Sprint(r.Command().Name, r.Command().Args)
	case runner.AtChoices:
		var texts []string
		for _, choice := range r.Choices().Choices {
			switch {
			case choice.Hidden:
				choice.Text = "(" + choice.Text + ")"
			case !choice.Available:
				choice.Text = "-" + choice.Text
			}
			texts = append(texts, choice.Text)
		}
		return "? " + strings.Join(texts, ", ")
	}
	return r.State().String()
}
