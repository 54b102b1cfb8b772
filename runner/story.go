package runner

import (
	"cmp"
	"log/slog"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/resume"
	"github.com/ebreplique/replique/internal/vm/translate"
	"golang.org/x/text/unicode/norm"
)

// StoryOptions configures a [Story]. The zero value works.
type StoryOptions struct {
	Host Host
	// StepLimit bounds the assignments, tests, jumps and returns between two
	// stops. The default is 100,000.
	StepLimit int
	// DepthLimit bounds the detours and calls that wait. The default is 10,000.
	DepthLimit int
	// Logger takes warnings. The default is [slog.Default].
	Logger *slog.Logger
}

// Story is one playthrough of a project: its shared variables, what it
// remembers, and its runners.
type Story struct {
	core resume.Story
	host Host
	// arguments is a stack of those of the game's functions that are running.
	arguments []dialogue.Value
	blocks    blocks
}

// NewStory returns a story at its beginning. The options may be nil.
func NewStory(project *dialogue.Project, options *StoryOptions) *Story {
	options = cmp.Or(options, &StoryOptions{})
	s := &Story{host: options.Host}
	s.core.Story = machine.NewStory(bridge.Program(project), machine.Options{StepLimit: options.StepLimit, DepthLimit: options.DepthLimit, Logger: options.Logger})
	s.core.Repeatable, s.core.Resumable = s.host.Repeatable, s.host.Resumable
	if s.core.Resumable == nil {
		s.core.Resumable = s.host.Repeatable
	}
	if ask := s.host.Progress; ask != nil {
		s.core.Progress = func(m *machine.Runner) resume.Progress { return resume.Progress(ask(runnerOf(m))) }
	}
	translate.WarnOfBrokenEntries(s.core.Story)
	return s
}

// Project returns the project that the story plays.
func (s *Story) Project() *dialogue.Project { return bridge.Project(s.core.Program) }

// Rebind makes the story ask its host for each function again.
func (s *Story) Rebind() { s.core.Rebind() }

// Language returns the BCP 47 tag of the language that the story plays in.
func (s *Story) Language() string { return s.core.Program.PlayLanguage() }

// SetLanguage makes the story play in a language, such as "pt-BR", or in the
// one that it falls back to. Each runner stays at its stop, which now reads in
// that language. Nothing runs twice, and play is the same in every language.
//
// The language's files are read now, unless [dialogue.Project.Translate] has
// read them. It fails with unknown-language, and then nothing has changed.
func (s *Story) SetLanguage(language string) error {
	p, err := s.core.Program.Locale.Translate(language)
	if err == nil && p != s.core.Program {
		_, err = s.restored(s.core.Translate(p))
	}
	return bridge.Error(err)
}

// Variable returns a variable of replique.toml's [variables]. It is unset if there is none.
// One of [computed] is evaluated as by a new runner, with no script and no owner.
func (s *Story) Variable(name string) dialogue.Value {
	if s.core.Program.Computed[norm.NFC.String(name)] == nil {
		return dialogue.Value(s.core.Variable(name))
	}
	reader := s.NewRunner("", &Options{Transient: true})
	defer reader.Close()
	return reader.Variable(name)
}

// SetVariable writes a variable of replique.toml's [variables]. It refuses any
// other name, and a value that no script may hold.
func (s *Story) SetVariable(name string, v dialogue.Value) error {
	return bridge.Error(s.core.SetVariable(name, value.Value(v)))
}

// Change tells of a variable whose value has changed.
type Change struct {
	Name string
	// Runner owns the variable. It is nil for a shared one.
	Runner   *Runner
	Old, New dialogue.Value
}

// Observe calls notify for each variable that changes, until cancel is called.
// What a script changes is told when its runner reaches the next stop, once a
// variable however often it was written.
func (s *Story) Observe(notify func(Change)) (cancel func()) {
	return s.core.Observe(func(c machine.Change) {
		change := Change{Name: c.Name, Old: dialogue.Value(c.Old), New: dialogue.Value(c.New)}
		if c.Owner != nil {
			change.Runner = runnerOf(c.Owner)
		}
		notify(change)
	})
}
