package ebreplique

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/runner"
)

// Funcs of the commonest types are called directly, which saves the 200 ns of
// a reflected call. Arguments that do not fit go on to reflection, which says why.

// scalar lists the types that direct calls convert.
type scalar interface{ bool | int | float64 | string }

// directCommand calls a handler if the arguments fit it.
type directCommand func(call Call, args []Value) (flow Flow, fits bool, err error)

func fromValue[T scalar](v Value) (out T, ok bool) {
	switch into := any(&out).(type) {
	case *int:
		n, isInt := v.AsInt()
		*into, ok = int(n), isInt && int64(int(n)) == n
	case *string:
		*into, ok = v.AsString()
	case *float64:
		*into, ok = v.AsFloat()
	case *bool:
		*into, ok = v.AsBool()
	}
	return out, ok
}

// toValue returns the zero Value for a type that is no scalar.
func toValue[T any](in T) Value {
	switch from := any(&in).(type) {
	case *int:
		return Value(value.Int(int64(*from)))
	case *bool:
		return Value(value.Bool(*from))
	case *float64:
		return Value(value.Float(*from))
	case *string:
		return Value(value.String(*from))
	}
	return Value{}
}

func oneOf[A scalar](args []Value) (a A, fits bool) {
	if len(args) != 1 {
		return a, false
	}
	return fromValue[A](args[0])
}

func twoOf[A, B scalar](args []Value) (a A, b B, fits bool) {
	if len(args) != 2 {
		return a, b, false
	}
	a, fits = fromValue[A](args[0])
	if fits {
		b, fits = fromValue[B](args[1])
	}
	return a, b, fits
}

// bindCommand returns nil for a handler that needs reflection.
func bindCommand(fn any) directCommand {
	for _, bind := range [...]func(any) directCommand{
		bindCommandOfNone, bindCommandOf[bool], bindCommandOf[int], bindCommandOf[float64], bindCommandOf[string],
		bindCommandOfTwo[string, int], bindCommandOfTwo[string, string], bindCommandOfTwo[string, float64],
		bindCommandOfTwo[string, bool], bindCommandOfTwo[int, int], bindCommandOfTwo[int, string], bindCommandOfTwo[float64, float64],
	} {
		if direct := bind(fn); direct != nil {
			return direct
		}
	}
	return nil
}

//nolint:unparam // every form of handler is given the fullest one
func bindCommandOfNone(fn any) directCommand {
	var handle func(Call) (Flow, error)
	switch f := fn.(type) {
	case func():
		handle = func(Call) (Flow, error) { f(); return Done, nil }
	case func() error:
		handle = func(Call) (Flow, error) { return Done, f() }
	case func(Call) Flow:
		handle = func(call Call) (Flow, error) { return f(call), nil }
	case func(Call) error:
		handle = func(call Call) (Flow, error) { return Done, f(call) }
	case func(Call) (Flow, error):
		handle = f
	default:
		return nil
	}
	return func(call Call, args []Value) (flow Flow, fits bool, err error) {
		if len(args) == 0 {
			flow, err = handle(call)
			return flow, true, err
		}
		return Done, false, nil
	}
}

//nolint:unparam // every form of handler is given the fullest one
func bindCommandOf[A scalar](fn any) directCommand {
	var handle func(Call, A) (Flow, error)
	switch f := fn.(type) {
	case func(A):
		handle = func(_ Call, a A) (Flow, error) { f(a); return Done, nil }
	case func(A) error:
		handle = func(_ Call, a A) (Flow, error) { return Done, f(a) }
	case func(Call, A) Flow:
		handle = func(call Call, a A) (Flow, error) { return f(call, a), nil }
	case func(Call, A) error:
		handle = func(call Call, a A) (Flow, error) { return Done, f(call, a) }
	case func(Call, A) (Flow, error):
		handle = f
	default:
		return nil
	}
	return func(call Call, args []Value) (flow Flow, fits bool, err error) {
		if a, ok := oneOf[A](args); ok {
			flow, err = handle(call, a)
			return flow, true, err
		}
		return Done, false, nil
	}
}

//nolint:unparam // every form of handler is given the fullest one
func bindCommandOfTwo[A, B scalar](fn any) directCommand {
	var handle func(Call, A, B) (Flow, error)
	switch f := fn.(type) {
	case func(A, B):
		handle = func(_ Call, a A, b B) (Flow, error) { f(a, b); return Done, nil }
	case func(A, B) error:
		handle = func(_ Call, a A, b B) (Flow, error) { return Done, f(a, b) }
	case func(Call, A, B) Flow:
		handle = func(call Call, a A, b B) (Flow, error) { return f(call, a, b), nil }
	case func(Call, A, B) error:
		handle = func(call Call, a A, b B) (Flow, error) { return Done, f(call, a, b) }
	case func(Call, A, B) (Flow, error):
		handle = f
	default:
		return nil
	}
	return func(call Call, args []Value) (flow Flow, fits bool, err error) {
		if a, b, ok := twoOf[A, B](args); ok {
			flow, err = handle(call, a, b)
			return flow, true, err
		}
		return Done, false, nil
	}
}

// bindFunction returns nil for a function that needs reflection.
func bindFunction(fn any, otherwise runner.Function) runner.Function {
	for _, bind := range [...]func(any, runner.Function) runner.Function{
		bindResult[bool], bindResult[int], bindResult[float64], bindResult[string],
	} {
		if direct := bind(fn, otherwise); direct != nil {
			return direct
		}
	}
	return nil
}

func bindResult[R scalar](fn any, otherwise runner.Function) runner.Function {
	switch f := fn.(type) {
	case func() R:
		return func(r *runner.Runner, args []Value) (Value, error) {
			if len(args) == 0 {
				return toValue(f()), nil
			}
			return otherwise(r, args)
		}
	case func(int) R:
		return functionOf(f, otherwise)
	case func(string) R:
		return functionOf(f, otherwise)
	case func(float64) R:
		return functionOf(f, otherwise)
	case func(int) (R, error):
		return fallibleFunctionOf(f, otherwise)
	case func(string) (R, error):
		return fallibleFunctionOf(f, otherwise)
	case func(int, int) R:
		return functionOfTwo(f, otherwise)
	case func(string, int) R:
		return functionOfTwo(f, otherwise)
	case func(string, string) R:
		return functionOfTwo(f, otherwise)
	}
	return nil
}

func functionOf[A, R scalar](f func(A) R, otherwise runner.Function) runner.Function {
	return func(r *runner.Runner, args []Value) (Value, error) {
		if a, fits := oneOf[A](args); fits {
			return toValue(f(a)), nil
		}
		return otherwise(r, args)
	}
}

func fallibleFunctionOf[A, R scalar](f func(A) (R, error), otherwise runner.Function) runner.Function {
	return func(r *runner.Runner, args []Value) (Value, error) {
		if a, fits := oneOf[A](args); fits {
			result, err := f(a)
			return toValue(result), err
		}
		return otherwise(r, args)
	}
}

func functionOfTwo[A, B, R scalar](f func(A, B) R, otherwise runner.Function) runner.Function {
	return func(r *runner.Runner, args []Value) (Value, error) {
		if a, b, fits := twoOf[A, B](args); fits {
			return toValue(f(a, b)), nil
		}
		return otherwise(r, args)
	}
}
