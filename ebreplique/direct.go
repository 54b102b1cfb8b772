package ebreplique

import (
	"github.com/ebreplique/replique/internal/value"
	"github.com/ebreplique/replique/runner"
)

// Funcs of the commonest types are called directly, which saves the 200 ns of
// a reflected call. Arguments that do not fit go on to reflection, which says why.

// scalar lists the types that direct calls convert.
type scalar interface{ bool | int | float64 | string }

// directCommand calls a handler if the arguments fit it.
type directCommand func(call Call, args []Value) (flow Flow, fits bool)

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
		return value.Int(int64(*from))
	case *bool:
		return value.Bool(*from)
	case *float64:
		return value.Float(*from)
	case *string:
		return value.String(*from)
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
	if a, fits = fromValue[A](args[0]); fits {
		b, fits = fromValue[B](args[1])
	}
	return a, b, fits
}

// bindCommand returns nil for a handler that needs reflection.
func bindCommand(fn any) directCommand {
	switch f := fn.(type) {
	case func():
		return func(_ Call, args []Value) (Flow, bool) {
			if len(args) == 0 {
				f()
			}
			return Done, len(args) == 0
		}
	case func(Call) Flow:
		return func(call Call, args []Value) (flow Flow, fits bool) {
			if len(args) == 0 {
				flow = f(call)
			}
			return flow, len(args) == 0
		}
	}
	for _, bind := range [...]func(any) directCommand{
		bindCommandOf[bool], bindCommandOf[int], bindCommandOf[float64], bindCommandOf[string],
		bindCommandOfTwo[string, int], bindCommandOfTwo[string, string], bindCommandOfTwo[string, float64],
		bindCommandOfTwo[string, bool], bindCommandOfTwo[int, int], bindCommandOfTwo[int, string], bindCommandOfTwo[float64, float64],
	} {
		if direct := bind(fn); direct != nil {
			return direct
		}
	}
	return nil
}

func bindCommandOf[A scalar](fn any) directCommand {
	handle, ok := fn.(func(Call, A) Flow)
	if f, isPlain := fn.(func(A)); isPlain {
		handle = func(_ Call, a A) Flow { f(a); return Done }
	} else if !ok {
		return nil
	}
	return func(call Call, args []Value) (Flow, bool) {
		if a, fits := oneOf[A](args); fits {
			return handle(call, a), true
		}
		return Done, false
	}
}

func bindCommandOfTwo[A, B scalar](fn any) directCommand {
	handle, ok := fn.(func(Call, A, B) Flow)
	if f, isPlain := fn.(func(A, B)); isPlain {
		handle = func(_ Call, a A, b B) Flow { f(a, b); return Done }
	} else if !ok {
		return nil
	}
	return func(call Call, args []Value) (Flow, bool) {
		if a, b, fits := twoOf[A, B](args); fits {
			return handle(call, a, b), true
		}
		return Done, false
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
