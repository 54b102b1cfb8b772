package main

import (
	"io/fs"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/ebreplique"
)

// pluginSide returns a play of the story through the plugin: an update for each
// stop, its queues, and ordinary Go funcs.
func pluginSide(story storygen.Story) func(*player) {
	var p *player
	talk := newPlugin(projectFiles(story), func(sound string, n int) { p.command("play", sound, n) })
	check(talk.Wait())
	return func(next *player) {
		p = next
		playPlugin(talk, &ebreplique.RunnerOptions{Seed: drawSeed}, p, 0)
	}
}

func newPlugin(files fs.FS, play func(sound string, n int)) *ebreplique.Plugin {
	talk := ebreplique.New(assets.Load(files, "."))
	talk.Function("roll", storygen.Roll)
	talk.Command("play", play, ebreplique.Reversible)
	return talk
}

// playPlugin runs a new runner to the end. The player sees each text from the byte first on.
func playPlugin(talk *ebreplique.Plugin, options *ebreplique.RunnerOptions, p *player, first int) {
	r := talk.Attach(nil, scriptName, options)
	defer r.Detach()
	for r.Start("start"); r.Running(); {
		talk.Update()
		for line := range talk.Lines() {
			p.line(line.Speaker, line.Text[first:])
			talk.Advance(line.Token)
		}
		for group := range talk.Choices() {
			c := group.Choices
			talk.Select(group.Token, p.choose(c[0].Text[first:], c[1].Text[first:], c[2].Text[first:], c[2].Available))
		}
	}
}
