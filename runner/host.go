package runner

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// Host answers for the game. Any of its fields may be nil. Commands are not
// here: they are stops.
//
// An error from Has, Read, Query or Noun keeps its code if it is a [*dialogue.Error].
type Host struct {
	// Function returns the game's function of this name, or nil. A story keeps
	// the answer until [Story.Rebind].
	Function func(name string) Function
	// FunctionNames lists them, so that an unknown-function error can offer the closest.
	FunctionNames iter.Seq[string]
	// Has tells whether a subject holds a feature, and Read gives its value.
	Has  func(r *Runner, subject, feature string) (bool, error)
	Read func(r *Runner, subject, feature string) (dialogue.Value, error)
	// Query answers a key of a Markdown script. After an unset value, the
	// runner tries a variable of that name, then a subject's feature.
	Query func(r *Runner, key string) (dialogue.Value, error)
	// Noun returns the noun that the game has given this name, or nil.
	Noun func(r *Runner, name string) (*dialogue.Noun, error)
	// Repeatable tells whether a command may be issued twice: again after a
	// load that found it waiting, or after a rewind across it.
	Repeatable func(command string) bool
	// Resumable, unless it is nil, answers in place of Repeatable for a load.
	Resumable func(command string) bool
	// Progress tells a save how far the game has got with a runner's command.
	// Without it, one that says await is [Waiting] and any other is [Done].
	Progress func(r *Runner) Progress
}

// Function is a function of the game. It must not keep args.
type Function func(r *Runner, args []dialogue.Value) (dialogue.Value, error)

// host is a Runner as the machine sees it: a [machine.Host] that asks the story's [Host].
type host Runner

func runnerOf(m *machine.Runner) *Runner { return (*Runner)(m.Host.(*host)) }

func (h *host) Function(name string) machine.Function {
	s := h.story
	var function Function
	if s.host.Function != nil {
		function = s.host.Function(name)
	}
	if function == nil {
		return nil
	}
	return func(m *machine.Runner, args []value.Value) (value.Value, error) {
		height := len(s.arguments)
		for _, arg := range args {
			s.arguments = append(s.arguments, dialogue.Value(arg))
		}
		result, err := function(runnerOf(m), s.arguments[height:])
		s.arguments = s.arguments[:height]
		if err != nil {
			err = &diag.Failure{Code: "function-failed", Message: fmt.Sprintf("`%s`: %v", name, err), Err: err}
		}
		return value.Value(result), err
	}
}

func (h *host) FunctionNames() []string {
	if h.story.host.FunctionNames == nil {
		return nil
	}
	return slices.Collect(h.story.host.FunctionNames)
}

func (*host) Builtin(name string) machine.Function {
	switch name {
	case "phrase":
		return func(m *machine.Runner, args []value.Value) (value.Value, error) {
			return runnerOf(m).phrases.Builtin(args)
		}
	case program.HeldFunction:
		return func(m *machine.Runner, args []value.Value) (value.Value, error) {
			return runnerOf(m).core.Translator.Held(args)
		}
	}
	return nil
}

func (h *host) Has(subject, feature string) (bool, error) {
	if h.story.host.Has == nil {
		return false, unknownFeature(feature)
	}
	return h.story.host.Has((*Runner)(h), subject, feature)
}

func (h *host) Read(subject, feature string) (value.Value, error) {
	if h.story.host.Read == nil {
		return value.Value{}, unknownFeature(feature)
	}
	v, err := h.story.host.Read((*Runner)(h), subject, feature)
	return value.Value(v), err
}

func unknownFeature(name string) error {
	return value.Faultf("unknown-feature", "the game has no feature `%s`", name)
}

func (h *host) Query(key string) (value.Value, error) {
	if h.story.host.Query == nil {
		return value.Value{}, nil
	}
	v, err := h.story.host.Query((*Runner)(h), key)
	return value.Value(v), err
}

func (h *host) Noun(name string) (*english.Noun, error) {
	if h.story.host.Noun == nil {
		return nil, nil
	}
	noun, err := h.story.host.Noun((*Runner)(h), name)
	if noun == nil {
		return nil, err
	}
	return new(bridge.Noun(noun)), err
}
