package runner_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/ebreplique/replique/runner"
)

func TestTheSecondOfTwoEqualLinesResumesAtTheOneThatIsLeft(t *testing.T) {
	s := newSession(t, scripts(t, "A: yes\n>> first()\nA: yes\nB: end"), runner.Host{})
	s.replay("", ">first")
	s.must(s.Advance())
	reports, err := s.story.Reload(scripts(t, "A: yes\nB: end"))
	s.must(err)
	s.expect(fmt.Sprint(len(reports), " ", s.play("", "")), "0 yes end")
}

// TestEdits plays each case of testdata/edits.txt, through a save and through a reload.
func TestEdits(t *testing.T) {
	data, err := os.ReadFile("testdata/edits.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n#### ")[1:] {
		name, text, _ := strings.Cut(text, "\n")
		before, text, _ := strings.Cut(text, "\n~~ ")
		until, text, _ := strings.Cut(text, "\n")
		after, want, _ := strings.Cut(text, "\n~~ ")
		answers, until, _ := strings.Cut(until, ";")
		laterAnswers, want, _ := strings.Cut(strings.TrimSpace(want), ";")
		for _, how := range []string{"load", "load twice", "reload"} {
			t.Run(name+"/"+how, func(t *testing.T) {
				s := newSession(t, scripts(t, before), runner.Host{})
				if played := s.replay(answers, strings.TrimSpace(until)); s.Running() != (until != "") {
					t.Fatalf("play never reached the stop: %s", played)
				}
				var report runner.Resumption
				var adjustments []runner.Adjustment
				if data := s.save(); how == "reload" {
					_, err := s.story.Reload(scripts(t, after))
					s.must(err)
					report, _ = s.Resumption()
					adjustments = s.story.Adjustments()
					if s.State() == runner.AtCommand {
						s.must(s.Advance())
					}
				} else {
					s = newSession(t, scripts(t, after), runner.Host{})
					report = s.load(data)
					adjustments = s.story.Adjustments()
					if how == "load twice" {
						s.expect(s.load(s.save()).Resumed.String()+fmt.Sprint(s.story.Adjustments()), "exact[]")
					}
				}
				got := report.Resumed.String()
				for _, skipped := range report.Skipped {
					got += " skips " + skipped.Name
				}
				for _, name := range report.Assigned {
					got += " assigns " + name
				}
				for _, adjustment := range adjustments {
					got += ", " + strings.TrimPrefix(adjustment.String(), "the once at ")
				}
				if report.Err != nil {
					got += " " + errorCode(report.Err)
				}
				if until == "" {
					s.must(s.Start(""))
				}
				s.expect(strings.TrimSpace(fmt.Sprint(got, ": ", s.play(laterAnswers, ""))), strings.TrimSpace(want))
			})
		}
	}
}
