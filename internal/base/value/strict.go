package value

import (
	"cmp"
	"math"
	"math/bits"
)

// AddInts returns a + b, and whether it fits.
func AddInts(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0
}

// SubtractInts returns a - b, and whether it fits.
func SubtractInts(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

// MultiplyInts returns a * b, and whether it fits.
func MultiplyInts(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int64(low), int64(high)-(a>>63)&b-(b>>63)&a == int64(low)>>63
}

// Binary applies an arithmetic operator, a comparison or an index under Replique's rules.
func Binary(op Operator, a, b Value) (Value, error) {
	x, aIsNumber := a.AsNumber()
	y, bIsNumber := b.AsNumber()
	if !aIsNumber || !bIsNumber || op == Index {
		return beyondNumbers(op, a, b)
	}
	m, aIsInt := a.AsInt()
	n, bIsInt := b.AsInt()
	switch {
	case op.Compares() && aIsInt && bIsInt:
		return Bool(Holds(op, m, n)), nil
	case op.Compares():
		return Bool(Holds(op, int64(cmp.Compare(x, y)), 0)), nil
	case (op == Divide || op == Remainder) && y == 0:
		return Value{}, Faultf("division-by-zero", "cannot divide %s by zero; test the divisor first", a)
	case op != Divide && aIsInt && bIsInt:
		return intArithmetic(op, m, n)
	}
	return floatArithmetic(op, x, y)
}

func beyondNumbers(op Operator, a, b Value) (Value, error) {
	switch {
	case op == Equal || op == NotEqual:
		if a.Kind() != b.Kind() {
			return Value{}, mismatch(op, "two values of one type", a, b)
		}
		return Bool(same(a, b) == (op == Equal)), nil
	case op == Index:
		return At(a, b)
	case (op == Add || op == Subtract) && a.Kind() == KindList:
		return listArithmetic(op, a, b)
	case op == Add && a.Kind() == KindString && b.Kind() == KindString:
		joined := String(a.box.text + b.box.text)
		return joined, Admit(joined)
	case op == Add:
		return Value{}, mismatch(op, "two numbers, two strings, or a list on its left", a, b)
	}
	return Value{}, mismatch(op, "numbers", a, b)
}

// floored turns the remainder of a division that rounds towards zero into one with the divisor's sign.
func floored[Number int64 | float64](remainder, divisor Number) Number {
	if remainder != 0 && (remainder < 0) != (divisor < 0) {
		return remainder + divisor
	}
	return remainder
}

func intArithmetic(op Operator, a, b int64) (Value, error) {
	var result int64
	var fits bool
	switch op {
	case Add:
		result, fits = AddInts(a, b)
	case Subtract:
		result, fits = SubtractInts(a, b)
	case Multiply:
		result, fits = MultiplyInts(a, b)
	case Remainder:
		return Int(floored(a%b, b)), nil
	default:
		result, fits = a/b, a != math.MinInt64 || b != -1
	}
	if !fits {
		return Value{}, Faultf("overflow", "%d %s %d does not fit in a 64-bit int", a, op, b)
	}
	return Int(result), nil
}

func floatArithmetic(op Operator, a, b float64) (Value, error) {
	var result Value
	switch op {
	case Add:
		result = Float(a + b)
	case Subtract:
		result = Float(a - b)
	case Multiply:
		result = Float(a * b)
	case Remainder:
		result = Float(floored(math.Mod(a, b), b))
	default:
		result = Float(a / b)
	}
	return result, Admit(result)
}

// Unary applies an operator of one operand.
func Unary(op Operator, v Value) (Value, error) {
	switch op {
	case Truth:
		return Bool(truthy(v)), nil
	case Brief:
		return Briefly(v), nil
	case Text:
		return printable(v), nil
	case Not:
		if b, ok := v.AsBool(); ok {
			return Bool(!b), nil
		}
		return Value{}, Faultf("type-mismatch", "`not` needs a bool, got %s", v.Kind())
	}
	if _, ok := v.AsNumber(); !ok {
		return Value{}, Faultf("type-mismatch", "`-` needs a number, got %s", v.Kind())
	}
	return Binary(Subtract, Int(0), v)
}

func mismatch(op Operator, wanted string, a, b Value) error {
	return Faultf("type-mismatch", "`%s` needs %s, got %s and %s", op, wanted, a.Kind(), b.Kind())
}
