package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// rewindAll lists the stops that rewinding reaches.
func (s *session) rewindAll() string {
	s.t.Helper()
	var stops []string
	for s.CanRewind() {
		s.must(s.Rewind())
		stops = append(stops, s.stop())
	}
	s.expect(errorCode(s.Rewind()), "cannot-rewind")
	return strings.Join(stops, " ")
}

func TestRewindCrossesOnlyRepeatableCommands(t *testing.T) {
	project := scripts(t, "A: one\n>> give()\nA: two\n>> show()\nA: three\n>> give()\nA: four")
	s := newSession(t, project, runner.Host{Repeatable: func(name string) bool { return name == "show" }})
	s.replay("", "three")
	s.expect(s.rewindAll(), "two")
	s.expect(s.play("", ">give"), "two >show[] three >give[]")
	s.expect(s.rewindAll(), "")
}

func TestRewindTakesBackAChoice(t *testing.T) {
	s := newSession(t, scripts(t, "[let $gold = 9]\n-> pay [once]\n\t[let $gold -= 5]\n-> go\nA: [$gold] left"), runner.Host{})
	s.expect(s.replay("1", "4"), "[pay|go] 4 left")
	var heard string
	s.story.Observe(func(c runner.Change) { heard += fmt.Sprint(c.Name, " ", c.Old, ">", c.New) })
	s.expect(s.rewindAll()+" "+heard, "[pay|go] gold 4>9")
	s.expect(s.play("2", ""), "[pay|go] 9 left")
}

func TestRewindLeavesWhatOthersDid(t *testing.T) {
	s := newSession(t, scripts(t, "A: one\n[let $gold -= 1]\nA: two\n<=> bark\nA: three [visits(bark)]\n:= bark\nB: hey\n"+
		":= cheer\n[let $fame += 1]\n=> bark\n== replique.toml\n[variables]\ngold = 5\nfame = 0"), runner.Host{})
	s.replay("", "three")
	bark := s.story.NewRunner("main.rep", &runner.Options{Transient: true})
	s.must(bark.Start("cheer"))
	s.must(s.story.SetVariable("gold", dialogue.Int(20)))

	s.expect(s.rewindAll(), "hey two") // any further would undo the game's write
	s.expect(fmt.Sprint(s.story.Variable("gold"), s.story.Variable("fame"), bark.State()), "20 1 line")
	s.expect(s.play("", ""), "two hey three 2")
}

func TestRewindKeepsItsLimit(t *testing.T) {
	s := newSession(t, scripts(t, "A: [visits()]\n=> start"), runner.Host{})
	s.Runner = s.story.NewRunner("main.rep", &runner.Options{Rewind: 3})
	s.replay("", "8")
	s.expect(s.rewindAll(), "7 6 5")
	s.play("", "7")
	s.expect(s.rewindAll(), "6 5")
	s.play("", "7")
	s.load(s.save())
	s.expect(s.rewindAll(), "")

	s.Runner = s.story.NewRunner("main.rep", nil)
	s.replay("", "9")
	s.expect(s.rewindAll(), "")
}

func rewinding(t testing.TB, stops int) *runner.Runner {
	project := scripts(t, "[let $n = 1]\n"+strings.Repeat("A: a plain line\n", 20)+"=> start")
	r := runner.NewStory(project, nil).NewRunner("main.rep", &runner.Options{Rewind: stops})
	if err := r.Start(""); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRecordingForRewindAllocatesNothing(t *testing.T) {
	r := rewinding(t, 100)
	lap := func() {
		for range 100 {
			_ = r.Advance() // the script is a loop of plain lines
			r.Line()
		}
	}
	if allocations := testing.AllocsPerRun(10, lap); allocations > 0 || !r.CanRewind() {
		t.Errorf("100 lines take %v allocations", allocations)
	}
}

func BenchmarkRecordingForRewind(b *testing.B) {
	for _, stops := range []int{0, 100} {
		b.Run(fmt.Sprint(stops), func(b *testing.B) {
			b.ReportAllocs()
			r := rewinding(b, stops)
			for b.Loop() {
				_ = r.Advance()
				r.Line()
			}
		})
	}
}
