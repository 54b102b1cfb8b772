// Package storytest tests a story from go test, with the game's own functions,
// subjects and commands. Set up the plugin and a runner as the game does, and then:
//
//	storytest.Explore(t, talk, shop, nil)
//
// [Explore] tries every path through the runner's script, and fails the test for
// each one that ends in an error.
//
// To notice when a scene changes by accident, [Play] it with some choices, and have
// [Golden] compare its text with a file:
//
//	transcript := storytest.Play(t, talk, shop, storytest.Playthrough{Choose: []int{1, 1, 2}})
//	storytest.Golden(t, "testdata/shop.txt", transcript)
package storytest

import (
	"maps"
	"slices"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/bridge/lend"
	"github.com/ebreplique/replique/internal/tools/explore"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

// Options configures [Explore]. The zero value works.
type Options struct {
	// Node is where play starts. The default is the script's usual entry.
	Node string
	// Args are for that node's parameters.
	Args []dialogue.Value
	// Invent names the functions, features and Markdown keys that the game is
	// not asked about: each answer that matters to the scripts is tried instead.
	// Name those whose answers commands would change.
	Invent []string
	// MaxStates bounds the search. The default takes a few seconds at most.
	MaxStates int
	// Talks bounds how often the dialogue is played in a row, while that changes the story. The default
	// is 5. Give 1 for a dialogue that the game starts only once.
	Talks int
}

// Explore plays every path through a runner's script, and fails the test for
// each fault. It starts from the runner's variables, with nothing yet visited.
//
// The game answers functions, features and queries. No command is run, so the
// result of one is invented, and the plugin is left as it was.
// Unreached lines and an unfinished search are
// logged; the result has them, for a test that should fail on those too.
func Explore(t testing.TB, talk *ebreplique.Plugin, r *ebreplique.Runner, options *Options) *Result {
	t.Helper()
	if options == nil {
		options = &Options{}
	}
	load(t, talk)
	variables := maps.Collect(r.Variables())
	host, standIn, giveBack := lend.Host(r)
	defer giveBack()
	found, err := explore.Run(talk.Project(), explore.Options{
		File: r.File(), Node: options.Node, Args: options.Args, MaxStates: options.MaxStates, Talks: options.Talks,
		Host: silence(host, options.Invent), HostIsGame: true, Owner: r,
		Prepare: func(story *runner.Story, explored *runner.Runner) error {
			standIn(story, explored)
			for name, v := range variables {
				if err := explored.SetVariable(name, v); err != nil {
					return err
				}
			}
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	result := resultOf(found)
	for _, fault := range result.Faults {
		t.Errorf("%s\n    choosing [%s]", fault, explore.Numbers(fault.Choose))
	}
	for _, place := range result.Unreached {
		t.Logf("%s: %s", place, found.WhyUnreached())
	}
	for _, gap := range result.Gaps {
		t.Logf("not every path was tried: %s", gap)
	}
	return result
}

// load fails the test if any script has errors.
func load(t testing.TB, talk *ebreplique.Plugin) {
	t.Helper()
	if err := talk.Wait(); err != nil {
		t.Fatal(err)
	}
}

// silence returns a host that has no answer about some names.
func silence(game runner.Host, names []string) runner.Host {
	host := game
	host.Function = func(name string) runner.Function {
		if slices.Contains(names, name) {
			return func(*runner.Runner, []dialogue.Value) (dialogue.Value, error) {
				return dialogue.Value{}, world.ErrNoAnswer
			}
		}
		return game.Function(name)
	}
	host.Has = func(r *runner.Runner, subject, feature string) (bool, error) {
		if slices.Contains(names, feature) {
			return false, world.ErrNoAnswer
		}
		return game.Has(r, subject, feature)
	}
	host.Read = func(r *runner.Runner, subject, feature string) (dialogue.Value, error) {
		if slices.Contains(names, feature) {
			return dialogue.Value{}, world.ErrNoAnswer
		}
		return game.Read(r, subject, feature)
	}
	host.Query = func(r *runner.Runner, key string) (dialogue.Value, error) {
		if slices.Contains(names, key) {
			return dialogue.Value{}, world.ErrNoAnswer
		}
		return game.Query(r, key)
	}
	return host
}
