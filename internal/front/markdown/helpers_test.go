package markdown_test

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

const (
	mainFile = "main.dialogue.md"
	queries  = `[queries]
Yes = true
No = false
"Wet?" = true
"is it.late" = true
Who = "  *Zoë*  "
Coins = 3
Half = 2.5
Zero = 0
Minus = -1
`
)

// ticks lets a Go raw string hold a script: ´ stands for a backtick.
func ticks(script string) string { return strings.ReplaceAll(script, "´", "`") }

// load takes the main script, then names and texts of other files.
func load(tb testing.TB, script string, others ...string) *project.Project {
	tb.Helper()
	files := fstest.MapFS{mainFile: {Data: []byte(ticks(script))}}
	for pair := range slices.Chunk(others, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(ticks(pair[1]))}
	}
	loaded, err := (&project.Loader{FS: files}).Load()
	if err != nil {
		tb.Fatal(err)
	}
	return loaded
}

func newStory(tb testing.TB, p *project.Project) *runner.Story {
	tb.Helper()
	linked, err := p.Link()
	if err != nil {
		tb.Fatal(err)
	}
	game, err := world.Parse("world.toml", []byte(queries))
	if err != nil {
		tb.Fatal(err)
	}
	return runner.NewStory(bridge.Project(linked), &runner.StoryOptions{Host: game.Host(), StepLimit: 5000, Logger: slog.New(slog.DiscardHandler)})
}

func newRunner(story *runner.Story) *runner.Runner {
	return story.NewRunner(mainFile, &runner.Options{Seed: new(uint64(1))})
}

var errTooLong = errors.New("too long")

// transcript plays from the top until the answers run out, and returns the events between bars.
func transcript(r *runner.Runner, answers ...int) string {
	var events []string
	err := r.Start("")
	if err == nil {
		err = play.Player{Choose: play.Answers(answers, nil), Show: func(e play.Event) error {
			if e.Kind != play.Finished {
				events = append(events, describe(e))
			}
			if len(events) > 200 {
				return errTooLong
			}
			return nil
		}}.Play(r)
	}
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		events = append(events, fmt.Sprintf("%s@%d", failure.Code, failure.Line))
	}
	return strings.Join(events, "|")
}

// describe writes an appended line after +, a group that may be shuffled in
// braces and any other in brackets, and a choice that is not available after !.
func describe(e play.Event) string {
	switch e.Kind {
	case play.Line:
		if e.Append {
			return "+" + said(*e.Speech)
		}
		return said(*e.Speech)
	case play.Choices:
		var choices []string
		for _, choice := range e.Choices {
			choices = append(choices, map[bool]string{false: "!"}[choice.Available]+said(choice.Speech))
		}
		return fmt.Sprintf(map[bool]string{true: "{%s}", false: "[%s]"}[e.Shuffle], strings.Join(choices, ";"))
	}
	return e.String()
}

func said(s play.Speech) string {
	text := s.Text
	if s.Speaker != "" {
		text = "<" + s.Speaker + ">" + text
	}
	pair := func(name, value string) string { return strings.TrimSuffix(name+"="+value, "=") }
	for _, span := range s.Markup {
		text += fmt.Sprintf("(%s:%s", pair(span.Name, span.Value), s.Text[span.Start:span.End])
		for _, name := range slices.Sorted(maps.Keys(span.Attrs)) {
			text += "," + pair(name, span.Attrs[name])
		}
		text += ")"
	}
	for _, tag := range s.Tags {
		text += "(#" + pair(tag.Name, tag.Value) + ")"
	}
	return text
}

// places lists diagnostics as code@line:column, without the letters DLG.
func places(list []diag.Diagnostic) string {
	var found []string
	for _, d := range list {
		found = append(found, fmt.Sprintf("%s@%d:%d", strings.TrimPrefix(string(d.Code), "DLG"), d.Line, d.Column))
	}
	return strings.Join(found, " ")
}
