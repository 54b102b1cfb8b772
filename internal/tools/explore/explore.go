// Package explore plays every path of a story, to find its run-time errors,
// its traps and the lines that nobody can see.
//
// It runs the real runner, from one state to the next. Take this script:
//
//	-> Pay. [if gold() >= 5]
//	-> Leave.
//	Tom: [random(1, 2)]
//
// The game is not there to answer gold(), so the run to the group is repeated with 4, 5
// and 6: the number that the script compares it with, and one on either side. Each available
// choice is a run too, and so is each outcome of the draw. A point where a run can
// go several ways is a fork. States that no script could tell apart are merged.
//
// The search (search.go) is breadth first while that is affordable, and then guided towards
// what it has not seen (guide.go). The findings are read off the graph of states afterwards.
//
// code.go works out what each part of the story still reads, and memory.go keeps just that
// of a state. oracle.go decides the forks. flows.go and usage.go find what scripts do with
// an answer, from which invent.go makes the answers to try.
package explore

import (
	"cmp"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/runner"
)

// DefaultMaxStates takes a few seconds, and a few hundred megabytes at most.
const DefaultMaxStates = 500_000

const (
	progressEvery = 4096
	// Breadth first search gets the budget divided by breadthShare.
	breadthShare = 5
)

// Options says what to explore, and in what game.
type Options struct {
	// File and Node say where play starts. With no File, it starts at the entry of every script.
	File, Node string
	// Starts, with no File, lists the scripts to start at in place of all. A
	// route begins at the first of them that leads to its line.
	Starts []string
	// Host answers for the game. An answer is invented where it has no such
	// function, feature, subject or key, or fails with world.ErrNoAnswer.
	Host runner.Host
	// HostIsGame says that the host is the real game. Then what it lacks is a fault, an answer
	// is invented only for world.ErrNoAnswer, and its answers may depend on the story's variables.
	HostIsGame bool
	// Owner is that of the runner, and Prepare may set its variables before it starts.
	Owner   any
	Prepare func(*runner.Story, *runner.Runner) error
	// MaxStates is [DefaultMaxStates] if 0. The work done is bounded in proportion.
	MaxStates int
	// Progress is called now and then.
	Progress func(Progress)
}

// Run explores a project. It fails only if play cannot start. The same input always gives the same result.
func Run(project *dialogue.Project, options Options) (*Result, error) {
	_, result, err := searchAll(project, options)
	return result, err
}

// RunWithRoutes is [Run], and also finds the way to each line. That can take as long again.
func RunWithRoutes(project *dialogue.Project, options Options) (*Result, Routes, error) {
	s, result, err := searchAll(project, options)
	if err != nil {
		return nil, Routes{}, err
	}
	return result, s.findRoutes(), nil
}

func searchAll(project *dialogue.Project, options Options) (*search, *Result, error) {
	options.MaxStates = min(cmp.Or(max(options.MaxStates, 0), DefaultMaxStates), 1<<30)
	s, entries, err := begin(project, options)
	if err != nil {
		return nil, nil, err
	}
	speeches := s.speeches(entries)
	s.speechCount = len(speeches)
	for _, pc := range entries {
		s.probe.enter(pc)
		if root := s.capture(); root != unknown {
			s.roots = append(s.roots, root)
		}
	}
	s.sweep(options.MaxStates / breadthShare)
	s.roam()
	s.sweep(options.MaxStates)

	result := &Result{Progress: s.progress(), Faults: s.findFaults(), Gaps: s.gaps}
	if s.full || slices.ContainsFunc(s.states, func(at state) bool { return !at.whole }) {
		result.Gaps = append(result.Gaps, Gap{Reason: fmt.Sprintf("the story has more paths than a budget of %d states covers", options.MaxStates)})
	}
	slices.SortStableFunc(result.Gaps, func(a, b Gap) int { return a.compare(b.Place) })
	reached := s.shown
	if !result.Complete() {
		reached = make([]bool, s.vertexes())
		for _, pc := range entries {
			spread(pc, s.code.successors, mark(reached))
		}
	}
	result.Unreached = s.unmarked(speeches, reached)
	return s, result, nil
}

// begin returns a search with no states, and the instructions where play starts.
func begin(project *dialogue.Project, options Options) (s *search, entries []int32, err error) {
	p := bridge.Program(project)
	s = &search{
		oracle: newOracle(study(p, options.Host, options.HostIsGame), options.Host, options.HostIsGame), options: options,
		random: rand.New(rand.NewPCG(1, 1)), known: map[string]int32{}, faultAt: map[faultKey]int32{},
		guide: guide{spotNumbers: map[[2]int32]int32{}}, ran: make([]bool, len(p.Code)), shown: make([]bool, len(p.Code)),
	}
	story := runner.NewStory(project, &runner.StoryOptions{Host: s.host(), Logger: slog.New(slog.DiscardHandler)})
	s.runner = story.NewRunner(options.File, &runner.Options{Owner: options.Owner})
	if options.Prepare != nil {
		if err := options.Prepare(story, s.runner); err != nil {
			return nil, nil, err
		}
	}
	s.probe = newProbe(s.runner, s)
	s.memory = newMemory(s.code, s.probe)
	if options.File != "" {
		s.pausing = true
		err = s.runner.Start(options.Node)
		s.pausing = false
		return s, []int32{s.probe.here()}, err
	}
	starts := options.Starts
	if starts == nil {
		for _, file := range p.Files {
			starts = append(starts, file.Path)
		}
	}
	for _, path := range starts {
		if file := p.FindFile(path); file != nil && file.Entry != program.None {
			entries = append(entries, p.Stmts[p.Nodes[file.Entry].Stmt].Start)
		}
	}
	return s, entries, nil
}

func (s *search) progress() Progress { return Progress{len(s.states), s.shownCount, s.speechCount} }

// Replay returns a host, and a function to call on the one runner of its story
// before it starts, that make draws and invented answers come out as in [Fault.Outcomes].
func Replay(project *dialogue.Project, game runner.Host, outcomes []int) (runner.Host, func(*runner.Runner)) {
	o := newOracle(study(bridge.Program(project), game, false), game, false)
	for _, outcome := range outcomes {
		o.forks = append(o.forks, fork{outcome: uint32(max(outcome-1, 0))})
	}
	return o.host(), func(r *runner.Runner) { o.probe = newProbe(r, o) }
}
