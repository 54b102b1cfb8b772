package tree

import (
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/value"
)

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

// Word returns the string that an expression spells out, and whether it does.
func Word(e Expr) (string, bool) {
	literal, ok := e.(*Literal)
	if !ok {
		return "", false
	}
	return literal.Value.AsString()
}

// Var reads a variable. A name that starts with @ is one that a front end
// keeps for itself, and that no script can spell.
type Var struct {
	Span
	Name string
	// Optional makes an unset variable a value, not an error.
	Optional bool
	// Binding, resolved, is the variable that the name stands for.
	Binding *Binding
}

// Binding is a variable. All the uses of one in a file share the same Binding.
type Binding struct {
	// Declaration is set for a parameter or a local, which belongs to one entry into its node.
	Declaration *Var
	// Index numbers the variables of the file from 0, or is a local's place in [Node.Locals].
	Index int32
	// Computed says that each read evaluates a [Computed].
	Computed bool
	// InSchema says that the schema gives the variable a value to start with.
	InSchema bool
}

// IsLocal reports whether a resolved variable is a parameter or a local.
func (v *Var) IsLocal() bool { return v.Binding.Declaration != nil }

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

// Index reads an item of a list, or a dict's entry under a computed key.
type Index struct {
	Span
	Of, At Expr
}

// List builds a list.
type List struct {
	Span
	Items []Expr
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
	// Library holds the builtins that the call can see.
	Library builtin.Library
	// Builtin, resolved, is nil for a function of the game: one that no builtin is
	// named like, or that the schema lists. A game may still replace a builtin when it runs.
	Builtin *builtin.Builtin
	// Visited, resolved, is the node that a call of the builtin visits spells out,
	// if any. Both of its spans are the whole argument. For another library the parser sets it.
	Visited *Target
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
	Left, Right Expr
	Op          value.Operator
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

// Await gives the answer of an awaited command. It is only ever the whole value of a [Let].
type Await struct {
	Span
	Command *Command
}

// Bad stands for an expression that did not parse. Its error is already reported.
type Bad struct{ Span }

func (*Literal) expr() {}
func (*Var) expr()     {}
func (*Field) expr()   {}
func (*Index) expr()   {}
func (*List) expr()    {}
func (*Await) expr()   {}
func (*Dict) expr()    {}
func (*Call) expr()    {}
func (*Unary) expr()   {}
func (*Binary) expr()  {}
func (*Assign) expr()  {}
func (*Query) expr()   {}
func (*Bad) expr()     {}
