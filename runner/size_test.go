package runner_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/ebreplique/replique/runner"
)

// largeStory has a node that loops, and others that each have a variable, a count of visits and a once.
func largeStory(t *testing.T, nodes int) *runner.Story {
	var script strings.Builder
	script.WriteString(":= loop\n[let $laps = visits()]\nA: Again.\n=> loop\n---\n:= start\n")
	for i := range nodes {
		fmt.Fprintf(&script, "=> n%d\n---\n:= n%[1]d\n[once]\n    [let $v%[1]d = %[1]d]\n", i)
	}
	return runner.NewStory(projectOf(t, "main.rep", script.String()+"=> loop\n---\n"), nil)
}

// expectSameMemory fails if a job allocates more in a large story than in one of a tenth its size.
func expectSameMemory(t *testing.T, prepare func(*runner.Story) (job func() error)) {
	t.Helper()
	allocated := func(nodes int) uint64 {
		job := prepare(largeStory(t, nodes))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range 500 {
			if err := job(); err != nil {
				t.Fatal(err)
			}
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(1000), allocated(10_000); large > small+small/10 {
		t.Errorf("%d bytes with 1,000 nodes, and %d with 10,000", small, large)
	}
}

func TestARunnerDoesNotGrowWithTheStory(t *testing.T) {
	expectSameMemory(t, func(story *runner.Story) func() error {
		return func() error { return story.NewRunner("main.rep", nil).Start("loop") }
	})
}

func TestRecordingAStopDoesNotCopyTheState(t *testing.T) {
	expectSameMemory(t, func(story *runner.Story) func() error {
		r := story.NewRunner("main.rep", &runner.Options{Rewind: 500})
		if err := r.Start("start"); err != nil {
			t.Fatal(err)
		}
		return r.Advance
	})
}
