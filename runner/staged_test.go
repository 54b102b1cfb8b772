package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/runner"
)

func (s *session) staged() string {
	var texts []string
	for _, line := range s.Staged() {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "+")
}

func TestTheStageHoldsALineAndWhatIsAppended(t *testing.T) {
	s := newSession(t, scripts(t, "== main.rumor\nsay \"a\"\nsay \"b {1}\"\nadd \"c {2}\"\npause\nclear\nadd \"d\"\npause"), runner.Host{})
	var stages []string
	for s.must(s.Start("")); s.Running(); s.must(s.Advance()) {
		stages = append(stages, s.staged())
	}
	s.expect(strings.Join(append(stages, s.staged()), "|"), "||b 1|b 1+c 2|||d|")
}

func TestTheStageIsBounded(t *testing.T) {
	s := newSession(t, scripts(t, "== main.rumor\nlabel again:\n  add \"more\"\n  jump again"), runner.Host{})
	s.must(s.Start(""))
	for range 3 * save.MaxStaged {
		s.must(s.Advance())
		if len(s.Staged()) == 0 || len(s.Staged()) > save.MaxStaged {
			t.Fatalf("%d lines are on the stage", len(s.Staged()))
		}
		s.load(s.save())
	}
}

func TestTheQuestionOutlastsAnEdit(t *testing.T) {
	const choices = "\n-> a\n-> b"
	for _, c := range []struct{ before, after, want string }{
		{"[let $n = 1]\nA: Is it [$n]?\n[let $n = 2]" + choices, "[let $n = 1]\nA: Was it [$n], or [$n + 0]?\n[let $n = 2]" + choices, "Was it 1, or 2?"},
		{"A: Well?\n=> hub\n:= hub" + choices, "A: Well then?\n=> hub\n:= hub" + choices, "Well then?"},
		{"A: Well?" + choices, "B: Hm.\nB: Which?" + choices, "Which?"},
		{"A: Well?" + choices, choices, ""},
		{"A: Well?" + choices, "A: Well [$missing]?" + choices, ""},
		{
			"== main.rumor\nsay \"Well?\"\nchoice \"a\":\n  pause\nchoice \"b\":\n  pause\nchoose",
			"== main.rumor\nsay \"Well {n = 1}?\"\nchoice \"a\":\n  pause\nchoice \"b\":\n  pause\nchoose", "",
		},
	} {
		s := newSession(t, scripts(t, c.before), runner.Host{})
		s.replay("", "[")
		loaded := newSession(t, scripts(t, c.after), runner.Host{})
		loaded.load(s.save())
		_, err := s.story.Reload(scripts(t, c.after))
		s.must(err)
		for _, s := range []*session{s, loaded} {
			report, _ := s.Resumption()
			s.expect(fmt.Sprint(report.Resumed, " ", s.staged(), s.stop()), "exact "+c.want+"[a|b]")
		}
	}
}

func TestKeepingTheStageAllocatesNothing(t *testing.T) {
	r := runnerOf(t, "[while true]\n    A: Plain.\n    A: Visit [visits()].", nil)
	if err := r.Start(""); err != nil {
		t.Fatal(err)
	}
	if allocations := testing.AllocsPerRun(100, func() { _ = r.Advance() }); allocations > 0 {
		t.Errorf("a line makes %v allocations", allocations)
	}
}
