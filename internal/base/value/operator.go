package value

// Operator is an operator of any of the script languages.
type Operator uint8

// The operators. Those from Negate on take one operand.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	// Remainder has the sign of the divisor.
	Remainder
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	And
	Or
	Has
	// Index reads a list's item or a dict's entry: see [At].
	Index
	// OrElse gives its left operand if that is set, else its right.
	OrElse
	Negate
	Not
	// Truth gives whether a value counts as true under the loose rules.
	Truth
	// Text gives a value that prints as its operand does under the loose rules.
	// A number stays one, so that a translation can choose a plural by it.
	Text
	// Brief gives what [Briefly] does.
	Brief
)

// String returns the operator as a script spells it. Saves hold hashes of
// these spellings, so they never change.
func (op Operator) String() string {
	return [...]string{
		"+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "and", "or", "has", "[]", "or else",
		"-", "not", "truth", "text", "brief",
	}[op]
}

// Compares reports whether op is one of == != < <= > >=.
func (op Operator) Compares() bool { return op >= Equal && op <= GreaterOrEqual }

// Holds reports whether the comparison op is true of two ints.
func Holds(op Operator, a, b int64) bool {
	switch op {
	case Equal:
		return a == b
	case NotEqual:
		return a != b
	case Less:
		return a < b
	case LessOrEqual:
		return a <= b
	case Greater:
		return a > b
	}
	return a >= b
}
