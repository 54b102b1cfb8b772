package tree

// Element is a [Stmt], an [Expr], a [*Node], a [*Storylet], a [*Branch], a [*Choice] or an [*Option].
type Element interface{ Where() Span }

// Visitor is called for each element, and says whether to visit those inside it.
type Visitor func(Element) bool

// Walk visits the statements of a block and all that they hold, in written order.
func Walk(block []Stmt, visit Visitor) { (&Walker{Visit: visit}).Statements(block) }

// WalkElement visits e, unless it is nil, and all that it holds.
func WalkElement(e Element, visit Visitor) { (&Walker{Visit: visit}).Element(e) }

// Walker walks a tree. It does not visit a variable where it is written or
// declared, as by a [Let], an [Each] or a [Param]: every [*Var] seen is a read.
type Walker struct {
	Visit Visitor
	// Block, if set, is called for each nested block in place of [Walker.Statements].
	Block func([]Stmt)
}

// Statements visits the statements of a block and all that they hold.
func (w *Walker) Statements(block []Stmt) {
	for _, stmt := range block {
		w.Element(stmt)
	}
}

func (w *Walker) block(body []Stmt) {
	if w.Block != nil {
		w.Block(body)
	} else {
		w.Statements(body)
	}
}

// Element visits e, unless it is nil, and all that it holds.
func (w *Walker) Element(e Element) {
	if e == nil || !w.Visit(e) {
		return
	}
	switch e := e.(type) {
	case *Node:
		if e.Storylet != nil {
			w.Element(e.Storylet)
		}
		for _, param := range e.Params {
			w.Element(param.Default)
		}
		w.Statements(e.Body)
	case *Storylet:
		w.exprs(e.Weight, e.Cond)
	case *Line:
		w.speech(&e.Speech)
	case *Command:
		w.exprs(e.Args...)
	case *Let:
		for _, step := range e.Keys {
			w.Element(step.Index)
		}
		w.Element(e.Value)
	case *Eval:
		w.Element(e.Expr)
	case *If:
		walkArms(w, e.Branches, nil)
	case *Branch:
		w.Element(e.Cond)
		w.block(e.Body)
	case *While:
		w.Element(e.Cond)
		w.block(e.Body)
	case *For:
		w.Element(e.List)
		w.block(e.Body)
	case *Jump:
		w.Element(e.Computed)
		w.exprs(e.Args...)
	case *Group:
		walkArms(w, e.Choices, e.Else)
	case *Offer:
		w.Element(&e.Choice)
	case *Choice:
		w.speech(&e.Speech)
		w.Element(e.Timeout)
		if e.Each != nil {
			w.Element(e.Each.List)
		}
		w.Element(e.Cond)
		w.block(e.Body)
	case *Pick:
		walkArms(w, e.Options, e.Else)
	case *Option:
		w.exprs(e.Weight, e.Cond)
		w.block(e.Body)
	case *Choose:
		w.exprs(e.Count, e.Seconds, e.Default)
	case *Pause:
		w.Element(e.Seconds)
	case *Label:
		w.block(e.Body)
	case *Goto:
		w.Element(e.Name)
	case *Field:
		w.Element(e.Of)
	case *Index:
		w.exprs(e.Of, e.At)
	case *List:
		w.exprs(e.Items...)
	case *Await:
		w.Element(e.Command)
	case *Dict:
		for _, entry := range e.Entries {
			w.Element(entry.Value)
		}
	case *Call:
		w.exprs(e.Args...)
	case *Unary:
		w.Element(e.Of)
	case *Binary:
		w.exprs(e.Left, e.Right)
	case *Assign:
		w.Element(e.Value)
	}
}

func walkArms[Arm Element](w *Walker, arms []Arm, fallback *Branch) {
	for _, arm := range arms {
		w.Element(arm)
	}
	if fallback != nil {
		w.Element(fallback)
	}
}

func (w *Walker) exprs(list ...Expr) {
	for _, e := range list {
		w.Element(e)
	}
}

func (w *Walker) speech(s *Speech) {
	if s.ComputedSpeaker != nil {
		w.parts(s.ComputedSpeaker.Parts)
	}
	if s.Text.Rich != nil {
		w.parts(s.Text.Rich.Parts)
	}
}

func (w *Walker) parts(parts []Part) {
	for _, part := range parts {
		if part.Expr != nil {
			w.Element(part.Expr)
		}
	}
}
