package value

import (
	"encoding/json"
	"errors"
	"math"
	"testing"
)

func outcome(v Value, err error) string {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return string(fault.Code)
	}
	text, _ := json.Marshal(v)
	return string(text)
}

func TestTheTwoSetsOfRules(t *testing.T) {
	var null Value
	dict := func(v Value) Value { return NewDict([]Entry{{"k", Int(9)}, {"k", v}}) }
	for _, test := range []struct {
		a             Value
		op            Operator
		b             Value
		strict, loose string
	}{
		{Int(7), Divide, Int(-2), "-3.5", "-3"},
		{Int(6), Divide, Int(2), "3.0", "3"},
		{Int(1), Divide, Float(0), "division-by-zero", "division-by-zero"},
		{Int(math.MinInt64), Divide, Int(-1), "9223372036854776000.0", "overflow"},
		{Int(math.MinInt64), Multiply, Int(-1), "overflow", "overflow"},
		{Int(-1 << 32), Multiply, Int(1 << 31), "-9223372036854775808", "-9223372036854775808"},
		{Float(1e308), Add, Float(1e308), "overflow", "overflow"},
		{Float(-1), Multiply, Int(0), "0.0", "0.0"},
		{String("a"), Add, Float(2.0 / 3), "type-mismatch", `"a0.6666667"`},
		{null, Subtract, Int(2), "type-mismatch", "-2"},
		{Int(2), Divide, null, "type-mismatch", "0"},
		{null, Add, null, "type-mismatch", "null"},
		{null, Less, Int(1), "type-mismatch", "type-mismatch"},
		{String("1"), NotEqual, Int(1), "type-mismatch", "true"},
		{Int(1), Equal, Float(1), "true", "true"},
		{Int(1<<53 + 1), Greater, Int(1 << 53), "true", "true"},
		{dict(Int(1)), Equal, dict(Float(1)), "false", "false"},
		{dict(String("a")), Equal, dict(String("a")), "true", "true"},
	} {
		strict, loose := outcome(Binary(test.op, test.a, test.b)), outcome(LooseBinary(test.op, test.a, test.b))
		if strict != test.strict || loose != test.loose {
			t.Errorf("%v %v %v: got %s and %s, want %s and %s", test.a, test.op, test.b, strict, loose, test.strict, test.loose)
		}
	}
}
