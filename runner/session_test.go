package runner_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/runner"
)

// scripts reads files, each after a line "== path". What comes before any is
// the node start of main.rep, which it closes unless it opens another.
func scripts(t testing.TB, text string) *dialogue.Project {
	t.Helper()
	files := fstest.MapFS{}
	for i, section := range strings.Split("\n"+strings.ReplaceAll(text, "\t", "    "), "\n== ") {
		path, content, _ := strings.Cut(section, "\n")
		if i == 0 && content == "" {
			continue
		} else if i == 0 {
			path, content = "main.rep", ":= start\n"+strings.ReplaceAll(content, "\n:= ", "\n---\n:= ")+"\n---"
		}
		files[path] = &fstest.MapFile{Data: []byte(content + "\n")}
	}
	project := playtest.LoadBroken(t, files)
	for _, d := range project.Diagnostics() {
		if d.Severity == dialogue.SeverityError && !strings.Contains(text, "BROKEN") {
			t.Fatal(d)
		}
	}
	return project
}

// session is a story with one runner, on the project's main script.
type session struct {
	*runner.Runner
	t     testing.TB
	story *runner.Story
}

func newSession(t testing.TB, project *dialogue.Project, host runner.Host) *session {
	story := runner.NewStory(project, &runner.StoryOptions{Host: host})
	for _, file := range project.Files() {
		if strings.HasPrefix(file, "main.") {
			return &session{story.NewRunner(file, &runner.Options{Key: "main", Seed: new(uint64(7)), Rewind: 1000}), t, story}
		}
	}
	t.Fatal("the project has no main script")
	return nil
}

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) save() []byte {
	s.t.Helper()
	data, err := s.story.Save()
	s.must(err)
	return data
}

// load returns the report on the session's runner.
func (s *session) load(data []byte) runner.Resumption {
	s.t.Helper()
	_, err := s.story.Load(data)
	s.must(err)
	report, _ := s.Resumption()
	return report
}

// stop describes where the runner stands. An unavailable choice is marked with ! and a hidden one with !!.
func (s *session) stop() string {
	switch s.State() {
	case runner.AtLine:
		return s.Line().Text
	case runner.AtCommand:
		return fmt.Sprint(">", s.Command().Name, s.Command().Args)
	case runner.AtPause:
		return fmt.Sprint("pause ", s.Pause().Seconds)
	case runner.AtChoices:
		var texts []string
		group := s.Choices()
		for _, choice := range group.Choices {
			if choice.Hidden {
				choice.Text = "!" + choice.Text
			}
			if !choice.Available {
				choice.Text = "!" + choice.Text
			}
			texts = append(texts, choice.Text)
		}
		if group.Seconds > 0 {
			texts = append(texts, fmt.Sprint(group.Seconds, "s ", group.Default))
		}
		return "[" + strings.Join(texts, "|") + "]"
	}
	return s.State().String()
}

// play lists the stops from this one on, up to one that starts with until, or
// to the end. It answers groups with the digits of answers, from 1, and ends at a group when they run out.
func (s *session) play(answers, until string) string {
	s.t.Helper()
	var stops []string
	for s.Running() {
		if s.State() != runner.Ready {
			stops = append(stops, s.stop())
			if until != "" && strings.HasPrefix(s.stop(), until) {
				break
			}
		}
		if s.State() != runner.AtChoices {
			s.must(s.Advance())
			continue
		}
		if answers == "" {
			break
		}
		s.must(s.Select(int(answers[0] - '1')))
		answers = answers[1:]
	}
	return strings.Join(stops, " ")
}

// replay starts the dialogue and plays it.
func (s *session) replay(answers, until string) string {
	s.t.Helper()
	s.must(s.Start(""))
	return s.play(answers, until)
}

func (s *session) expect(got, want string) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("got  %s\nwant %s", got, want)
	}
}

func errorCode(err error) string {
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		return string(failure.Code)
	}
	return fmt.Sprint(err)
}
