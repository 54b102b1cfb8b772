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

// settled drops the binary noise that would tip a rounding. 100 * 1.1 is held as 110.00000000000001
// and reads 110, so its ceiling must be 110, and not 111.
func settled(f float64) float64 {
	fromEdge := math.Abs(f - math.Round(2*f)/2) // whole numbers tip floor and ceil, and halves tip round
	if fromEdge == 0 || fromEdge > math.Abs(f)*1e-13 {
		return f
	}
	return value.Shown(f)
}

// toWhole makes a builtin that rounds a float, and gives an int back as it is.
func toWhole(rounding func(float64) float64) func([]value.Value) (value.Value, error) {
	return func(args []value.Value) (value.Value, error) {
		if args[0].Kind() == value.KindInt {
			return args[0], nil
		}
		f, ok := args[0].AsFloat()
		if !ok {
			return value.Value{}, Expected("a number", args[0])
		}
		return value.Float(rounding(settled(f))), nil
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
	if n, isInt := args[0].AsInt(); isInt {
		return roundInt(n, digits)
	}
	f, ok := args[0].AsFloat()
	if !ok {
		return value.Value{}, Expected("a number", args[0])
	}
	return value.Float(roundFloat(f, int(min(max(digits, -308), 308)))), nil
}

func roundFloat(f float64, digits int) float64 {
	scale := math.Pow10(digits)
	if math.IsInf(2*f*scale, 0) {
		return f // it has no digit that far down
	}
	whole := math.Round(settled(f * scale))
	if digits < 0 { // 10ⁿ is inexact there, and 10⁻ⁿ is not
		return whole * math.Pow10(-digits)
	}
	return whole / scale
}

// roundInt rounds to tens, hundreds and so on, which digits of -1 and -2 ask for.
func roundInt(n, digits int64) (value.Value, error) {
	const mostZeros = 18 // of a power of ten that an int holds
	switch {
	case digits >= 0:
		return value.Int(n), nil
	case digits < -mostZeros:
		return toInt([]value.Value{value.Float(roundFloat(float64(n), int(max(digits, -308))))})
	}
	unit := int64(math.Pow10(int(-digits)))
	units := n/unit + 2*(n%unit)/unit
	return value.Binary(value.Multiply, value.Int(units), value.Int(unit))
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
	return value.Int(int64(settled(f))), nil
}

func toFloat(args []value.Value) (value.Value, error) {
	f, ok := args[0].AsNumber()
	if !ok {
		return value.Value{}, Expected("a number", args[0])
	}
	return value.Float(f), nil
}
