package tree

import "github.com/ebreplique/replique/internal/base/value"

// Stmt is a statement. Its span starts on the line that errors name.
type Stmt interface {
	Where() Span
	stmt()
}

// Line is a spoken line.
type Line struct {
	Span
	Speech
	// Append adds the text to the stage, and Spaced puts a space before it there.
	Append, Spaced bool
	// Continues gives an appended text the speaker of the line on the stage, and
	// drops its space where it starts with closing punctuation.
	Continues bool
	// NoWait goes on without the player.
	NoWait bool
}

// Command asks the game to do something.
type Command struct {
	Span
	Name     string
	NameSpan Span
	Args     []Expr
	Await    bool
	// Form says what Args are. Under [value.AsText], Name is "" if it is computed.
	Form value.CommandForm
}

// Let writes a variable, or a place inside it.
type Let struct {
	Span
	Var  *Var
	Keys []Step
	// Value may be an [*Await].
	Value Expr
	// Local declares Var, from the next statement to the end of the block. It has no Keys.
	Local bool
}

// Step leads into a value. It is a key after a dot, which must exist, unless
// Index is set: that is an item of a list, or a key that the last step may add.
type Step struct {
	Key
	Index Expr
}

// Eval evaluates an expression and drops its value.
type Eval struct {
	Span
	Expr Expr
}

// If runs the first of its branches that holds. A statement that ends in a
// condition is an If too, whose one branch holds it and has its span.
type If struct {
	Span
	Branches []*Branch
}

// Branch is an arm of an [If], or the fallback of a [Group] or [Pick]. With
// no Cond and no Once, it is an else.
type Branch struct {
	Span
	Cond Expr
	// PerRunner, here and wherever else it stands, makes each runner remember apart.
	Once, PerRunner bool
	Body            []Stmt
}

// While repeats its body.
type While struct {
	Span
	Cond Expr
	Body []Stmt
}

// For repeats its body for each item of a list.
type For struct {
	Span
	Each
	Body []Stmt
}

// Each declares a local that takes the items of a list in turn. The list is read once.
type Each struct {
	Var  *Var
	List Expr
}

// Break leaves the innermost loop.
type Break struct{ Span }

// Continue goes back to the test of the innermost loop.
type Continue struct{ Span }

// Group offers its choices. If none is available Else runs, and with no Else
// that is a run-time error.
type Group struct {
	Span
	Choices []*Choice
	Else    *Branch
	// Shuffle lets the game reorder what it shows.
	Shuffle bool
}

// Choice is one choice of a [Group], or of an [Offer].
type Choice struct {
	Span
	Speech
	// Each, if set, makes one choice of each item for which Cond holds, and lists no other.
	Each            *Each
	Cond            Expr
	Once, PerRunner bool
	// Timeout, if set, gives the group that many seconds, with this choice as its default.
	Timeout Expr
	Body    []Stmt
}

// Pick plays one of its options, or Else if none takes part.
type Pick struct {
	Span
	Mode      value.PickMode
	PerRunner bool
	// Pool, if set, stands in for Options: they are detours to its storylets, from every file.
	Pool     string
	PoolSpan Span
	Options  []*Option
	Else     *Branch
}

// Option is an arm of a [Pick]. With no Weight it weighs 1, or under
// [value.PickPercent] an even share of what the others leave of 100.
type Option struct {
	Span
	Once, PerRunner bool
	Weight          Expr
	Cond            Expr
	Body            []Stmt
}

// Storylet makes its node an option of each [Pick] from a pool. Its
// expressions cannot see the node's parameters, and its Body is empty.
type Storylet struct {
	Option
	Pool     string
	PoolSpan Span
	// Specificity is what it weighs, if it has no Weight, under the modes that take the heaviest.
	Specificity int
}

// Jump enters a node. A detour comes back at the next return.
type Jump struct {
	Span
	Target Target
	// Computed, if set, stands in for Target: it gives a string that names the node.
	Computed Expr
	Args     []Expr
	Detour   bool
	// Unwinds first drops the newest detours, for as long as they wait in files that share their nodes.
	Unwinds bool
	// Title is what the writer called the jump. It is never spoken.
	Title string
}

// Target names a node.
type Target struct {
	// File is a slash-separated path relative to the jump's file, or "" for that file.
	File string
	// Node is "" for the file's entry.
	Node               string
	FileSpan, NodeSpan Span
	// Codes replaces the usual codes of a failed jump, for a language that has its own.
	Codes *JumpCodes
	// Here, resolved, is the node, if File is "" and the file has it.
	Here *Node
}

// End finishes the dialogue, whatever detours wait.
type End struct {
	Span
	// Title is as for a [Jump].
	Title string
}

// Return resumes after the newest detour or label call, or finishes.
type Return struct{ Span }

// Offer puts a choice on the stage for a later [Choose], and goes on.
type Offer struct{ Choice }

// Choose takes the choices off the stage and waits for Count picks among them.
// After each picked body, play comes back here.
type Choose struct {
	Span
	// Count, Seconds and Default may each be nil.
	Count, Seconds, Default Expr
	// Picked receives the text of each pick.
	Picked *Var
}

// Clear empties part of the stage.
type Clear struct {
	Span
	What value.Stage
}

// Pause waits. Unless Seconds gives a number above 0, it waits for the player.
type Pause struct {
	Span
	Seconds     Expr
	Unskippable bool
}

// Label marks a block that play falls into and out of, and that a [Goto] can
// reach. One that opens a node of the same name stands for that node.
type Label struct {
	Span
	Name     string
	NameSpan Span
	Body     []Stmt
}

// Goto reaches a label. A call runs only the label's block and comes back; a
// plain goto drops the calls and picks whose block it leaves.
type Goto struct {
	Span
	Call bool
	// Name gives the label's name when the script runs.
	Name Expr
	// Spelled is the word or the string that Name consists of, at LabelSpan, or "".
	// With NeedsLabel it cannot be meant as a variable, so a label must have that name.
	Spelled    string
	LabelSpan  Span
	NeedsLabel bool
	// Label, resolved, is the one that Spelled names, and Name is then nil.
	// Otherwise Scope, resolved, is where to look Name up. It is nil if no label can be seen.
	Label *Label
	Scope *Scope
}

// Scope holds the labels of one block, in written order, and leads to the scope around it.
type Scope struct {
	Labels []*Label
	ByName map[string]*Label
	Outer  *Scope
}

func (*Line) stmt()     {}
func (*Command) stmt()  {}
func (*Let) stmt()      {}
func (*Eval) stmt()     {}
func (*If) stmt()       {}
func (*While) stmt()    {}
func (*For) stmt()      {}
func (*Break) stmt()    {}
func (*Continue) stmt() {}
func (*Group) stmt()    {}
func (*Pick) stmt()     {}
func (*Jump) stmt()     {}
func (*End) stmt()      {}
func (*Return) stmt()   {}
func (*Offer) stmt()    {}
func (*Choose) stmt()   {}
func (*Clear) stmt()    {}
func (*Pause) stmt()    {}
func (*Label) stmt()    {}
func (*Goto) stmt()     {}
