package runner_test

import (
	"cmp"
	"errors"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// The packages behind runner have an error type of their own, which no game may meet.
func TestEveryErrorIsOfThePublicType(t *testing.T) {
	story := runner.NewStory(projectOf(t, "main.rep", ":= start\nA: Hi.\nA: [$none]\n---\n"), nil)
	r, twin, closed := story.NewRunner("main.rep", nil), story.NewRunner("main.rep", nil), story.NewRunner("", nil)
	closed.Close()
	second := func(_ any, err error) error { return err }
	tooLarge := dialogue.String(string(make([]byte, 2<<20)))
	for _, c := range []struct {
		err  error
		want dialogue.Code
	}{
		{closed.Start(""), dialogue.CodeRunnerClosed},
		{r.Start("nowhere"), dialogue.CodeUnknownNode},
		{r.Select(0), dialogue.CodeNotRunning},
		{cmp.Or(r.Start(""), r.Advance()), dialogue.CodeUnknownVariable},
		{r.Rewind(), dialogue.CodeCannotRewind},
		{r.SetVariable("x", tooLarge), "value-too-large"},
		{story.SetVariable("x", dialogue.Int(1)), dialogue.CodeUnknownVariable},
		{story.SetLanguage("fr"), dialogue.CodeUnknownLanguage},
		{second(story.Save()), dialogue.CodeDuplicateRunnerKey},
		{second(story.Load(nil)), dialogue.CodeInvalidSave},
		{second(twin.NewRound().Render("none", nil)), "phrase-unknown-key"},
	} {
		if failure, ok := errors.AsType[*dialogue.Error](c.err); !ok || failure.Code != c.want {
			t.Errorf("got %T %[1]v, want %s", c.err, c.want)
		}
	}
}

// States are numbered twice, here and in the machine, which names them.
func TestStatesMatchTheMachine(t *testing.T) {
	for state, want := range map[runner.State]string{
		runner.Idle: "idle", runner.Finished: "finished", runner.Stepping: "stepping", runner.AtLine: "line", runner.AtChoices: "choices",
		runner.AtCommand: "command", runner.AtPause: "pause", runner.AtClear: "clear", runner.Ready: "ready",
	} {
		if state.String() != want {
			t.Errorf("%s is %s", want, state)
		}
	}
}
