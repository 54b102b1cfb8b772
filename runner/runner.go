package runner

import (
	"cmp"
	"iter"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/phrase"
	"github.com/ebreplique/replique/internal/vm/resume"
)

// State says where a runner stands.
type State uint8

// The states. In those that start with At, a dialogue waits at a stop.
const (
	// Idle is before the first start, and after [Runner.Stop] or an error.
	Idle State = iota
	// Finished is after a dialogue has played to its end.
	Finished
	// Stepping is between two stops, so only a [Host] ever sees it.
	Stepping
	AtLine
	AtChoices
	AtCommand
	AtPause
	AtClear
	// Ready is between two statements, where only a load or a reload leaves a runner. Advance it.
	Ready
)

func (s State) String() string { return machine.State(s).String() }

// Options configures a [Runner]. The zero value works.
type Options struct {
	// Key finds the runner again in a save. The default is its file's path. State
	// under a key that is given here outlives the runner, until [Story.Forget].
	Key string
	// Transient leaves the runner out of saves.
	Transient bool
	// Seed makes random draws the same on every run and platform. Without it each run differs.
	Seed *uint64
	// Rewind is how many stops are kept for [Runner.Rewind], commands included. With 0 nothing is recorded.
	Rewind int
	// Owner is the game's own value, which a [Host] gets back from [Runner.Owner].
	Owner any
}

// Runner plays one dialogue at a time, and has variables of its own.
type Runner struct {
	core    resume.Runner
	phrases phrase.Renderer
	story   *Story
	owner   any
}

func init() {
	machine.Of = func(r any) *machine.Runner { return r.(*Runner).core.Runner }
	resume.RunnerOf = func(r any) *resume.Runner { return &r.(*Runner).core }
	resume.StoryOf = func(s any) *resume.Story { return &s.(*Story).core }
}

// NewRunner returns an idle runner for the script at a path in the project.
// The options may be nil. The story keeps the runner until it is closed. It takes
// any state that waits under its key, from a save or from a closed runner.
func (s *Story) NewRunner(file string, options *Options) *Runner {
	options = cmp.Or(options, &Options{})
	r := &Runner{story: s, owner: options.Owner}
	m := s.core.NewRunner(file, (*host)(r), options.Seed)
	r.core = resume.Runner{Runner: m, Key: cmp.Or(options.Key, file), KeyGiven: options.Key != "", Transient: options.Transient}
	if options.Seed != nil {
		r.core.Seed = new(*options.Seed)
	}
	r.phrases.Runner = m
	s.core.Add(&r.core, options.Rewind)
	return r
}

// Close stops the runner and removes it from its story for good. Its variables
// stay under its [Options.Key], if it has one. A loaded state that it has not
// played on from waits for the next runner of its key, dialogue and all.
func (r *Runner) Close() { r.core.Close() }

// File returns the path of the script that the runner starts in.
func (r *Runner) File() string { return r.core.File }

// Key returns the runner's name in saves.
func (r *Runner) Key() string { return r.core.Key }

// Owner returns [Options.Owner].
func (r *Runner) Owner() any { return r.owner }

// State returns where the runner stands.
func (r *Runner) State() State { return State(r.core.State) }

// Running reports whether a dialogue has started and not ended.
func (r *Runner) Running() bool { return r.core.Running() }

// Steps returns the number of steps that reaching this stop took.
func (r *Runner) Steps() int { return r.core.Steps() }

// Start enters a node of the runner's script, or for "" its usual entry, and
// plays to the first stop. The arguments are for the node's parameters. Variables keep their values.
//
// Any error from Start, Advance or Select is a [*dialogue.Error]. A refused
// request changes nothing; a run-time error leaves the runner [Idle].
func (r *Runner) Start(node string, args ...dialogue.Value) error {
	if r.core.Closed() {
		return bridge.Error(r.core.Refuse("runner-closed", "the runner was closed; make a new one"))
	}
	return bridge.Error(r.core.Runner.Start(node, bridge.Values(args)...))
}

// Advance goes on from a line, a command, a pause or a clear, or from being [Ready].
func (r *Runner) Advance() error { return bridge.Error(r.core.Advance()) }

// Answer goes on from a command that [dialogue.Command.WantsAnswer], with its
// result. An unset one, like [Runner.Advance] from there, ends the dialogue with
// no-answer. From any other stop, Answer is Advance.
func (r *Runner) Answer(result dialogue.Value) error {
	return bridge.Error(r.core.Answer(value.Value(result)))
}

// Select picks the choice with this index, and plays to the next stop. It tests
// the choice again first. If that no longer holds, it does a [Runner.Refresh] instead.
func (r *Runner) Select(index int) error { return bridge.Error(r.core.Select(index)) }

// Refresh evaluates the group that the runner waits at afresh, with the random
// draws that it made before. If no choice is available any more, play goes on to
// its `[else]`, or fails. At any other stop, and at a Rumor menu, it does nothing.
func (r *Runner) Refresh() error { return bridge.Error(r.core.Refresh()) }

// Refreshed reports whether the last Select or Refresh has left the runner at the same group, evaluated afresh.
func (r *Runner) Refreshed() bool { return r.core.Refreshed() }

// Stop ends the dialogue where it is. Variables keep their values. It also
// frees a runner that a panic in the host has left [Stepping].
func (r *Runner) Stop() { r.core.Stop() }

// Variable returns the variable that the runner's scripts know by a name,
// without its $: its own, or a shared one. It is unset if there is none.
// A computed one is evaluated now; if that fails it is unset, and the log says why.
func (r *Runner) Variable(name string) dialogue.Value { return dialogue.Value(r.core.Variable(name)) }

// SetVariable writes the variable that [Runner.Variable] reads. It refuses a
// value that no script may hold, such as a NaN, a word outside the variable's enum,
// and any value for a computed variable.
func (r *Runner) SetVariable(name string, v dialogue.Value) error {
	return bridge.Error(r.core.SetVariable(name, value.Value(v)))
}

// Variables yields every variable that the runner can read but the computed ones, sorted by name.
func (r *Runner) Variables() iter.Seq2[string, dialogue.Value] {
	return func(yield func(string, dialogue.Value) bool) {
		r.core.Variables()(func(name string, v value.Value) bool { return yield(name, dialogue.Value(v)) })
	}
}
