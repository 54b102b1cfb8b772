package tree

// Element is a [Stmt], an [Expr], a [*Branch], a [*Choice] or an [*Option].
type Element interface{ Where() Span }

// Visitor is called for each element, and says whether to visit those inside it.
type Visitor func(Element) bool

// Walk visits the statements of a block and all that they hold, in written order.
func Walk(block []Stmt, visit Visitor) { (&Walker{Visit: visit}).Statements(block) }

// WalkElement visits e, unless it is nil, and all that it holds.
func WalkElement(e Element, visit Visitor) { (&Walker{Visit: visit}).element(e) }

// Walker walks a tree. It does not visit the variable that a [Let], [Assign]
// or [Choose] writes: every [*Var] seen is a read.
type Walker struct {
	Visit Visitor
	// Block, if set, is called for each nested block in place of [Walker.Statements].
	Block func([]Stmt)
}

// Statements visits the statements of a block and all that they hold.
func (w *Walker) Statements(block []Stmt) {
	for _, stmt := range block {
		w.element(stmt)
	}
}

func (w *Walker) block(body []Stmt) {
	if w.Block != nil {
		w.Block(body)
	} else {
		w.Statements(body)
	}
}

func (w *Walker) element(e Element) {
	if e == nil || !w.Visit(e) {
		return
	}
	switch e := e.(type) {
	case *Line:
		w.speech(&e.Speech)
	case *Command:
		w.exprs(e.Args...)
	case *Let:
		w.element(e.Value)
	case *Eval:
		w.element(e.Expr)
	case *If:
		walkArms(w, e.Branches, nil)
	case *Branch:
		w.element(e.Cond)
		w.block(e.Body)
	case *While:
		w.element(e.Cond)
		w.block(e.Body)
	case *Group:
		walkArms(w, e.Choices, e.Else)
	case *Offer:
		w.element(&e.Choice)
	case *Choice:
		w.speech(&e.Speech)
		w.element(e.Cond)
		w.block(e.Body)
	case *Pick:
		walkArms(w, e.Options, e.Else)
	case *Option:
		w.exprs(e.Weight, e.Cond)
		w.block(e.Body)
	case *Choose:
		w.exprs(e.Count, e.Seconds, e.Default)
	case *Pause:
		w.element(e.Seconds)
	case *Label:
		w.block(e.Body)
	case *Goto:
		w.element(e.Name)
	case *Field:
		w.element(e.Of)
	case *Dict:
		for _, entry := range e.Entries {
			w.element(entry.Value)
		}
	case *Call:
		w.exprs(e.Args...)
	case *Unary:
		w.element(e.Of)
	case *Binary:
		w.exprs(e.Left, e.Right)
	case *Assign:
		w.element(e.Value)
	}
}

func walkArms[Arm Element](w *Walker, arms []Arm, fallback *Branch) {
	for _, arm := range arms {
		w.element(arm)
	}
	if fallback != nil {
		w.element(fallback)
	}
}

func (w *Walker) exprs(list ...Expr) {
	for _, e := range list {
		w.element(e)
	}
}

func (w *Walker) speech(s *Speech) {
	for _, rich := range [...]*Rich{s.ComputedSpeaker, s.Text.Rich} {
		if rich != nil {
			for _, part := range rich.Parts {
				w.element(part.Expr)
			}
		}
	}
}
