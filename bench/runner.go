package main

import (
	"strconv"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

var (
	scriptName = storygen.RepName(0)
	drawSeed   = new(uint64(storygen.DrawSeed))
	functions  = map[string]runner.Function{"roll": roll}
)

func projectFiles(story storygen.Story) fstest.MapFS {
	files := fstest.MapFS{}
	for file, text := range story.Rep {
		files[storygen.RepName(file)] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func loadStory(files fstest.MapFS) *runner.Story {
	host := runner.Host{Function: func(name string) runner.Function { return functions[name] }}
	return runner.NewStory(must(assets.Load(files, ".").Wait()), &runner.StoryOptions{Host: host})
}

func roll(_ *runner.Runner, args []dialogue.Value) (dialogue.Value, error) {
	x, _ := args[0].AsInt()
	return dialogue.Int(int64(storygen.Roll(int(x)))), nil
}

// playRunner runs a new runner until the player has seen enough, or to the end.
func playRunner(story *runner.Story, p *player) {
	play(story.NewRunner(scriptName, &runner.Options{Seed: drawSeed}), p)
}

func play(r *runner.Runner, p *player) {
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
			if command.Words {
				n = int64(must(strconv.Atoi(command.Args[1].String())))
			}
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
