package tree

// Phrase is a sentence template. One with an error has its key and no body.
type Phrase struct {
	Span
	Key     string
	KeySpan Span
	Body    []Fragment
	Faulty  bool
}

// Fragment is a [*Words], a [*Link] or a [*Selector].
type Fragment interface {
	Where() Span
	fragment()
}

// Words is a run of a phrase's text. Its tags are still in it, because a tag
// may go on in the next fragment; an escaped $ is english.PlainDollar.
type Words struct {
	Span
	Text string
}

// Link stands for the phrase with that key.
type Link struct {
	Span
	Key string
}

// Selector gives one of its arms: any, or else the first that holds.
type Selector struct {
	Span
	Random bool
	Arms   []Arm
}

// Arm is an option or a branch of a [Selector]. With no Cond, it holds.
type Arm struct {
	Cond Expr
	Body []Fragment
}

func (*Words) fragment()    {}
func (*Link) fragment()     {}
func (*Selector) fragment() {}

// WalkPhrase visits the fragments of a phrase, all that they hold, and their conditions, in written order.
func WalkPhrase(body []Fragment, visit Visitor) {
	for _, fragment := range body {
		if selector, ok := fragment.(*Selector); visit(fragment) && ok {
			for _, arm := range selector.Arms {
				WalkElement(arm.Cond, visit)
				WalkPhrase(arm.Body, visit)
			}
		}
	}
}
