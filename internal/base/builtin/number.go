package builtin

import (
	"fmt"
	"math"

	"github.com/ebreplique/replique/internal/base/value"
)

func abs(args []value.Value) (value.Value, error) {
	n, ok := args[0].AsNumber()
	switch {
	case !ok:
		return value.Value{}, Expected("a number", args[0])
	case n < 0:
		return value.Unary(value.Negate, args[0])
	}
	return args[0], nil
}

// extreme gives an int if all its arguments are ints, and otherwise a float.
func extreme(beats value.Operator) func([]value.Value) (value.Value, error) {
	return func(args []value.Value) (value.Value, error) {
		best, allInts := args[0], true
		for _, arg := range args {
			wins, err := value.Binary(beats, arg, best)
			if err != nil {
				return value.Value{}, Expected("a number", arg)
			}
			if won, _ := wins.AsBool(); won {
				best = arg
			}
			allInts = allInts && arg.Kind() == value.KindInt
		}
		if allInts {
			return best, nil
		}
		f, err := Float(best)
		return value.Float(f), err
	}
}

// Int returns an argument where an int is wanted. A float with no fraction serves.
func Int(arg value.Value) (int64, error) {
	n, exact := arg.ExactInt()
	if !exact {
		return 0, inexact(value.KindInt, arg)
	}
	return n, nil
}

// Float returns an argument where a float is wanted. An int serves, unless it has too many digits for one.
func Float(arg value.Value) (float64, error) {
	f, exact := arg.ExactFloat()
	if !exact {
		return 0, inexact(value.KindFloat, arg)
	}
	return f, nil
}

func inexact(wanted value.Kind, got value.Value) error {
	if _, isNumber := got.AsNumber(); !isNumber {
		return Expected(wanted.String(), got)
	}
	digits, _ := got.MarshalJSON() // a line would show 0.1 * 3 * 10 as 3, which it is not
	remedy := "round"
	if wanted == value.KindFloat {
		remedy = "float"
	}
	return fmt.Errorf("expected %s, got %s, which no %[1]s equals; use `%[3]s`", wanted, digits, remedy)
}

// onFloat gives an int back as it is.
func onFloat(change func(float64) float64) func([]value.Value) (value.Value, error) {
	return func(args []value.Value) (value.Value, error) {
		if args[0].Kind() == value.KindInt {
			return args[0], nil
		}
		f, ok := args[0].AsFloat()
		if !ok {
			return value.Value{}, Expected("a number", args[0])
		}
		return value.Float(change(f)), nil
	}
}

func round(args []value.Value) (value.Value, error) {
	var digits int64
	if len(args) == 2 {
		var err error
		digits, err = Int(args[1])
		if err != nil {
			return value.Value{}, fmt.Errorf("the digits: %w", err)
		}
	}
	scale := math.Pow10(int(min(max(digits, -308), 308)))
	return onFloat(func(f float64) float64 {
		if math.IsInf(f*scale, 0) {
			return f // it has no digit that far down
		}
		if digits < 0 { // 10ⁿ is inexact there, and 10⁻ⁿ is not
			return math.Round(f*scale) * math.Pow10(int(-max(digits, -308)))
		}
		return math.Round(f*scale) / scale
	})(args)
}

func toInt(args []value.Value) (value.Value, error) {
	if args[0].Kind() == value.KindInt {
		return args[0], nil
	}
	f, ok := args[0].AsFloat()
	switch {
	case !ok:
		return value.Value{}, Expected("a number", args[0])
	case f < math.MinInt64 || f >= math.MaxInt64:
		return value.Value{}, fmt.Errorf("%g does not fit in a 64-bit int", f)
	}
	return value.Int(int64(f)), nil
}

func toFloat(args []value.Value) (value.Value, error) {
	f, ok := args[0].AsNumber()
	if !ok {
		return value.Value{}, Expected("a number", args[0])
	}
	return value.Float(f), nil
}
