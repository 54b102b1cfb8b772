package machine

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/state/save"
)

// Runner plays one dialogue at a time, and has variables of its own.
type Runner struct {
	Story *Story
	Position
	// File is the script that the runner starts in.
	File string
	Host Host
	// Followers hear of each move, in order.
	Followers []Follower
	// Driver is nil unless the story is being explored.
	Driver Driver
	// Language is that of the text being evaluated, or "" for the scripts' own.
	Language string
	// Moves counts the moves, so that others can tell when one has begun.
	Moves int
	// refreshedAt is the last of them that only evaluated a group afresh.
	refreshedAt int
	// OwnCells holds what the runner remembers apart from the story. Play writes it through [Runner.Remember].
	OwnCells map[int32]int64

	// frame holds the temporaries and the most used of the runner's variables, and far the rest.
	frame []value.Value
	far   map[string]value.Value

	// These belong to the move in progress. budget is the number of steps
	// left, and options holds those of the pick being evaluated.
	budget    int
	offering  offering
	redrawing redrawing
	options   []option
	undoLog   []Undo
	// nested counts the calls of Evaluate in progress. If the outermost was made
	// outside a move, resting is where the runner really stands.
	nested  int32
	resting resting
	home    home
}

// Follower keeps state of its own in step with a runner's moves.
type Follower interface {
	// Leaving is called when a start or an answer has been accepted, before anything changes.
	Leaving()
	// Moved is called when the move is over, even by an error or a panic, and before observers are told.
	Moved()
}

// Driver steers a runner for the explorer.
type Driver interface {
	// Step sees each instruction before it runs. At the start of a statement it
	// may pause, which leaves the runner Ready.
	Step(pc int32) (pause bool)
	// Draw takes the place of chance, with an outcome from 0 to last.
	Draw(last uint64) uint64
}

// Of returns the machine behind a *runner.Runner. That package sets it, so
// that the explorer can reach what games cannot.
var Of func(public any) *Runner

// NewRunner returns an idle runner. With no seed, its draws differ on each run.
func (s *Story) NewRunner(file string, host Host, seed *uint64) *Runner {
	r := &Runner{Story: s, File: file, Host: host, frame: slices.Clone(s.Program.Frame)}
	r.Random = save.NewRandom(seed)
	return r
}

// Steps returns the number of steps that the last move took.
func (r *Runner) Steps() int { return r.Story.options.StepLimit - r.budget }

// Start enters a node of the runner's script, or for "" its usual entry, with arguments
// for its parameters, and plays to the first stop.
func (r *Runner) Start(node string, args ...value.Value) error {
	p := r.Story.Program
	file := p.FindFile(r.File)
	switch {
	case r.Running():
		return r.Refuse("still-running", "the dialogue has not ended; stop it first")
	case file == nil:
		return r.Refuse("unknown-file", "the project has no script at this path"+diag.DidYouMean(r.File, p.ScriptPaths()))
	case len(file.Errors) > 0:
		return BrokenScript(r.File, "the script has errors", file.Errors)
	}
	entry := p.FindNode(file, norm.NFC.String(node))
	switch {
	case entry == nil && node == "":
		return r.Refuse("unknown-node", "the script has no node to start at")
	case entry == nil:
		return r.Refuse("unknown-node", "the script has no node `"+node+"`"+p.SuggestNode(file, node))
	}
	if err := entry.CheckArguments(len(args)); err != nil {
		return r.Refuse("wrong-node-arity", err.Error())
	}
	for _, arg := range args {
		if err := value.Admit(arg); err != nil {
			return Coded(err)
		}
	}
	r.leave()
	r.Locals = append(r.Locals[:0], args...)
	return r.move(p.Stmts[entry.Stmt].Start)
}

// Advance goes on from any stop but choices, or from being [Ready].
func (r *Runner) Advance() error {
	if r.State <= Stepping || r.State == AtChoices {
		return r.refuseAnswer()
	}
	r.leave()
	if r.State == AtLine {
		r.KeepLine()
	}
	r.Stack = r.Stack[:0]
	return r.move(r.PC + 1)
}

// Empty ends whatever the runner was doing, and leaves it in a state. Its variables and its generator stay.
func (r *Runner) Empty(state State) {
	r.Position = Position{State: state, PC: r.PC, Random: r.Random, Stack: r.Stack[:0], Calls: r.Calls[:0],
		Locals: r.Locals[:0], Pending: r.Pending, Draws: r.Draws, Stage: r.Stage[:0], values: r.values}
	r.clearChoices()
	r.options = r.options[:0]
	r.nested, r.home = 0, home{}
}

func (r *Runner) leave() {
	for _, follower := range r.Followers {
		follower.Leaving()
	}
}

func (r *Runner) moved() {
	for _, follower := range r.Followers {
		follower.Moved()
	}
}

// Begin counts a new move, and gives it all its steps.
func (r *Runner) Begin() {
	r.Moves++
	r.budget = r.Story.options.StepLimit
	r.undoLog = r.undoLog[:0]
}

// move plays from pc to the next stop, and then tells observers what has changed.
func (r *Runner) move(pc int32) (err error) {
	r.Begin()
	r.State = Stepping
	if traced := r.Driver != nil || len(r.Passes)+len(r.Ran) > 0; traced || len(r.Followers) > 0 {
		err = r.runWatched(pc, traced)
	} else {
		err = r.Fail(r.run(pc, r.Story.Program.Code, false))
	}
	if len(r.Story.changes) > 0 {
		r.announceMove()
	}
	return err
}

func (r *Runner) runWatched(pc int32, traced bool) error {
	defer r.moved()
	err := r.run(pc, r.Story.Program.Code, traced)
	r.dropPasses()
	return r.Fail(err)
}
