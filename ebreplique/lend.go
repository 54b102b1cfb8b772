package ebreplique

import (
	"github.com/ebreplique/replique/internal/vm/probe"
	"github.com/ebreplique/replique/runner"
)

// Lend is how package storytest borrows the game's answers; a game cannot call
// it. Until giveBack, the game reads its variables from the runner given to standIn.
func Lend(_ probe.Pass, p *Plugin, r *Runner) (host runner.Host, standIn func(*runner.Story, *runner.Runner), giveBack func()) {
	story, core := p.story, r.core
	standIn = func(story *runner.Story, core *runner.Runner) { p.story, r.core = story, core }
	return p.host(), standIn, func() { standIn(story, core) }
}
