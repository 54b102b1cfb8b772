package ebreplique_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
)

// slowLocale has no ids until it is told.
type slowLocale struct {
	program.Locale
	ready, waited bool
}

func (l *slowLocale) Ready() bool { return l.ready }

func (l *slowLocale) Mark(pc int32) uint64 {
	l.waited = l.waited || !l.ready
	return l.Locale.Mark(pc)
}

func TestMarkingNeverWaitsForIDsAndLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		talk := ebreplique.New(assets.Load(fstest.MapFS{"a.rep": {Data: []byte(":= start\n" + strings.Repeat("Hello.\n", 2000) + "---\n")}}, "."))
		if err := talk.Wait(); err != nil {
			t.Fatal(err)
		}
		scripts := bridge.Program(talk.Project())
		locale := &slowLocale{Locale: scripts.Locale}
		scripts.Locale = locale
		marks, runner := talk.ReadMarks(), talk.Attach(nil, "a.rep", nil)
		runner.Start("")
		var shown []dialogue.Speech
		for range 3 {
			talk.Update()
			for line := range talk.Lines() {
				shown = append(shown, line.Speech)
				talk.Advance(line.Token)
			}
		}
		if marks.Len() != 0 || locale.waited {
			t.Fatal("a frame waited for ids")
		}
		if locale.Locale.Ready() {
			t.Error("the ids of a large project were worked out on the caller")
		}
		synctest.Wait()
		locale.ready = locale.Locale.Ready()
		if marks.Len() != 2 || !marks.Has(shown[0]) || marks.Has(shown[2]) || locale.waited {
			t.Errorf("%d marks once the ids are there", marks.Len())
		}
	})
}
