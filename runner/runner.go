package runner

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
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

func (s State) String() string {
	return [...]string{"idle", "finished", "stepping", "line", "choices", "command", "pause", "clear", "ready"}[s]
}

// Options configures a [Runner]. The zero value works.
type Options struct {
	// Key finds the runner again in a save. The default is its file's path.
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
	story *Story
	state State
	// pc is the instruction of the stop or, while stepping, the last that called out.
	pc int32
	// budget is the number of steps left before the next stop.
	budget int
	frame  []value.Value
	// far holds the runner's variables that its frame does not.
	far map[string]value.Value
	// stack holds, at a stop, the line's inserts, the command's arguments or the pause's length.
	stack  []value.Value
	calls  []call
	stage  stage
	staged staged
	random rand.PCG

	// options holds those of the pick being evaluated.
	options []option
	// nested counts the calls of evaluate in progress.
	nested int32
	// rendering is set while a phrase is, and round belongs to the last line that had one.
	rendering bool
	round     *lineRound
	records   *records

	// index is the runner's place in story.runners, or [program.None] once closed.
	index     int32
	file, key string
	transient bool
	owner     any
}

// NewRunner returns an idle runner for the script at a path in the project.
// The options may be nil. The story keeps the runner until it is closed. If a
// loaded save has a runner waiting under its key, it takes that one's state.
func (s *Story) NewRunner(file string, options *Options) *Runner {
	if options == nil {
		options = &Options{}
	}
	r := &Runner{
		story: s, frame: slices.Clone(s.program.Frame), index: int32(len(s.runners)),
		file: file, key: cmp.Or(options.Key, file), transient: options.Transient, owner: options.Owner,
	}
	r.random = save.NewRandom(options.Seed)
	s.runners = append(s.runners, r)
	if options.Rewind > 0 {
		r.record().history = &history{limit: options.Rewind, written: map[target]struct{}{}}
	}
	if len(s.kept.runners) > 0 {
		r.takeOver()
	}
	return r
}

// Close stops the runner and removes it from its story for good.
func (r *Runner) Close() {
	if r.index == program.None {
		return
	}
	r.Stop()
	runners := r.story.runners
	last := len(runners) - 1
	runners[r.index], runners[last].index = runners[last], r.index
	runners[last] = nil
	r.story.runners, r.index = runners[:last], program.None
}

// File returns the path of the script that the runner starts in.
func (r *Runner) File() string { return r.file }

// Key returns the runner's name in saves.
func (r *Runner) Key() string { return r.key }

// Owner returns [Options.Owner].
func (r *Runner) Owner() any { return r.owner }

// State returns where the runner stands.
func (r *Runner) State() State { return r.state }

// Running reports whether a dialogue has started and not ended.
func (r *Runner) Running() bool { return r.state >= Stepping }

// Steps returns the number of steps that reaching this stop took.
func (r *Runner) Steps() int { return r.story.options.StepLimit - r.budget }

// Start enters a node of the runner's script, or for "" its usual entry, and
// plays to the first stop. Variables keep their values.
//
// Any error from Start, Advance or Select is a [*dialogue.Error]. A refused
// request changes nothing; a run-time error leaves the runner [Idle].
func (r *Runner) Start(node string) error {
	if r.Running() {
		return r.refuse("still-running", "the dialogue has not ended; stop it first")
	}
	if r.index == program.None {
		return r.refuse("runner-closed", "the runner was closed; make a new one")
	}
	p := r.story.program
	file := p.FindFile(r.file)
	switch {
	case file == nil:
		return r.refuse("unknown-file", "the project has no script at this path"+diag.DidYouMean(r.file, r.story.Project().Files()))
	case len(file.Errors) > 0:
		return brokenScript(r.file, "the script has errors", bridge.Diagnostics(file.Errors))
	}
	entry := p.FindNode(file, norm.NFC.String(node))
	switch {
	case entry == nil && node == "":
		return r.refuse("unknown-node", "the script has no node to start at")
	case entry == nil:
		return r.refuse("unknown-node", "the script has no node `"+node+"`"+diag.DidYouMean(node, p.NodeNames(file)))
	}
	return r.move(p.Stmts[entry.Stmt].Start)
}

// Advance goes on from a line, a command, a pause or a clear, or from being [Ready].
func (r *Runner) Advance() error {
	if r.state <= Stepping || r.state == AtChoices {
		return r.refuseAnswer()
	}
	if r.records != nil {
		r.beginStep()
	}
	if r.state == AtLine {
		r.keepLine()
	}
	r.stack = r.stack[:0]
	if s := r.story; s.program.Code[r.pc+1].Op == program.OpLine && r.records == nil && s.program.Translation == nil {
		r.state, r.pc, r.budget = AtLine, r.pc+1, s.options.StepLimit // half of all stops, and there is nothing to run
		return nil
	}
	return r.move(r.pc + 1)
}

// Stop ends the dialogue where it is. Variables keep their values. It also
// frees a runner that a panic in the host has left [Stepping].
func (r *Runner) Stop() {
	if r.Running() {
		r.halt(Idle)
	}
}

func (r *Runner) halt(state State) {
	if r.empty(state); r.records != nil {
		r.forget()
	}
}

// empty drops all that the runner holds of its place.
func (r *Runner) empty(state State) {
	r.state, r.nested = state, 0
	r.stack, r.calls, r.options = r.stack[:0], r.calls[:0], r.options[:0]
	r.stage.clear()
	r.staged.clear()
}

// move plays from pc to the next stop.
func (r *Runner) move(pc int32) error {
	r.state, r.budget, r.round = Stepping, r.story.options.StepLimit, nil
	var err error
	if r.records == nil {
		err = r.run(pc, program.None)
	} else {
		err = r.runRecorded(pc)
	}
	if err != nil {
		err = r.fail(err)
	} else if r.story.program.Translation != nil {
		r.translateStop(nil)
	}
	if len(r.story.changes.list) > 0 {
		r.announceMove()
	}
	return err
}
