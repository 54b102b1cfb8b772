package storytest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/natefinch/atomic"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/tools/play"
)

// maxUpdates is nearly half an hour of a game's frames.
const maxUpdates = 100_000

// Playthrough is one way through a dialogue. The zero value plays to the first group.
type Playthrough struct {
	// Node is where play starts. The default is the script's usual entry.
	Node string
	// Choose answers the groups in order, counting from 1 over the whole group.
	Choose []int
	// Update is called before each update of the plugin, so that the game can
	// finish an awaited command. Without it, every wait ends at once.
	Update func()
}

// Play plays a runner's dialogue through the plugin, commands included, and
// returns its transcript. Play ends with the dialogue, or at the first group
// that has no answer. An error message, or an answer left over, fails the test.
//
// For the same transcript on every run, attach the runner with a seed.
func Play(t testing.TB, talk *ebreplique.Plugin, r *ebreplique.Runner, path Playthrough) string {
	t.Helper()
	load(t, talk)
	p := playback{TB: t, talk: talk, Playthrough: path}
	r.Start(path.Node)
	for updates := 0; !p.over; updates++ {
		if updates == maxUpdates {
			t.Fatalf("the dialogue has not ended after %d updates; look for a loop, or a command that is awaited for ever", maxUpdates)
		}
		if path.Update != nil {
			path.Update()
		}
		talk.Update()
		for message := range talk.Messages() {
			if message.Runner == r {
				p.take(message)
			}
		}
	}
	if len(p.Choose) > 0 {
		t.Errorf("the dialogue ended with the answers %v left over", p.Choose)
	}
	return p.transcript.String()
}

type playback struct {
	testing.TB
	Playthrough
	talk       *ebreplique.Plugin
	transcript strings.Builder
	over       bool
}

func (p *playback) take(m ebreplique.Message) {
	p.Helper()
	var event play.Event
	switch m.Kind {
	case ebreplique.LineMessage:
		event = play.LineEvent(m.Line)
	case ebreplique.ChoicesMessage:
		event = play.GroupEvent(m.Group)
	case ebreplique.CommandMessage:
		event = play.CommandEvent(m.Command)
	case ebreplique.PauseMessage:
		event = play.Event{Kind: play.Pause, Seconds: m.Pause.Seconds}
	case ebreplique.ClearMessage:
		event = play.Event{Kind: play.Clear, What: m.Stage.String()}
	case ebreplique.FinishedMessage:
		event, p.over = play.Event{Kind: play.Finished}, true
	case ebreplique.ErrorMessage:
		p.Error(m.Err)
		// After a refused request the runner waits for ever.
		event, p.over = play.ErrorEvent(m.Err), m.Err.Code == dialogue.CodeStillRunning || strings.HasPrefix(string(m.Err.Code), "choice-")
	default:
		return
	}
	fmt.Fprintln(&p.transcript, event)
	switch {
	case m.Kind == ebreplique.ErrorMessage || !m.Token.Valid():
	case m.Kind == ebreplique.CommandMessage && p.Update != nil:
	case m.Kind != ebreplique.ChoicesMessage:
		p.talk.Advance(m.Token)
	case len(p.Choose) == 0:
		p.over = true
	default:
		fmt.Fprintln(&p.transcript, ">", p.Choose[0])
		p.talk.Select(m.Token, p.Choose[0]-1)
		p.Choose = p.Choose[1:]
	}
}

// updateVariable names the environment variable that makes [Golden] write.
const updateVariable = "STORYTEST_UPDATE"

// Golden fails the test unless the file at path holds the transcript. With
// STORYTEST_UPDATE=1 in the environment it writes the file instead.
func Golden(t testing.TB, path, transcript string) {
	t.Helper()
	if os.Getenv(updateVariable) == "1" {
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = atomic.WriteFile(path, strings.NewReader(transcript))
		}
		if err != nil {
			t.Fatal(err)
		}
		return
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; run with %s=1 to write it", err, updateVariable)
	}
	file, problems := source.Decode(path, data)
	if len(problems) > 0 {
		t.Fatal(problems[0])
	}
	want, got := linesOf(file.Text), linesOf(transcript)
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			t.Errorf("%s:%d: the transcript differs\n  kept: %s\n   now: %s\nrun with %s=1 to accept it", path, i+1, want[i], got[i], updateVariable)
			return
		}
	}
}

// linesOf leaves out the blanks that editors and version control change, and marks the end.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(text, " \r\n")) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return append(lines, "(nothing more)")
}
