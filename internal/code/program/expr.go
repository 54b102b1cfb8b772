package program

import (
	"iter"

	"github.com/ebreplique/replique/internal/base/value"
)

// Expr is an expression that a text inserts or tests, with all that saves and
// tools need to know of it without reading its code.
type Expr struct {
	// Code pushes the value. A runner can also run it alone.
	Code Range
	// Hash stands for the expression as written. A save keeps the value under it.
	Hash uint32
	// Guard tells whether its branch of the text is taken. If not, it is not evaluated, and its value is unset.
	Guard Guard
	// Reads is a stretch of [Program.Reads], which [Program.ReadsOf] yields.
	Reads Range
	// Literals is a stretch of [Program.Constants]: the value itself if Constant,
	// else the entries of the dicts that it writes out, unset where they are computed.
	Literals Range
	Constant bool
	// Tests says that it is the condition of a branch, and is not printed.
	Tests bool
	// Arithmetic says that its outermost operator can only give a number.
	Arithmetic bool
	// Argument says that it prints nothing: it keeps an argument of a builtin for translations, and is unset if the call was not reached.
	Argument bool
	// Decides is 0 unless it is a condition, or chooses among written words. It is then equal for those that decide alike.
	Decides uint32
	// Assigns says that it writes a variable.
	Assigns bool
	// Numbered says that the text's source spells it by its place, as [$_1].
	Numbered bool
}

// ReadKind says what a [Read] names.
type ReadKind uint8

// The kinds.
const (
	ReadsVariable ReadKind = iota
	ReadsKey               // a dict's key, or a subject's feature
	ReadsFunction
	ReadsQuery
)

// Read is a name that an expression depends on. Name is in [Program.Text].
type Read struct {
	Name Range
	Kind ReadKind
}

// ReadsOf yields the names that an expression reads, in the order of
// evaluation: for price($cart.item), they are cart, item and price.
func (p *Program) ReadsOf(e *Expr) iter.Seq2[ReadKind, string] {
	return func(yield func(ReadKind, string) bool) {
		for _, read := range p.Reads[e.Reads.Start:e.Reads.End] {
			if !yield(read.Kind, p.Slice(read.Name)) {
				return
			}
		}
	}
}

// LiteralsOf returns the values that [Expr.Literals] names.
func (p *Program) LiteralsOf(e *Expr) []value.Value {
	return p.Constants[e.Literals.Start:e.Literals.End]
}

// InsertsOf returns the expressions that a template inserts, in order: the speaker's, its arguments, and the text's.
func (p *Program) InsertsOf(t *Template) []Expr {
	return p.Exprs[t.FirstInsert:][:t.Inserts]
}
