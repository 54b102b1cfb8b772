package value

import (
	"math"
	"strconv"
)

var trueWord, falseWord = String("True"), String("False")

// Briefly returns a value that prints as Yarn prints v: True, False, and a
// fraction with the digits of a 32-bit float. A number stays one, so that a translation can choose a plural by it.
func Briefly(v Value) Value {
	if holds, isBool := v.AsBool(); holds {
		return trueWord
	} else if isBool {
		return falseWord
	}
	f, isFloat := v.AsFloat()
	if !isFloat || f == math.Trunc(f) || math.Abs(f) > 1<<24 { // above that, 32 bits would lose whole digits
		return v
	}
	var digits [32]byte
	brief, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], f, 'e', -1, 32)), 64)
	return Float(brief)
}

// Number returns f as an int if it is whole and fits one, and else as a float.
func Number(f float64) Value {
	if n, isWhole := Float(f).ExactInt(); isWhole {
		return Int(n)
	}
	return Float(f)
}
