package ebreplique

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/runner"
)

// Funcs of the commonest types are called directly, with no allocation. Through
// reflection alone, the benchmark's story takes 22% more instructions.
// Arguments that do not fit go on to reflection, which says why.

// scalar lists the types that direct calls convert.
type scalar interface{ bool | int | float64 | string }

// directCommand calls a handler if the arguments fit it.
type directCommand func(call Call, args []Value) (flow Flow, fits bool, err error)

func fromValue[T scalar](v Value) (out T, ok bool) {
	switch into := any(&out).(type) {
	case *int:
		n, isInt := value.Value(v).ExactInt()
		*into, ok = int(n), isInt && int64(int(n)) == n
	case *string:
		*into, ok = v.AsString()
	case *float64:
		*into, ok = value.Value(v).ExactFloat()
	case *bool:
		*into, ok = v.AsBool()
	}
	return out, ok
}

// toValue returns the zero Value for a type that is no scalar.
func toValue[T any](in T) Value {
	switch from := any(&in).(type) {
	case *int:
		return dialogue.Int(int64(*from))
	case *bool:
		return dialogue.Bool(*from)
	case *float64:
		return dialogue.Float(*from)
	case *string:
		return dialogue.String(*from)
	}
	return Value{}
}

// take converts the arguments of a func that has count parameters, up to two.
func take[A, B scalar](args []Value, count int) (a A, b B, fits bool) {
	fits = len(args) == count
	if fits && count > 0 {
		a, fits = fromValue[A](args[0])
	}
	if fits && count > 1 {
		b, fits = fromValue[B](args[1])
	}
	return a, b, fits
}

// bindCommand returns nil for a handler that needs reflection.
func bindCommand(fn any) directCommand {
	for _, bind := range [...]func(any) directCommand{
		bindCommandOf[string, int], bindCommandOf[string, string], bindCommandOf[string, float64], bindCommandOf[string, bool],
		bindCommandOf[int, int], bindCommandOf[int, string], bindCommandOf[float64, float64], bindCommandOf[bool, bool],
	} {
		if direct := bind(fn); direct != nil {
			return direct
		}
	}
	return nil
}

// bindCommandOf binds a handler that takes nothing, an A, or an A and a B, by giving it the fullest form.
func bindCommandOf[A, B scalar](fn any) directCommand {
	switch f := fn.(type) {
	case func():
		return commandOf(0, func(Call, A, B) (Flow, error) { f(); return Done, nil })
	case func() error:
		return commandOf(0, func(Call, A, B) (Flow, error) { return Done, f() })
	case func(Call) Flow:
		return commandOf(0, func(call Call, _ A, _ B) (Flow, error) { return f(call), nil })
	case func(Call) error:
		return commandOf(0, func(call Call, _ A, _ B) (Flow, error) { return Done, f(call) })
	case func(Call) (Flow, error):
		return commandOf(0, func(call Call, _ A, _ B) (Flow, error) { return f(call) })
	case func(A):
		return commandOf(1, func(_ Call, a A, _ B) (Flow, error) { f(a); return Done, nil })
	case func(A) error:
		return commandOf(1, func(_ Call, a A, _ B) (Flow, error) { return Done, f(a) })
	case func(Call, A) Flow:
		return commandOf(1, func(call Call, a A, _ B) (Flow, error) { return f(call, a), nil })
	case func(Call, A) error:
		return commandOf(1, func(call Call, a A, _ B) (Flow, error) { return Done, f(call, a) })
	case func(Call, A) (Flow, error):
		return commandOf(1, func(call Call, a A, _ B) (Flow, error) { return f(call, a) })
	case func(A, B):
		return commandOf(2, func(_ Call, a A, b B) (Flow, error) { f(a, b); return Done, nil })
	case func(A, B) error:
		return commandOf(2, func(_ Call, a A, b B) (Flow, error) { return Done, f(a, b) })
	case func(Call, A, B) Flow:
		return commandOf(2, func(call Call, a A, b B) (Flow, error) { return f(call, a, b), nil })
	case func(Call, A, B) error:
		return commandOf(2, func(call Call, a A, b B) (Flow, error) { return Done, f(call, a, b) })
	case func(Call, A, B) (Flow, error):
		return commandOf(2, f)
	}
	return nil
}

func commandOf[A, B scalar](count int, handle func(Call, A, B) (Flow, error)) directCommand {
	return func(call Call, args []Value) (flow Flow, fits bool, err error) {
		a, b, fits := take[A, B](args, count)
		if fits {
			flow, err = handle(call, a, b)
		}
		return flow, fits, err
	}
}

// bindFunction returns otherwise for a function that needs reflection.
func bindFunction(fn any, otherwise runner.Function) runner.Function {
	for _, bind := range [...]func(any, runner.Function) runner.Function{
		bindResult[bool], bindResult[int], bindResult[float64], bindResult[string],
	} {
		if direct := bind(fn, otherwise); direct != nil {
			return direct
		}
	}
	return otherwise
}

func bindResult[R scalar](fn any, otherwise runner.Function) runner.Function {
	switch f := fn.(type) {
	case func() R:
		return functionOf(0, otherwise, func(_, _ int) (R, error) { return f(), nil })
	case func(int) R:
		return functionOf(1, otherwise, func(a, _ int) (R, error) { return f(a), nil })
	case func(string) R:
		return functionOf(1, otherwise, func(a, _ string) (R, error) { return f(a), nil })
	case func(float64) R:
		return functionOf(1, otherwise, func(a, _ float64) (R, error) { return f(a), nil })
	case func(int) (R, error):
		return functionOf(1, otherwise, func(a, _ int) (R, error) { return f(a) })
	case func(string) (R, error):
		return functionOf(1, otherwise, func(a, _ string) (R, error) { return f(a) })
	case func(int, int) R:
		return functionOf(2, otherwise, func(a, b int) (R, error) { return f(a, b), nil })
	case func(string, int) R:
		return functionOf(2, otherwise, func(a string, b int) (R, error) { return f(a, b), nil })
	case func(string, string) R:
		return functionOf(2, otherwise, func(a, b string) (R, error) { return f(a, b), nil })
	}
	return nil
}

func functionOf[A, B, R scalar](count int, otherwise runner.Function, f func(A, B) (R, error)) runner.Function {
	return func(r *runner.Runner, args []Value) (Value, error) {
		if a, b, fits := take[A, B](args, count); fits {
			result, err := f(a, b)
			return toValue(result), err
		}
		return otherwise(r, args)
	}
}
