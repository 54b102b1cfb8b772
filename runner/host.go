package runner

import (
	"fmt"
	"iter"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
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
	// Progress tells a save how far the game has got with a runner's command.
	// Without it, one that says await is [Waiting] and any other is [Done].
	Progress func(r *Runner) Progress
}

// Function is a function of the game. It must not keep args.
type Function func(r *Runner, args []dialogue.Value) (dialogue.Value, error)

// Rebind makes the story ask its host for each function again.
func (s *Story) Rebind() { clear(s.functions) }

// answered vets what the host gave back.
func (r *Runner) answered(given dialogue.Value, err error) (value.Value, error) {
	answer := value.Value(given)
	switch {
	case r.state != Stepping:
		return answer, errInterrupted
	case err != nil:
		return answer, err
	}
	return answer, value.Admit(answer)
}

func (r *Runner) call(in *program.Instr) (value.Value, error) {
	s := r.story
	callee := &s.program.Callees[in.C]
	height := len(r.stack)
	if callee.Count > 0 {
		if err := r.push(in.B); err != nil {
			return value.Value{}, err
		}
		height -= int(callee.Count) - 1
	}
	function := s.functions[in.C]
	if function == nil {
		if function = s.bind(callee); function == nil {
			return value.Value{}, s.unknownFunction(callee.Name)
		}
		s.functions[in.C] = function
	}
	result, err := function(r, r.stack[height:])
	if r.state != Stepping {
		return result, errInterrupted
	}
	r.stack = r.stack[:height]
	if own, ok := err.(builtinError); ok { //nolint:errorlint // one that a game has wrapped is the game's
		return result, own.error
	} else if err != nil {
		return result, &dialogue.Error{Code: "function-failed", Message: fmt.Sprintf("`%s`: %v", callee.Name, err), Err: err}
	}
	return result, value.Admit(result)
}

func (r *Runner) has(holder, name value.Value) (value.Value, error) {
	key, isKey := name.AsString()
	if dict, ok := holder.AsDict(); ok && isKey {
		_, found := dict.Get(key)
		return value.Bool(found), nil
	}
	subject, isSubject := holder.AsString()
	switch {
	case !isSubject || !isKey:
		return holder, value.Faultf("type-mismatch", "`has` needs a dict or a subject, then a name; got %s and %s", holder.Kind(), name.Kind())
	case r.story.options.Host.Has == nil:
		return holder, unknownFeature(key)
	}
	held, err := r.story.options.Host.Has(r, subject, key)
	return r.answered(dialogue.Bool(held), err)
}

func (r *Runner) field(in *program.Instr) (value.Value, error) {
	holder, err := r.read(in.B)
	if err != nil {
		return holder, err
	}
	key, _ := r.peek(in.C).AsString()
	if subject, ok := holder.AsString(); ok && !in.Alt() {
		return r.feature(subject, key)
	}
	return value.Field(holder, key)
}

func (r *Runner) feature(subject, feature string) (value.Value, error) {
	if r.story.options.Host.Read == nil {
		return value.Value{}, unknownFeature(feature)
	}
	return r.answered(r.story.options.Host.Read(r, subject, feature))
}

func unknownFeature(name string) error {
	return value.Faultf("unknown-feature", "the game has no feature `%s`", name)
}

func (r *Runner) query(in *program.Instr) (value.Value, error) {
	key, _ := r.peek(in.B).AsString()
	answer, err := r.answerTo(key)
	want := value.Want(in.Operator())
	switch {
	case r.state != Stepping:
		return answer, errInterrupted
	case want == value.WantWeight && (err == nil || coded(err).Code == "overflow"):
		_, err = weightOf(answer)
	case err != nil:
	case want == value.WantBool && !answer.IsSet():
		answer = value.Bool(false)
	case want == value.WantBool && answer.Kind() != value.KindBool:
		err = value.Faultf("wrong-answer-kind", "a condition needs true or false, got %s", answer.Kind())
	}
	if err != nil {
		failure := coded(err)
		failure.Message, failure.Line = fmt.Sprintf("`%s`: %s", key, failure.Message), int(in.C)
		return answer, failure
	}
	return answer, nil
}

// answerTo asks the game for a key, then tries it as a variable, then as a
// subject's feature. After either, more dots read the keys of dicts.
func (r *Runner) answerTo(key string) (value.Value, error) {
	if ask := r.story.options.Host.Query; ask != nil {
		if answer, err := r.answered(ask(r, key)); err != nil || answer.IsSet() {
			return answer, err
		}
	}
	if answer := value.Value(r.Variable(key)); answer.IsSet() {
		return answer, nil
	}
	path := strings.Split(key, ".")
	answer := value.Value(r.Variable(path[0]))
	if !answer.IsSet() && len(path) > 1 {
		var err error
		if answer, err = r.feature(path[0], path[1]); err != nil {
			switch coded(err).Code {
			case "feature-has-no-value":
				answer, err = r.has(value.String(path[0]), value.String(path[1]))
			case "unknown-feature", "unknown-subject", "feature-not-held":
				answer, err = value.Value{}, nil
			}
		}
		if err != nil {
			return answer, err
		}
		path = path[1:]
	}
	for _, name := range path[1:] {
		dict, _ := answer.AsDict()
		answer, _ = dict.Get(name)
	}
	return answer, nil
}
