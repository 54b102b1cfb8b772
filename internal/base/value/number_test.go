package value

import (
	"math"
	"testing"
)

func TestAFloatReadsWellAndIsKeptExactly(t *testing.T) {
	for _, c := range []struct {
		f           float64
		shown, kept string
	}{
		{0.30000000000000004, "0.3", "0.30000000000000004"},
		{-99.99999999999999, "-100", "-99.99999999999999"},
		{1.0 / 3e7, "0.0000000333333333333333", "0.000000033333333333333334"},
		{1234567890123456.8, "1234567890123456", "1234567890123456.8"},
		{1e23, "100000000000000000000000", "100000000000000000000000.0"},
	} {
		kept, _ := Float(c.f).MarshalJSON()
		if shown := string(Append([]byte("is "), Float(c.f))); shown != "is "+c.shown || string(kept) != c.kept {
			t.Errorf("%v is shown as %q and kept as %s", c.f, shown, kept)
		}
	}
}

func TestOnlyAConversionThatChangesTheValueIsRefused(t *testing.T) {
	for _, c := range []struct {
		v              Value
		isInt, isFloat bool
	}{
		{Int(2), true, true}, {Float(2), true, true}, {Float(2.5), false, true}, {String("2"), false, false},
		{Int(1<<53 + 1), true, false}, {Int(1 << 60), true, true}, {Int(math.MaxInt64), true, false},
		{Float(math.MinInt64), true, true}, {Float(1 << 63), false, true}, {Float(math.NaN()), false, true},
	} {
		_, isInt := c.v.ExactInt()
		_, isFloat := c.v.ExactFloat()
		if isInt != c.isInt || isFloat != c.isFloat {
			t.Errorf("%s %s: as an int %t, as a float %t", c.v.Kind(), c.v, isInt, isFloat)
		}
	}
}
