package resume

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/translate"
)

// Story is a machine's story, with what saving it takes.
type Story struct {
	*machine.Story
	// Repeatable tells whether a command may be issued twice, and Progress how
	// far the game has got with a runner's. Either may be nil.
	Repeatable func(command string) bool
	Progress   func(*machine.Runner) Progress
	// Index holds the scripts' fingerprints. The first save or load makes it.
	Index *align.Index

	runners []*Runner
	kept    kept
	// restoring is set while runners are being put back.
	restoring bool
}

// kept is what a save held and today's story has no place for. Later saves hold it too.
type kept struct {
	variables save.Variables
	nodes     []save.Node
	blocks    []save.Block
	// departures tells the runners of the save which commands an edit has moved out of a visited node.
	departures *align.Departures
	// runners wait for a runner to be added under their key.
	runners map[save.Text]*save.Runner
}

// Runner is a machine's runner, with what saving and rewinding it take.
type Runner struct {
	*machine.Runner
	// Key finds the runner in a save, unless it is Transient and left out.
	Key       string
	Transient bool
	// Translator is nil while the story plays in the scripts' own language.
	Translator *translate.Translator
	// Report is nil unless the last load or reload has something to tell.
	Report *Report

	story *Story
	// index is the runner's place in story.runners, or [program.None] once closed.
	index int32
	// history is nil unless the runner can be rewound.
	history *history
}

// Add makes a new runner one of the story's, and lets it rewind this many stops.
// If a loaded save has a runner waiting under its key, it takes that one's state.
func (s *Story) Add(r *Runner, rewind int) {
	r.story, r.index = s, int32(len(s.runners))
	s.runners = append(s.runners, r)
	if rewind > 0 {
		r.history = &history{runner: r, limit: rewind, written: map[target]bool{}}
	}
	r.setFollowers()
	if len(s.kept.runners) == 0 || r.Transient {
		return
	}
	key := save.TextOf(r.Key)
	if saved := s.kept.runners[key]; saved != nil {
		delete(s.kept.runners, key)
		r.setOwnVariables(saved.Variables)
		s.whileRestoring(func(l *locator) { r.setReport(r.resume(l, saved, loaded)) })
	}
}

// setFollowers suits them to the story's language. The history comes first, so
// that it sees the translations of a stop before they change.
func (r *Runner) setFollowers() {
	r.Followers, r.Translator = nil, nil
	if r.history != nil {
		r.Followers = append(r.Followers, r.history)
	}
	if r.Story.Program.Translation != nil {
		r.Translator = translate.New(r.Runner)
		r.Followers = append(r.Followers, r.Translator)
	}
}

// Closed reports whether the runner has left its story.
func (r *Runner) Closed() bool { return r.index == program.None }

// Close removes the runner from its story.
func (r *Runner) Close() {
	if r.Closed() {
		return
	}
	runners := r.story.runners
	last := len(runners) - 1
	runners[r.index], runners[last].index = runners[last], r.index
	runners[last] = nil
	r.story.runners = runners[:last]
	r.index = program.None
}

// Resumed says how well a runner's place was found. Package runner explains the outcomes.
type Resumed uint8

// The outcomes.
const (
	Exact Resumed = iota
	Nearby
	Lost
)

// Report tells how a runner came through a load or a reload. See runner.Resumption.
type Report struct {
	Key, File, Node string
	Resumed         Resumed
	Interrupted     *Command
	Skipped         []Command
	Err             error
}

// Command is a command that a [Report] names.
type Command struct {
	Name   string
	Args   []value.Value
	Await  bool
	Origin program.Origin
}

func (r *Runner) setReport(report Report) {
	r.Report = nil
	if report.Resumed != Exact || report.Interrupted != nil || report.Err != nil {
		r.Report = new(report)
	}
}

// Progress says how far the game has got with a command. Package runner explains the stages.
type Progress uint8

// The stages of a command.
const (
	Done Progress = iota
	Waiting
	Due
)

func (r *Runner) progress() Progress {
	switch {
	case r.Now().State != machine.AtCommand:
		return Done
	case r.StopIsUnseen():
		return Due
	case r.story.Progress != nil:
		return r.story.Progress(r.Runner)
	}
	if _, await := machine.CommandAt(r.Story.Program, r.PC); await {
		return Waiting
	}
	return Done
}

func (s *Story) repeatable(command string) bool { return s.Repeatable != nil && s.Repeatable(command) }
