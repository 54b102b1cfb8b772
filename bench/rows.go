package main

import (
	"fmt"
	"runtime"
	"strings"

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
	{"story", "ns/stop", "story", 6, runnerStops},
	{"logic", "ns/stop", "logic", 8, runnerStops},
	{"plugin", "ns/stop", "story", 2, pluginStops},
	{"load", "ns/line", "story", 8, loading},
	{"memory", "B/line", "story", 3, memory},
	{"spawn", "ns/runner", "story", 8, spawning},
}

func runnerStops(story storygen.Story) (float64, float64) {
	loaded := loadStory(projectFiles(story))
	return stops(story, func(p *player) { playRunner(loaded, p) })
}

func pluginStops(story storygen.Story) (float64, float64) { return stops(story, newGame(story)) }

// stops checks that both sides give the story's transcript, then times whole plays.
func stops(story storygen.Story, ours func(*player)) (float64, float64) {
	timed := func(side string, play func(*player)) job {
		p := &player{transcript: &strings.Builder{}}
		if play(p); p.transcript.String() != story.Transcript {
			check(fmt.Errorf("%s does not give the story's transcript", side))
		}
		return func() int {
			*p = player{}
			play(p)
			return p.stops
		}
	}
	return race(timed("replique", ours), timed("gopher-lua", loadLua(newLuaState(), story.Lua).play))
}

func loading(story storygen.Story) (float64, float64) {
	files, state, lines := projectFiles(story), newLuaState(), strings.Count(story.Rep, "\n")
	return race(
		func() int { loadStory(files); return lines },
		func() int { loadLua(state, story.Lua); return lines },
	)
}

func memory(story storygen.Story) (float64, float64) {
	files, lines := projectFiles(story), float64(strings.Count(story.Rep, "\n"))
	ours := heapKept(func() *runner.Story { return loadStory(files) })
	peer := heapKept(func() luaStory { return loadLua(newLuaState(), story.Lua) }) - heapKept(newLuaState)
	runtime.KeepAlive(files) // or freeing the source would count in our favour
	return ours / lines, peer / lines
}

func spawning(story storygen.Story) (float64, float64) {
	timed := func(play func(*player)) job {
		return func() int {
			const batch = 100 // a reading of the clock costs as much as a tenth of a spawn
			p := &player{limit: 1}
			for range batch {
				p.stops = 0
				play(p)
			}
			return batch
		}
	}
	loaded := loadStory(projectFiles(story))
	return race(timed(func(p *player) { playRunner(loaded, p) }), timed(loadLua(newLuaState(), story.Lua).play))
}
