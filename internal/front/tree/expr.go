package tree

import "github.com/ebreplique/replique/internal/base/value"

// Expr is an expression. Its span leaves out the parentheses around it.
type Expr interface {
	Where() Span
	expr()
}

// Literal is a constant.
type Literal struct {
	Span
	Value value.Value
	// Bare marks a string written without quotes.
	Bare bool
}

// Var reads a variable. A name that starts with @ is one that a front end
// keeps for itself, and that no script can spell.
type Var struct {
	Span
	Name string
	// Optional makes an unset variable a value, not an error.
	Optional bool
}

// Key is a name after a dot, or before a colon in a dict.
type Key struct {
	Span
	Name string
}

// Field reads a dict's key or, of a string, that subject's feature.
type Field struct {
	Span
	Of  Expr
	Key Key
	// DictOnly rules out subjects.
	DictOnly bool
}

// Dict builds a dict, from its entries in written order.
type Dict struct {
	Span
	Entries []Entry
}

// Entry is one key of a [Dict].
type Entry struct {
	Key   Key
	Value Expr
}

// Call calls a builtin or a function of the game.
type Call struct {
	Span
	Name     string
	NameSpan Span
	Args     []Expr
}

// Unary applies an operator to one operand.
type Unary struct {
	Span
	Op value.Operator
	Of Expr
}

// Binary applies an operator to two operands.
type Binary struct {
	Span
	Op          value.Operator
	Left, Right Expr
	// Loose selects [value.LooseBinary]. It does not apply to and, or and has.
	Loose bool
}

// Assign writes a variable and gives the value written.
type Assign struct {
	Span
	Var   *Var
	Value Expr
}

// Query reads an opaque key from the game.
type Query struct {
	Span
	Key  string
	Want value.Want
}

// Bad stands for an expression that did not parse. Its error is already reported.
type Bad struct{ Span }

func (*Literal) expr() {}
func (*Var) expr()     {}
func (*Field) expr()   {}
func (*Dict) expr()    {}
func (*Call) expr()    {}
func (*Unary) expr()   {}
func (*Binary) expr()  {}
func (*Assign) expr()  {}
func (*Query) expr()   {}
func (*Bad) expr()     {}
