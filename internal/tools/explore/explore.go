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
// That is done twice: for one talk, and then for several in a row (talks.go). The second search must
// remember all that a later talk may read, so it often cannot finish a story that the first can.
//
// graph.go and code.go work out what each part of the story still reads. memory.go, locals.go, visits.go
// and recall.go keep just that of a state. oracle.go decides the forks. flows.go, scan.go and usage.go find what scripts do with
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
	// Args, with a File, are for the parameters of that node.
	Args []dialogue.Value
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
	// MaxStates bounds each of the two searches, and is [DefaultMaxStates] if 0. The work done is bounded in proportion.
	MaxStates int
	// Talks is [DefaultTalks] if 0.
	Talks int
	// Progress is called now and then.
	Progress func(Progress)
}

// Run explores a project, with its translation if it plays in one. It fails only if play cannot start. The same input always gives the same result.
func Run(project *dialogue.Project, options Options) (*Result, error) {
	return searchAll(project, options, func(*search) {})
}

// RunWithRoutes is [Run], and also finds the way to each line. That can take as long again.
func RunWithRoutes(project *dialogue.Project, options Options) (*Result, Routes, error) {
	routes := Routes{To: map[Place]Route{}}
	result, err := searchAll(project, options, func(s *search) { s.addRoutes(&routes) })
	return result, routes, err
}

// searchAll shows each search to searched, once it is over.
func searchAll(project *dialogue.Project, options Options, searched func(*search)) (*Result, error) {
	const most = 1 << 30
	options.MaxStates = min(cmp.Or(max(options.MaxStates, 0), DefaultMaxStates), most)
	options.Talks = min(cmp.Or(max(options.Talks, 0), DefaultTalks), most)
	first := options
	first.Talks = 1
	s, err := begin(project, first)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	tooMany := "the story has more paths than a budget of %d states covers"
	whole := s.addFindings(result)
	searched(s)

	later, err := begin(project, options)
	if err != nil {
		return nil, err
	}
	if options.Talks > 1 && later.carryOver(later.entries) {
		if whole {
			tooMany = "one talk was tried whole, but further talks have more paths than a budget of %d states covers; ask for fewer talks"
		} else {
			later.options.MaxStates = max(options.MaxStates/breadthShare, 1) // it cannot finish either
		}
		later.shown, later.shownCount = s.shown, s.shownCount
		s = later
		whole = s.addFindings(result) && whole
		searched(s)
	}

	if !whole {
		result.Gaps = append(result.Gaps, Gap{Reason: fmt.Sprintf(tooMany, options.MaxStates)})
	}
	slices.SortStableFunc(result.Gaps, func(a, b Gap) int { return a.compare(b.Place) })
	slices.SortFunc(result.Faults, func(a, b Fault) int { return cmp.Or(a.compare(b.Place), cmp.Compare(a.Code, b.Code)) })
	reached := s.shown
	if !result.Complete() {
		reached = s.reachable(s.entries)
	}
	result.Unreached = s.unmarked(s.speeches(s.entries), reached)
	return result, nil
}

// addFindings searches, and adds what a result lacks. It reports whether every state was tried.
func (s *search) addFindings(result *Result) (whole bool) {
	s.memory = newMemory(s.code, s.probe)
	s.speechCount = len(s.speeches(s.entries))
	for _, pc := range s.entries {
		first := talk{number: 1}
		if s.options.Talks > 1 {
			first.entry = pc
			s.noteBeginning(first)
		}
		if root := s.beginTalk(first, pc); root != unknown {
			s.roots = append(s.roots, root)
		}
	}
	s.sweep(s.options.MaxStates / breadthShare)
	s.roam()
	s.sweep(s.options.MaxStates)

	for _, fault := range s.findFaults() {
		if !slices.ContainsFunc(result.Faults, func(f Fault) bool { return f.Place == fault.Place && f.Code == fault.Code }) {
			result.Faults = append(result.Faults, fault)
		}
	}
	for _, gap := range s.gaps {
		if !slices.ContainsFunc(result.Gaps, func(g Gap) bool { return g.Reason == gap.Reason }) {
			result.Gaps = append(result.Gaps, gap)
		}
	}
	s.speechCount = len(s.speeches(s.entries))
	result.Progress = Progress{max(result.States, len(s.states)), s.shownCount, s.speechCount}
	result.StillChanging = s.stillChanging()
	return !s.full && !slices.ContainsFunc(s.states, func(at state) bool { return !at.whole })
}

// begin returns a search with no states.
func begin(project *dialogue.Project, options Options) (*search, error) {
	p := bridge.Program(project)
	s := &search{
		oracle: newOracle(study(p, options.Host, options.HostIsGame), options.Host, options.HostIsGame), options: options,
		random: rand.New(rand.NewPCG(1, 1)), known: map[string]int32{}, faultAt: map[faultKey]int32{}, beginnings: map[beginning]int32{},
		guide: guide{spotNumbers: map[[2]int32]int32{}}, ran: make([]bool, len(p.Code)), shown: make([]bool, len(p.Code)),
	}
	story := runner.NewStory(project, &runner.StoryOptions{Host: s.host(), Logger: slog.New(slog.DiscardHandler)})
	s.runner = story.NewRunner(options.File, &runner.Options{Owner: options.Owner})
	if options.Prepare != nil {
		if err := options.Prepare(story, s.runner); err != nil {
			return nil, err
		}
	}
	s.attach(s.runner, s)
	s.proofread()
	if options.File != "" {
		s.pausing = true
		err := s.runner.Start(options.Node, options.Args...)
		s.pausing = false
		s.entries = []int32{s.probe.here()}
		return s, err
	}
	starts := options.Starts
	if starts == nil {
		for _, file := range p.Files {
			starts = append(starts, file.Path)
		}
	}
	for _, path := range starts {
		if file := p.FindFile(path); file != nil && file.Entry != program.None && p.Nodes[file.Entry].Required == 0 {
			s.entries = append(s.entries, p.Stmts[p.Nodes[file.Entry].Stmt].Start)
		}
	}
	return s, nil
}

func (s *search) progress() Progress { return Progress{len(s.states), s.shownCount, s.speechCount} }
