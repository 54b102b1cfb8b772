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
	// Repeatable tells whether a rewind may cross a command, Resumable whether a load
	// issues it again, and Progress how far the game has got with a runner's. Any may be nil.
	Repeatable, Resumable func(command string) bool
	Progress              func(*machine.Runner) Progress
	// Game is nil unless a plugin plays the story.
	Game Game
	// KeyClash is set when a runner comes to share its key, for whoever warns of that to clear.
	KeyClash bool
	// Index holds the scripts' fingerprints. The first save or load makes it.
	Index *align.Index

	runners []*Runner
	// holders counts the runners of each key, but for transient ones.
	holders map[string]int
	kept    kept
	// adjustments holds those of the last load or reload.
	adjustments map[Adjustment]bool
	// restoring is set while runners are being put back.
	restoring bool
}

// kept is what a save held and today's story has no place for. Later saves hold it too.
type kept struct {
	variables save.Variables
	nodes     []save.Node
	blocks    []save.Block
	// types gives those that were recorded for such variables, and for the like of the runners.
	types map[save.Text]save.Type
	// runners wait for a runner to be added under their key.
	runners map[save.Text]*save.Runner
	// formerKeys gives today's key of each of those that has followed a script.
	formerKeys map[save.Text]save.Text
	// state is the game's, some of which it may not have registered yet.
	state map[save.Text]save.Text
}

// Runner is a machine's runner, with what saving and rewinding it take.
type Runner struct {
	*machine.Runner
	// Key finds the runner in a save, unless it is Transient and left out.
	Key       string
	Transient bool
	// KeyGiven says that the game chose the key. Otherwise it is the path of the runner's script.
	KeyGiven bool
	Seed     *uint64
	// Start is what a save held of the plugin's, and Plugin the plugin's runner around this one.
	Start  *save.Start
	Plugin any
	// LoadedAt is the count of moves when a save gave the runner its state, and
	// resumedAt when that made it issue a command again.
	LoadedAt, resumedAt int
	// blankAt is the count of moves when the runner was last as good as new.
	blankAt int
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

// never is no count of moves.
const never = -1

// Add makes a new runner one of the story's, and lets it rewind this many stops.
// It takes any state that waits under its key.
func (s *Story) Add(r *Runner, rewind int) {
	r.story, r.index = s, int32(len(s.runners))
	r.LoadedAt, r.resumedAt = never, never
	s.runners = append(s.runners, r)
	if rewind > 0 {
		r.history = &history{runner: r, limit: rewind, written: map[target]bool{}}
	}
	r.setFollowers()
	s.hold(r)
	if saved := s.claim(r); saved != nil {
		r.takeOver(saved)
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

// Stop ends the dialogue, if one is playing.
func (r *Runner) Stop() {
	r.LoadedAt = never
	if r.Running() {
		r.Empty(machine.Idle)
	}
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
	Assigned        []string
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
	if report.Resumed != Exact || report.Interrupted != nil || len(report.Assigned) > 0 || report.Err != nil {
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

// Resumes reports whether the runner is at a command that a load has made it issue again.
func (r *Runner) Resumes() bool { return r.resumedAt == r.Moves && r.State == machine.AtCommand }

func (r *Runner) progress() Progress {
	progress := r.progressNow()
	if progress == Due && r.Resumes() {
		return Waiting // the game was given the command before the load
	}
	return progress
}

func (r *Runner) progressNow() Progress {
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

func (s *Story) resumable(command string) bool { return s.Resumable != nil && s.Resumable(command) }
