package main

import (
	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/ebreplique"
)

// pluginSide returns a play of the story through the plugin: an update for each
// stop, its queues, and ordinary Go funcs.
func pluginSide(story storygen.Story) func(*player) {
	var p *player
	talk := ebreplique.New(assets.Load(projectFiles(story), "."))
	talk.Function("roll", storygen.Roll)
	talk.Command("play", func(sound string, n int) { p.command("play", sound, n) })
	check(talk.Wait())
	return func(next *player) {
		p = next
		r := talk.Attach(nil, scriptName, &ebreplique.RunnerOptions{Seed: drawSeed})
		defer r.Detach()
		for r.Start("start"); r.Running(); {
			talk.Update()
			for line := range talk.Lines() {
				p.line(line.Speaker, line.Text)
				talk.Advance(line.Token)
			}
			for group := range talk.Choices() {
				c := group.Choices
				talk.Select(group.Token, p.choose(c[0].Text, c[1].Text, c[2].Text, c[2].Available))
			}
		}
	}
}
