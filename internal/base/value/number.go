package value

import (
	"math"
	"strconv"
)

// ExactInt returns a number as an int, and whether that leaves its value as it is: 2.0 does, and 2.5 does not.
func (v Value) ExactInt() (int64, bool) {
	if n, ok := v.AsInt(); ok {
		return n, true
	}
	f, ok := v.AsFloat()
	if !ok || f != math.Trunc(f) || f < math.MinInt64 || f >= math.MaxInt64 {
		return 0, false
	}
	return int64(f), true
}

// ExactFloat returns a number as a float, and whether that leaves its value as it is. Past 2⁵³, not every int does.
func (v Value) ExactFloat() (float64, bool) {
	n, ok := v.AsInt()
	if !ok {
		return v.AsFloat()
	}
	back, fits := Float(float64(n)).ExactInt()
	return float64(n), fits && back == n
}

// shownDigits is as many as survive any trip from decimal to float and back. Further ones are binary noise.
const shownDigits = 15

// appendFloat appends f as a player reads it: 0.1 + 0.2 is 0.3. Digits before the point are all kept.
func appendFloat(text []byte, f float64) []byte {
	whole := strconv.AppendFloat(text, f, 'f', -1, 64)
	if len(whole)-len(text) <= shownDigits {
		return whole
	}
	return strconv.AppendFloat(text, Shown(f), 'f', -1, 64)
}

// Shown returns the number that a text shows for f.
func Shown(f float64) float64 {
	if math.Abs(f) >= math.Pow10(shownDigits) {
		return math.Trunc(f)
	}
	return roundToDigits(f, shownDigits)
}

// roundToDigits rounds f to a number of significant digits.
func roundToDigits(f float64, digits int) float64 {
	var scratch [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(scratch[:0], f, 'e', digits-1, 64)), 64)
	if err != nil {
		return f // rounding took it past the largest float
	}
	return rounded
}
