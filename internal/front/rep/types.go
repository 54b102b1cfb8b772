package rep

import "github.com/ebreplique/replique/internal/base/value"

// unknown is the static type of what only a run can tell. It fits anywhere.
const unknown = value.KindUnset

func fits(kind, wanted value.Kind) bool { return kind == unknown || kind == wanted }

func fitsNumber(kind value.Kind) bool { return fits(kind, value.KindInt) || kind == value.KindFloat }

func describe(kind value.Kind) string {
	switch kind {
	case unknown:
		return "some value"
	case value.KindInt:
		return "an int"
	}
	return "a " + kind.String()
}

// unaryKind returns the static type of an operation or, for a misfit, what
// the operator needs. A misfit's type is unknown, so it is reported only once.
func unaryKind(op value.Operator, of value.Kind) (result value.Kind, needs string) {
	if op == value.Not {
		return resultIf(fits(of, value.KindBool), value.KindBool, "a bool")
	}
	return resultIf(fitsNumber(of), of, "a number")
}

// binaryKind is [unaryKind] for two operands.
func binaryKind(op value.Operator, left, right value.Kind) (result value.Kind, needs string) {
	numbers := fitsNumber(left) && fitsNumber(right)
	switch {
	case op == value.And || op == value.Or:
		return resultIf(fits(left, value.KindBool) && fits(right, value.KindBool), value.KindBool, "two bools")
	case op == value.Has:
		named := (left == value.KindDict || left == value.KindString) && fits(right, value.KindString)
		return resultIf(named || fits(left, value.KindList), value.KindBool, "a list and an item, or a dict or a subject and a name (negate it as `not (a has b)`)")
	case op == value.Equal || op == value.NotEqual:
		return resultIf(numbers || fits(left, right) || right == unknown, value.KindBool, "two values of one type")
	case op.Compares():
		return resultIf(numbers, value.KindBool, "two numbers")
	case left == unknown || right == unknown:
		return unknown, ""
	case left == value.KindList && (op == value.Add || op == value.Subtract):
		return left, ""
	case op == value.Add && !numbers:
		return resultIf(left == value.KindString && right == left, left, "two numbers, two strings, or a list and an item")
	case op != value.Divide && left == value.KindInt && right == value.KindInt:
		return value.KindInt, ""
	}
	return resultIf(numbers, value.KindFloat, "two numbers")
}

func resultIf(fitting bool, result value.Kind, needs string) (value.Kind, string) {
	if fitting {
		return result, ""
	}
	return unknown, needs
}
