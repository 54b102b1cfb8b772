package main

import (
	"fmt"
	"runtime"
	"strings"
	"testing/fstest"

	"github.com/ebreplique/replique/bench/storygen"
	"github.com/ebreplique/replique/runner"
)

// A comparison is one row of the table.
type comparison struct {
	name, unit, workload string
	goal                 float64
	measure              func(storygen.Story) (ours, peer float64)
}

var comparisons = []comparison{
	{"lines", "ns/stop", "lines", 6, runnerStops},
	{"story", "ns/stop", "story", 5, runnerStops},
	{"logic", "ns/stop", "logic", 8, runnerStops},
	{"plugin", "ns/stop", "story", 2, pluginStops},
	{"game", "ns/stop", "story", 2, gameStops},
	{"load", "ns/line", "story", 6, loading},
	{"memory", "B/line", "story", 3, memory},
	{"spawn", "ns/runner", "story", 8, spawning},
	{"yarn", "ns/stop", "story", 0.8, yarnStops},
	{"yarnload", "ns/line", "story", 0.5, yarnLoading},
}

// A side loads a story, and returns a way to play it.
type side func(storygen.Story) func(*player)

func runnerSide(story storygen.Story) func(*player) {
	loaded := loadStory(projectFiles(story))
	return func(p *player) { playRunner(loaded, p) }
}

func luaSide(story storygen.Story) func(*player) { return newLua().load(story.Lua).play }

func runnerStops(story storygen.Story) (float64, float64) { return stops(story, runnerSide, luaSide) }
func pluginStops(story storygen.Story) (float64, float64) { return stops(story, pluginSide, luaSide) }
func gameStops(story storygen.Story) (float64, float64)   { return stops(story, gameSide, luaSide) }

// stops checks that both sides give the story's transcript, then times whole plays.
func stops(story storygen.Story, ours, peer side) (float64, float64) {
	timed := func(name string, load side) func() job {
		return func() job {
			play, p := load(story), &player{transcript: &strings.Builder{}}
			play(p)
			if p.transcript.String() != story.Transcript {
				check(fmt.Errorf("%s does not give the story's transcript", name))
			}
			return func() int {
				*p = player{}
				play(p)
				return p.stops
			}
		}
	}
	return race(timed("replique", ours), timed("its peer", peer))
}

func loadingOf(story storygen.Story, filesOf func(storygen.Story) fstest.MapFS) func() job {
	return func() job {
		files, lines := filesOf(story), story.Lines()
		return func() int { loadStory(files); return lines }
	}
}

func loading(story storygen.Story) (float64, float64) {
	lines := story.Lines()
	return race(
		loadingOf(story, projectFiles),
		func() job {
			state := newLua()
			return func() int { state.load(story.Lua); return lines }
		},
	)
}

func memory(story storygen.Story) (float64, float64) {
	files, lines := projectFiles(story), float64(story.Lines())
	ours := heapKept(func() *runner.Story { return loadStory(files) })
	peer := heapKept(func() luaStory { return newLua().load(story.Lua) }) - heapKept(newLua)
	runtime.KeepAlive(files) // or freeing the source would count in our favour
	return ours / lines, peer / lines
}

func spawning(story storygen.Story) (float64, float64) {
	const batch = 100 // a reading of the clock costs as much as a tenth of a spawn
	timed := func(load side) func() job {
		return func() job {
			play, p := load(story), &player{limit: 1}
			return func() int {
				for range batch {
					p.stops = 0
					play(p)
				}
				return batch
			}
		}
	}
	return race(timed(runnerSide), timed(luaSide))
}
