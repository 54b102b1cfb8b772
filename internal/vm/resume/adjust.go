package resume

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// AdjustmentKind says what a patch has done to a variable or a once. Package runner explains the kinds.
type AdjustmentKind uint8

// The kinds.
const (
	VariableGone AdjustmentKind = iota
	VariableRetyped
	VariableMerged
	OnceStaysSpent
	OncePlaysAgain
)

// Adjustment tells of state that a patch did not simply carry over. See runner.Adjustment.
type Adjustment struct {
	Kind AdjustmentKind
	// Variable is set for the kinds that are about one, and Stmt, of today's program, for the others.
	Variable string
	Stmt     int32
}

func (s *Story) adjustVariable(kind AdjustmentKind, name string) {
	s.adjust(Adjustment{Kind: kind, Variable: name, Stmt: program.None})
}

func (s *Story) adjust(a Adjustment) {
	if s.adjustments == nil {
		s.adjustments = map[Adjustment]bool{}
	}
	s.adjustments[a] = true
}

// Adjustments returns those of the last load or reload, sorted.
func (s *Story) Adjustments() []Adjustment {
	return slices.SortedFunc(maps.Keys(s.adjustments), func(a, b Adjustment) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Variable, b.Variable), cmp.Compare(a.Stmt, b.Stmt))
	})
}
