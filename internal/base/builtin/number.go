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

func extreme(beats value.Operator) func([]value.Value) (value.Value, error) {
	return func(args []value.Value) (value.Value, error) {
		best := args[0]
		for _, arg := range args[1:] {
			wins, err := value.Binary(beats, arg, best)
			if err != nil || arg.Kind() != best.Kind() {
				return value.Value{}, fmt.Errorf("expected all ints or all floats, got %s and %s", best.Kind(), arg.Kind())
			}
			if won, _ := wins.AsBool(); won {
				best = arg
			}
		}
		return best, nil
	}
}

func onFloat(change func(float64) float64) func([]value.Value) (value.Value, error) {
	return func(args []value.Value) (value.Value, error) {
		f, ok := args[0].AsFloat()
		if !ok {
			return value.Value{}, Expected("a float", args[0])
		}
		return value.Float(change(f)), nil
	}
}

func round(args []value.Value) (value.Value, error) {
	var digits int64
	if len(args) == 2 {
		var ok bool
		if digits, ok = args[1].AsInt(); !ok {
			return value.Value{}, Expected("an int for the digits", args[1])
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
