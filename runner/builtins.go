package runner

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// builtinError tells a builtin's failure, which has its code, from a game's.
type builtinError struct{ error }

// function is a builtin, or a [Function] of the game.
type function func(r *Runner, args []value.Value) (value.Value, error)

// bind returns the function that a script means by a name, or nil.
func (s *Story) bind(callee *program.Callee) function {
	if callee.Name == program.HeldFunction {
		return (*Runner).held
	}
	known := builtin.Lookup(callee.Name)
	if ask := s.options.Host.Function; ask != nil && (known == nil || known.Replaceable) {
		if games := ask(callee.Name); games != nil {
			return func(r *Runner, args []value.Value) (value.Value, error) {
				height := len(s.arguments)
				for _, arg := range args {
					s.arguments = append(s.arguments, dialogue.Value(arg))
				}
				result, err := games(r, s.arguments[height:])
				s.arguments = s.arguments[:height]
				return value.Value(result), err
			}
		}
	}
	if known == nil {
		return nil
	}
	compute := statefulBuiltin(known.Name)
	if known.Pure != nil {
		compute = func(_ *Runner, args []value.Value) (value.Value, error) { return known.Pure(args) }
	}
	if compute == nil {
		return nil
	}
	return func(r *Runner, args []value.Value) (result value.Value, err error) {
		if err = known.CheckCount(len(args)); err == nil {
			result, err = compute(r, args)
		}
		if err == nil {
			return result, nil
		}
		if _, hasCode := errors.AsType[*dialogue.Error](err); !hasCode {
			err = value.Faultf("builtin-failed", "`%s`: %v", known.Name, err)
		}
		return result, builtinError{err}
	}
}

// statefulBuiltin returns a builtin that needs the runner. Its failure is
// builtin-failed, unless it is a [*dialogue.Error].
func statefulBuiltin(name string) function {
	switch name {
	case "visits":
		return (*Runner).visits
	case "random":
		return (*Runner).randomInt
	case "phrase":
		return (*Runner).phrase
	case "plural":
		return pluralBy(plural.Cardinal)
	case "ordinal":
		return pluralBy(plural.Ordinal)
	}
	return nil
}

func (s *Story) unknownFunction(name string) error {
	var known []string
	for _, b := range builtin.All {
		known = append(known, b.Name)
	}
	for _, callee := range s.program.Callees {
		if callee.Kind == program.CallsFunction && callee.Name != name && callee.Name != program.HeldFunction && s.bind(&callee) != nil {
			known = append(known, callee.Name)
		}
	}
	if names := s.options.Host.FunctionNames; names != nil {
		known = slices.AppendSeq(known, names)
	}
	return value.Faultf("unknown-function", "the game has no function `%s`%s", name, diag.DidYouMean(name, known))
}

func (r *Runner) visits(args []value.Value) (value.Value, error) {
	p := r.story.program
	stmt := p.StmtAt(r.pc)
	if stmt == program.None {
		return value.Value{}, errors.New("no dialogue is playing")
	}
	node := p.NodeOf(stmt)
	if len(args) == 1 {
		target, ok := args[0].AsString()
		if !ok {
			return value.Value{}, builtin.Expected("a node's name", args[0])
		}
		var err error
		if node, err = p.NodeNamed(node, target); err != nil {
			return value.Value{}, err
		}
	}
	return value.Int(r.story.cells[node.Cell]), nil
}

func (r *Runner) randomInt(args []value.Value) (value.Value, error) {
	low, lowIsInt := args[0].AsInt()
	high, highIsInt := args[1].AsInt()
	switch {
	case !lowIsInt || !highIsInt:
		return value.Value{}, fmt.Errorf("expected two ints, got %s and %s", args[0].Kind(), args[1].Kind())
	case low > high:
		return value.Value{}, fmt.Errorf("%d is above %d; put the smaller first", low, high)
	}
	return value.Int(low + int64(r.draw(uint64(high-low), nil))), nil
}

func pluralBy(rules *plural.Rules) function {
	var name string
	var tag language.Tag
	return func(r *Runner, args []value.Value) (value.Value, error) {
		if writtenIn := r.writtenIn(); writtenIn != name {
			name, tag = writtenIn, language.Make(writtenIn)
		}
		return builtin.Plural(rules, tag, args[0], args[1])
	}
}
