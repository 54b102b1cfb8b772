package explore

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

// fickleGame answers at random, and knows nothing of the explorer. It changes at each
// command and between talks, and its door may open whenever a line shows.
type fickleGame struct {
	*rand.Rand
	answers map[string]dialogue.Value
}

func (g *fickleGame) draw(name string) dialogue.Value {
	switch name {
	case "open", "door_open", "battle":
		return dialogue.Bool(g.IntN(2) == 0)
	case "health":
		return dialogue.Float(float64(g.IntN(9)-2) / 4)
	case "mood":
		return dialogue.String([]string{"glad", "sad", ""}[g.IntN(3)])
	case "decide":
		return dialogue.String([]string{"unasked", "done"}[g.IntN(2)])
	}
	return dialogue.Int(int64(g.IntN(9) - 2))
}

func (g *fickleGame) function(name string) runner.Function {
	if !slices.Contains([]string{"open", "door_open", "health", "mood", "gold", "party"}, name) {
		return nil
	}
	return func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) {
		if !g.answers[name].IsSet() {
			g.answers[name] = g.draw(name)
		}
		return g.answers[name], nil
	}
}

// play plays five talks, and tells of each line that is shown.
func (g *fickleGame) play(project *dialogue.Project, shown func(line int)) error {
	g.answers = map[string]dialogue.Value{}
	story := runner.NewStory(project, &runner.StoryOptions{Host: runner.Host{Function: g.function}})
	r := story.NewRunner("main.rep", &runner.Options{Seed: new(g.Uint64())})
	if err := r.Start(""); err != nil {
		return err
	}
	return play.Player{
		Talks: DefaultTalks,
		Show: func(event play.Event) error {
			delete(g.answers, "door_open")
			if event.Kind == play.Command || event.Kind == play.Finished {
				clear(g.answers)
			}
			_, _, line := r.Line().Position()
			shown(line)
			return nil
		},
		Choose: func(play.Event) (int, bool) {
			available := slices.DeleteFunc(r.Choices().Choices, func(c dialogue.Choice) bool { return !c.Available })
			picked := available[g.IntN(len(available))]
			_, _, line := picked.Position()
			shown(line)
			return picked.Index, true
		},
		Answer: func(_ *runner.Runner, command dialogue.Command) (dialogue.Value, error) {
			return g.draw(command.Name), nil
		},
	}.Play(r)
}

func TestNoRandomPlayMeetsWhatACompleteSearchMissed(t *testing.T) {
	const wait = "[let $a = 0]\n[while not door_open()]\n    Shut.\n    [let $a = 1]"
	complete, met := 0, 0
	for seed := range uint64(*stories) {
		files, story := generate(seed+1_000_000, true, wait)
		project, options := playtest.Load(t, files), Options{File: "main.rep", MaxStates: 3000}
		result, _ := Run(project, options)
		for _, fault := range result.Faults {
			mustReplay(t, project, options, fault)
			if fault.Code == "never-ends" {
				t.Fatalf("seed %d: %s, in\n%s", seed, fault, story)
			}
		}
		if !result.Complete() {
			continue
		}
		complete++
		game := fickleGame{Rand: rand.New(rand.NewPCG(seed, 1))}
		for range 40 {
			err := game.play(project, func(line int) {
				if slices.Contains(result.Unreached, Place{"main.rep", line}) {
					t.Fatalf("seed %d: line %d is shown, and was called unreached, in\n%s", seed, line, story)
				}
			})
			if failure, failed := errors.AsType[*dialogue.Error](err); failed {
				met++
				if !slices.ContainsFunc(result.Faults, func(f Fault) bool { return f.Code == failure.Code && f.Line == failure.Line }) {
					t.Fatalf("seed %d: a play met %v, and the search listed only %v, in\n%s", seed, err, result.Faults, story)
				}
			}
		}
	}
	t.Logf("%d searches were complete, and their plays met %d faults", complete, met)
	if complete < *stories/3 || met < complete {
		t.Error("that is too few to tell")
	}
}
