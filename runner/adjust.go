package runner

import "fmt"

// AdjustmentKind says what a patch has done to a variable or a once.
type AdjustmentKind uint8

// The kinds.
const (
	// VariableGone is in no script any more. Its value stays in saves. If it has a new name, list it under [renamed].
	VariableGone AdjustmentKind = iota
	// VariableRetyped has a default of another type, which has replaced its value, or that of one of its keys.
	VariableRetyped
	// VariableMerged has become shared while runners had set different values. It has that of the first by key.
	VariableMerged
	// OnceStaysSpent may be one that the player has had, and so does not play, though it may give something else.
	OnceStaysSpent
	// OncePlaysAgain is what a spent once held and no once does now, or a new once that has taken a spent one's place.
	OncePlaysAgain
)

func (k AdjustmentKind) String() string {
	return [...]string{"gone", "retyped", "merged", "stays spent", "plays again"}[k]
}

// Adjustment tells of state that a patch did not simply carry over.
type Adjustment struct {
	Kind AdjustmentKind
	// Variable names one, without its $. For a once it is "", and the rest says where that is in today's scripts.
	Variable   string
	File, Node string
	Line       int
}

func (a Adjustment) String() string {
	if a.Variable != "" {
		return fmt.Sprintf("$%s is %v", a.Variable, a.Kind)
	}
	return fmt.Sprintf("the once at %s:%d %v", a.File, a.Line, a.Kind)
}

// Adjustments returns the part of the last load's or reload's report that is about no one runner's place.
func (s *Story) Adjustments() (list []Adjustment) {
	p := s.core.Program
	for _, a := range s.core.Adjustments() {
		public := Adjustment{Kind: AdjustmentKind(a.Kind), Variable: a.Variable}
		if a.Variable == "" {
			node := p.NodeOf(a.Stmt)
			public.File, public.Node, public.Line = p.Files[node.File].Path, node.Name, int(p.Stmts[a.Stmt].Line)
		}
		list = append(list, public)
	}
	return list
}
