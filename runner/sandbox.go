package runner

import (
	"log/slog"
	"strconv"

	"github.com/ebreplique/replique/dialogue"
)

// A sandbox is a story that loads a save only to look at it. It has no host, so the game hears nothing of it.
func newSandbox(project *dialogue.Project) *Story {
	return NewStory(project, &StoryOptions{Logger: slog.New(slog.DiscardHandler)})
}

// Caption says where a dialogue stands in a save.
type Caption struct {
	// Key is the runner's.
	Key string
	// Speaker, SpeakerName and Text are those of the last line on the stage, with
	// any that it was appended to: at choices, the question. They are empty if there is none.
	Speaker, SpeakerName, Text string
}

// Describe returns a caption for each dialogue that was playing in a save, sorted
// by key, in today's wording and the story's language. It changes nothing, and
// asks the game nothing. It fails as [Story.Load] would.
func (s *Story) Describe(data []byte) ([]Caption, error) {
	sandbox := newSandbox(s.Project())
	sandbox.core.Index = s.core.Index
	if _, err := sandbox.Load(data); err != nil {
		return nil, err
	}
	s.core.Index = sandbox.core.Index // a menu of slots makes the fingerprints once
	var captions []Caption
	for _, key := range sandbox.core.WaitingDialogues() {
		r, caption := sandbox.NewRunner("", &Options{Key: key}), Caption{Key: key}
		for _, line := range r.Staged() {
			caption.add(line)
		}
		if r.State() == AtLine {
			caption.add(r.Line())
		}
		captions = append(captions, caption)
	}
	return captions, nil
}

func (c *Caption) add(line dialogue.Line) {
	if !line.Append || line.Speaker != c.Speaker {
		c.Speaker, c.SpeakerName, c.Text = line.Speaker, line.SpeakerName, ""
	}
	if line.Spaced && c.Text != "" && c.Text[len(c.Text)-1] != ' ' {
		c.Text += " "
	}
	c.Text += line.Text
}

// WouldEnd returns the runners whose dialogue a [Story.Reload] would end: the
// project lacks their stop, and has nothing to show after it. A script that is
// half written often does that, so a live editor may wait with the reload.
func (s *Story) WouldEnd(project *dialogue.Project) (ended []*Runner) {
	playing, data, err := s.core.SaveDialogues()
	if err != nil || len(playing) == 0 {
		return nil
	}
	sandbox := newSandbox(project)
	if _, err := sandbox.Load(data); err != nil {
		return nil // the reload will say what is wrong
	}
	for i, r := range playing {
		if sandbox.NewRunner("", &Options{Key: strconv.Itoa(i)}).hasLostItsWay() {
			ended = append(ended, runnerOf(r))
		}
	}
	return ended
}

// hasLostItsWay plays a sandbox's runner on, and reports whether it ends with nothing shown.
func (r *Runner) hasLostItsWay() bool {
	const mostCommands = 1000 // a loop may give them for ever
	if report, _ := r.Resumption(); report.Resumed == Exact {
		return false
	}
	for range mostCommands {
		if state := r.State(); state != Ready && state != AtCommand && state != AtClear || r.Advance() != nil {
			break
		}
	}
	return r.State() == Finished
}
