package main

import (
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

const scriptName = "story.rep"

func projectFiles(story storygen.Story) fstest.MapFS {
	return fstest.MapFS{scriptName: {Data: []byte(story.Rep)}}
}

func loadStory(files fstest.MapFS) *runner.Story {
	host := runner.Host{Function: func(string) runner.Function { return roll }}
	return runner.NewStory(must(assets.Load(files, ".").Wait()), &runner.StoryOptions{Host: host})
}

func roll(_ *runner.Runner, args []dialogue.Value) (dialogue.Value, error) {
	x, _ := args[0].AsInt()
	return dialogue.Int(int64(storygen.Roll(int(x)))), nil
}

// playRunner runs a new runner until the player has seen enough, or to the end.
func playRunner(story *runner.Story, p *player) {
	r := story.NewRunner(scriptName, nil)
	defer r.Close()
	check(r.Start("start"))
	for r.Running() {
		pick := -1
		switch r.State() {
		case runner.AtLine:
			line := r.Line()
			p.line(line.Speaker, line.Text)
		case runner.AtChoices:
			choices := r.Choices().Choices
			pick = p.choose(choices[0].Text, choices[1].Text, choices[2].Text, choices[2].Available)
		default:
			command := r.Command()
			sound, _ := command.Args[0].AsString()
			n, _ := command.Args[1].AsInt()
			p.command(command.Name, sound, int(n))
		}
		switch {
		case p.done():
			return
		case pick < 0:
			check(r.Advance())
		default:
			check(r.Select(pick))
		}
	}
}
