package report

import (
	"cmp"
	"slices"

	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/explore"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

// DefaultMaxStates keeps the search of a large story to about a second.
const DefaultMaxStates = 100_000

// exploreAll plays every path from the entry of every script.
func exploreAll(p *project.Project, options Options) (*explore.Result, error) {
	linked, err := p.Link()
	if err != nil {
		return nil, err
	}
	game := cmp.Or(options.World, &world.World{})
	return explore.Run(bridge.Project(linked), explore.Options{
		Host: game.Host(), MaxStates: cmp.Or(options.MaxStates, DefaultMaxStates),
		Prepare: func(_ *runner.Story, r *runner.Runner) error { return game.SetVariables(r) },
	})
}

// caveats says in what ways the list of unreached lines may fall short.
func caveats(p *project.Project, found *explore.Result) []string {
	list := []string{}
	if slices.ContainsFunc(p.Files, (*project.File).Broken) {
		list = append(list, "Files with errors cannot be played, so their lines are not listed.")
	}
	if !found.Complete() {
		list = append(list, "Not every path was tried ("+found.Gaps[0].String()+"), so only lines that nothing leads to are listed.")
	}
	if len(found.Faults) > 0 {
		list = append(list, "Some paths stop at an error in play, which Problems lists. Lines after it count as unreached.")
	}
	return list
}
