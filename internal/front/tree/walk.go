package tree

// Element is a [Stmt], an [Expr], a [*Branch], a [*Choice] or an [*Option].
type Element interface{ Where() Span }

// Visitor is called for each element, and says whether to visit those inside it.
type Visitor func(Element) bool

// Walk visits the statements of a block and all that they hold, in written order.
func Walk(block []Stmt, visit Visitor) {
	for _, stmt := range block {
		if line, ok := stmt.(*Line); !ok {
			WalkElement(stmt, visit)
		} else if visit(line) { // the commonest elements skip a conversion and a switch
			visit.speech(&line.Speech)
		}
	}
}

// WalkElement visits e, unless it is nil, and all that it holds. The variable
// that a [Let], [Assign] or [Choose] writes is not visited: every [*Var] seen
// is a read.
func WalkElement(e Element, visit Visitor) {
	if e == nil || !visit(e) {
		return
	}
	switch e := e.(type) {
	case *Line:
		visit.speech(&e.Speech)
	case *Command:
		visit.exprs(e.Args...)
	case *Let:
		visit.exprs(e.Value)
	case *Eval:
		visit.exprs(e.Expr)
	case *If:
		walkArms(e.Branches, nil, visit)
	case *Branch:
		visit.exprs(e.Cond)
		Walk(e.Body, visit)
	case *While:
		visit.exprs(e.Cond)
		Walk(e.Body, visit)
	case *Group:
		walkArms(e.Choices, e.Else, visit)
	case *Offer:
		WalkElement(&e.Choice, visit)
	case *Choice:
		visit.speech(&e.Speech)
		visit.exprs(e.Cond)
		Walk(e.Body, visit)
	case *Pick:
		walkArms(e.Options, e.Else, visit)
	case *Option:
		visit.exprs(e.Weight, e.Cond)
		Walk(e.Body, visit)
	case *Choose:
		visit.exprs(e.Count, e.Seconds, e.Default)
	case *Pause:
		visit.exprs(e.Seconds)
	case *Label:
		Walk(e.Body, visit)
	case *Goto:
		visit.exprs(e.Name)
	case *Field:
		visit.exprs(e.Of)
	case *Dict:
		for _, entry := range e.Entries {
			visit.exprs(entry.Value)
		}
	case *Call:
		visit.exprs(e.Args...)
	case *Unary:
		visit.exprs(e.Of)
	case *Binary:
		visit.exprs(e.Left, e.Right)
	case *Assign:
		visit.exprs(e.Value)
	}
}

func walkArms[Arm Element](arms []Arm, fallback *Branch, visit Visitor) {
	for _, arm := range arms {
		WalkElement(arm, visit)
	}
	if fallback != nil {
		WalkElement(fallback, visit)
	}
}

func (visit Visitor) exprs(list ...Expr) {
	for _, e := range list {
		switch leaf := e.(type) {
		case nil:
		case *Var:
			visit(leaf)
		case *Literal:
			visit(leaf)
		default:
			WalkElement(e, visit)
		}
	}
}

func (visit Visitor) speech(s *Speech) {
	if s.ComputedSpeaker != nil {
		visit.inserts(s.ComputedSpeaker)
	}
	if s.Text.Rich != nil {
		visit.inserts(s.Text.Rich)
	}
}

func (visit Visitor) inserts(rich *Rich) {
	for i := range rich.Parts {
		visit.exprs(rich.Parts[i].Expr)
	}
}
