package value

// LooseBinary applies an operator under Rumor's rules: + joins strings, ints
// divide to an int, null counts as 0 beside a number, and == never fails.
func LooseBinary(op Operator, a, b Value) (Value, error) {
	_, aIsNumber := a.AsNumber()
	_, bIsNumber := b.AsNumber()
	switch {
	case op == OrElse && a.IsSet():
		return a, nil
	case op == OrElse:
		return b, nil
	case (op == Equal || op == NotEqual) && (!aIsNumber || !bIsNumber):
		return Bool(a.Equal(b) == (op == Equal)), nil
	case op.Compares():
		return Binary(op, a, b)
	case a.Kind() == KindList:
		return Binary(op, a, b)
	case op == Add && (a.Kind() == KindString || b.Kind() == KindString):
		joined := String(printable(a).String() + printable(b).String())
		return joined, Admit(joined)
	case !a.IsSet() && !b.IsSet():
		return Value{}, nil
	case aIsNumber && !b.IsSet() && op == Divide:
		return Binary(Multiply, a, Int(0))
	case aIsNumber && !b.IsSet():
		b = Int(0)
	case bIsNumber && !a.IsSet():
		a = Int(0)
	}
	m, aIsInt := a.AsInt()
	if n, bIsInt := b.AsInt(); aIsInt && bIsInt && n != 0 {
		return intArithmetic(op, m, n)
	}
	return Binary(op, a, b)
}

func truthy(v Value) bool {
	switch v.Kind() {
	case KindString:
		return v.box.text != ""
	case KindDict:
		return true
	case KindList:
		return len(v.box.items) > 0
	}
	return v.bits != 0
}

// appendLoose prints as [Append] does, but floats to 7 significant digits.
func appendLoose(text []byte, v Value) []byte {
	if dict, ok := v.AsDict(); ok {
		return appendDict(text, dict.entries, appendLoose)
	}
	return Append(text, printable(v))
}

var emptyText = String("")

// printable returns a set value that [Append] prints as appendLoose prints v.
func printable(v Value) Value {
	switch v.Kind() {
	case KindUnset:
		return emptyText
	case KindDict:
		return String(string(appendLoose(nil, v)))
	case KindFloat:
		f, _ := v.AsFloat()
		return Float(roundToDigits(f, 7))
	}
	return v
}
