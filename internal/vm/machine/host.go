package machine

import (
	"fmt"
	"strings"

	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Host answers one runner for the game. An error keeps its code if it has one.
type Host interface {
	// Function returns the game's function of a name, or nil, and FunctionNames lists them.
	Function(name string) Function
	FunctionNames() []string
	// Builtin returns a builtin that another package implements, or nil.
	Builtin(name string) Function
	// Has tells whether a subject holds a feature, and Read gives its value.
	Has(subject, feature string) (bool, error)
	Read(subject, feature string) (value.Value, error)
	// Query answers a key of a Markdown script, or gives an unset value.
	Query(key string) (value.Value, error)
	// Noun returns a copy of the noun that the game has given a name, or nil.
	Noun(name string) (*english.Noun, error)
}

// Function is a builtin or a function of the game. A story's runners share it. It must not keep args.
type Function func(r *Runner, args []value.Value) (value.Value, error)

// Rebind makes the story ask its host for each function again.
func (s *Story) Rebind() { clear(s.functions) }

// answered checks what the host gave back, and that it has not stopped the runner meanwhile.
func (r *Runner) answered(answer value.Value, err error) (value.Value, error) {
	switch {
	case r.State != Stepping:
		return answer, ErrInterrupted
	case err != nil:
		return answer, err
	}
	return answer, value.Admit(answer)
}

func (r *Runner) call(in *program.Instr) (value.Value, error) {
	s := r.Story
	callee := &s.Program.Callees[in.C]
	height := len(r.Stack)
	if callee.Count > 0 {
		if err := r.push(in.B); err != nil {
			return value.Value{}, err
		}
		height -= int(callee.Count) - 1
	}
	function := s.functions[in.C]
	if function == nil {
		function = r.bind(callee)
		if function == nil {
			return value.Value{}, r.unknownFunction(callee)
		}
		s.functions[in.C] = function
	}
	result, err := function(r, r.Stack[height:])
	if r.State != Stepping {
		return result, ErrInterrupted
	}
	r.spendOnCall(callee.Name, r.Stack[height:], result)
	r.Stack = r.Stack[:height]
	if err != nil {
		return result, err
	}
	return result, value.Admit(result)
}

func (r *Runner) has(holder, name value.Value) (value.Value, error) {
	if items, ok := holder.AsList(); ok {
		return value.Bool(value.IndexOf(items, name) >= 0), nil
	}
	key, isKey := name.AsString()
	if dict, ok := holder.AsDict(); ok && isKey {
		_, found := dict.Get(key)
		return value.Bool(found), nil
	}
	subject, isSubject := holder.AsString()
	if !isSubject || !isKey {
		return holder, value.Faultf("type-mismatch", "`has` needs a list, or else a dict or a subject and then a name; got %s and %s", holder.Kind(), name.Kind())
	}
	held, err := r.Host.Has(subject, key)
	return r.answered(value.Bool(held), err)
}

func (r *Runner) field(in *program.Instr) (value.Value, error) {
	holder, err := r.read(in.B)
	if err != nil {
		return holder, err
	}
	key, _ := r.peek(in.C).AsString()
	if subject, ok := holder.AsString(); ok && !in.Alt() {
		return r.answered(r.Host.Read(subject, key))
	}
	return value.Field(holder, key)
}

func (r *Runner) query(in *program.Instr) (value.Value, error) {
	key, _ := r.peek(in.B).AsString()
	answer, err := r.answerTo(key)
	want := value.Want(in.Operator())
	switch {
	case r.State != Stepping:
		return answer, ErrInterrupted
	case want == value.WantWeight && (err == nil || Coded(err).Code == "overflow"):
		_, err = weightOf(answer)
	case err != nil:
	case want == value.WantBool && !answer.IsSet():
		answer = value.Bool(false)
	case want == value.WantBool && answer.Kind() != value.KindBool:
		err = value.Faultf("wrong-answer-kind", "a condition needs true or false, got %s", answer.Kind())
	}
	if err != nil {
		failure := Coded(err)
		failure.Message, failure.Line = fmt.Sprintf("`%s`: %s", key, failure.Message), int(in.C)
		return answer, failure
	}
	return answer, nil
}

// answerTo asks the game for a key, then tries it as a variable, then as a
// subject's feature. After either, more dots read the keys of dicts.
func (r *Runner) answerTo(key string) (value.Value, error) {
	if answer, err := r.answered(r.Host.Query(key)); err != nil || answer.IsSet() {
		return answer, err
	}
	if answer, err := r.fetchNamed(key); err != nil || answer.IsSet() {
		return answer, err
	}
	path := strings.Split(key, ".")
	answer, err := r.fetchNamed(path[0])
	if err != nil {
		return answer, err
	}
	if !answer.IsSet() && len(path) > 1 {
		answer, err = r.answered(r.Host.Read(path[0], path[1]))
		if err != nil {
			switch Coded(err).Code {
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

// WantsAnswer reports whether the runner is at a command whose result the script assigns.
func (r *Runner) WantsAnswer() bool {
	return r.State == AtCommand && r.Story.Program.Code[r.PC+1].Op == program.OpAnswer
}

// Answer goes on from such a command with its result. From any other stop it is [Runner.Advance].
func (r *Runner) Answer(result value.Value) error {
	if !r.WantsAnswer() {
		return r.Advance()
	}
	r.leave()
	r.Stack = append(r.Stack[:0], result)
	return r.move(r.PC + 1)
}

func (r *Runner) takeAnswer() (value.Value, error) {
	if len(r.Stack) == 0 || !r.Stack[0].IsSet() {
		name, _ := CommandAt(r.Story.Program, r.PC-1)
		return value.Value{}, value.Faultf("no-answer", "the command `%s` gave no value to go on with; its handler must return one, or give one later", name)
	}
	answer := r.pop(1)[0]
	return answer, value.Admit(answer)
}
