package runner

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/resume"
)

// Save returns the story and its runners as JSON, but for transient runners. It
// works at any moment: a runner inside a function is saved at the start of its
// statement. It fails if two runners have one key.
func (s *Story) Save() ([]byte, error) {
	data, err := s.core.Save()
	return data, bridge.Error(err)
}

// Load replaces the story's state with a save's, which may be of other scripts,
// and reports on each runner that did not simply resume [Exact].
//
// A runner takes the saved state of its key, or is reset if there is none. A
// saved runner with no taker waits for [Story.NewRunner]. No statement runs: a
// runner stands at its stop again, or is [Ready] to be advanced.
//
// The error is a [*dialogue.Error], invalid-save or broken-script, and then nothing has changed.
func (s *Story) Load(data []byte) ([]Resumption, error) { return s.restored(s.core.Load(data)) }

// Reset starts a new game: it is a [Story.Load] of a story at its beginning.
func (s *Story) Reset() error {
	_, err := s.Load(save.Blank())
	return err
}

// Forget drops the state of a key. A runner that has the key is stopped, and starts afresh.
func (s *Story) Forget(key string) { s.core.Forget(key) }

// Reload makes the story play another version of its project, as if it were
// saved and loaded there, transient runners included. A runner at a command
// stays there if it can, and the command is not to be issued again. Nothing
// from before can be rewound. The story keeps its language.
//
// If a script that had no errors has some, Reload fails with broken-script and
// changes nothing.
func (s *Story) Reload(project *dialogue.Project) ([]Resumption, error) {
	return s.restored(s.core.Reload(bridge.Program(project)))
}

// restored returns the outcome of a load, a reload or a change of language as games see it.
func (s *Story) restored(reports []resume.Report, err error) (public []Resumption, _ error) {
	s.blocks = blocks{} // they would keep the old program alive
	for i := range reports {
		public = append(public, s.resumption(&reports[i]))
	}
	return public, bridge.Error(err)
}

// CanRewind reports whether [Runner.Rewind] would succeed.
func (r *Runner) CanRewind() bool {
	moves, _ := r.core.MovesToRewind()
	return moves > 0
}

// Rewind goes back to the line or group before this stop. It takes back what
// this runner has written, remembered and drawn since, and leaves what the game
// and other runners did. See [Options.Rewind].
//
// It is refused with cannot-rewind where it would cross a command that is not
// repeatable, or undo another's write.
func (r *Runner) Rewind() error { return bridge.Error(r.core.Rewind()) }

// Resumed says how well a runner's place was found in today's scripts.
type Resumed uint8

// The outcomes.
const (
	// Exact is at the same stop, even if that was reworded or moved.
	Exact Resumed = iota
	// Nearby is after the nearest earlier statement that is still there: the stop
	// or a waiting detour is gone, or a command or an assignment moved across it.
	Nearby
	// Lost is nowhere: the stop's node is gone, and the runner has finished.
	Lost
)

func (r Resumed) String() string { return [...]string{"exact", "nearby", "lost"}[r] }

// Resumption tells how a runner came through a load or a reload.
type Resumption struct {
	// Key is the runner's, and File and Node name the node of its stop.
	Key, File, Node string
	Resumed         Resumed
	// Interrupted is the command that was being waited for, and now counts as over.
	Interrupted *dialogue.Command
	// Skipped lists, without their arguments, the commands that an edit has moved out of
	// play's way before they ran, and those that a detour moved so could have led to.
	Skipped []dialogue.Command
	// Assigned names the variables that had no value, and have got one from an assignment that is new above the stop.
	Assigned []string
	// Err is the error of an expression that is new to the stop. It has left the runner [Idle].
	Err error
}

// Resumption tells how the runner came through the last load or reload, and
// whether there is anything to tell: there is not if it simply resumed [Exact].
// For a runner that took over a saved one when it was made, it tells of that.
func (r *Runner) Resumption() (Resumption, bool) {
	if r.core.Report == nil {
		return Resumption{Key: r.core.Key}, false
	}
	return r.story.resumption(r.core.Report), true
}

func (s *Story) resumption(report *resume.Report) Resumption {
	public := Resumption{Key: report.Key, File: report.File, Node: report.Node, Resumed: Resumed(report.Resumed), Assigned: report.Assigned, Err: bridge.Error(report.Err)}
	if report.Interrupted != nil {
		public.Interrupted = new(s.command(*report.Interrupted))
	}
	for _, command := range report.Skipped {
		public.Skipped = append(public.Skipped, s.command(command))
	}
	return public
}

// Resumes reports whether the runner is at a command that the game had been
// given before a save, and that a load has made it issue again. See [Host.Resumable].
func (r *Runner) Resumes() bool { return r.core.Resumes() }

// Progress says how far the game has got with the command that a runner stands at.
type Progress uint8

// The stages of a command.
const (
	// Done is saved as the place after the command. It is also right from inside the command.
	Done Progress = iota
	// Waiting counts as over after a load, unless the command is resumable.
	Waiting
	// Due is before the game has been given the command, which a load then issues.
	Due
)
