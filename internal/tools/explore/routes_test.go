package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

// unfold returns the start, the choices and the outcomes of a route.
func unfold(routes Routes, route Route) (start string, talks int, choose, outcomes []int) {
	talks = 1
	for at := route.Last; at >= 0; at = routes.Steps[at].Before {
		switch step := routes.Steps[at]; step.Kind {
		case Starts:
			start = step.File
		case Restarts:
			talks++
		case Picks:
			choose = append(choose, step.Number)
		case Assumes:
			outcomes = append(outcomes, step.Number)
		}
	}
	slices.Reverse(choose)
	slices.Reverse(outcomes)
	return start, talks, choose, outcomes
}

// mustLeadTo checks that an ordinary play of a route stops on a line, or offers
// a choice. It returns the number of choices picked on the way.
func mustLeadTo(t *testing.T, project *dialogue.Project, routes Routes, place Place) int {
	t.Helper()
	route, found := routes.To[place]
	if !found {
		t.Fatalf("%s has no route", place)
	}
	start, talks, choose, outcomes := unfold(routes, route)
	arrived, stops := errors.New("arrived"), 0
	var r *runner.Runner
	countStops := func(playing *runner.Runner, event play.Event) error {
		r = playing
		if event.Kind == play.Line || event.Kind == play.Choices {
			stops++
		}
		if stops == route.Stops {
			return arrived
		}
		return nil
	}
	err := playOutcomes(project, Options{File: start}, outcomes, play.Player{Choose: play.Answers(choose, nil), Talks: talks}, countStops)
	if !errors.Is(err, arrived) {
		t.Fatalf("choices %v and outcomes %v end before %s: %v", choose, outcomes, place, err)
	}
	isHere := func(speech dialogue.Speech) bool {
		file, _, line := speech.Position()
		return Place{file, line} == place
	}
	offered := slices.ContainsFunc(r.Choices().Choices, func(c dialogue.Choice) bool { return c.Available && isHere(c.Speech) })
	if !offered && !isHere(r.Line().Speech) {
		t.Fatalf("choices %v and outcomes %v do not lead to %s in %d stops", choose, outcomes, place, route.Stops)
	}
	return len(choose)
}

func TestARouteBeginsAtTheFirstStartThatLeadsThere(t *testing.T) {
	files := oneFile(":= start\n-> Stay\n-> Go\n    => b.rep#two\n---\n")
	files["b.rep"] = &fstest.MapFile{Data: []byte(":= start\nOne.\n=> two\n---\n:= two\nTwo.\n---\n")}
	_, routes, _ := RunWithRoutes(playtest.Load(t, files), Options{Starts: []string{"main.rep", "b.rep"}})
	for line, want := range map[int]string{2: "b.rep [] []", 6: "main.rep [2] []"} {
		start, _, choose, outcomes := unfold(routes, routes.To[Place{"b.rep", line}])
		if got := fmt.Sprintf("%s %v %v", start, choose, outcomes); got != want {
			t.Errorf("line %d: got %s, want %s", line, got, want)
		}
	}
}

func TestRoutesInAStoryTooLongToFinish(t *testing.T) {
	files, story := writeLongStory(1)
	project := playtest.Load(t, files)
	result, routes, _ := RunWithRoutes(project, Options{File: "main.rep", MaxStates: 30_000})
	routed := 0
	for i, text := range story.lines {
		place := Place{"main.rep", i + 1}
		if _, found := routes.To[place]; !found || !strings.Contains(text, "old tower") {
			continue
		}
		routed++
		if routed%40 == 0 {
			mustLeadTo(t, project, routes, place)
		}
	}
	if lines := story.words / 12; result.Complete() || routed < lines*95/100 || len(routes.Steps) > 3*len(routes.To) {
		t.Errorf("%d of %d lines have routes; %d routes take %d steps", routed, lines, len(routes.To), len(routes.Steps))
	}
}
