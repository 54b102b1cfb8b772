// Package program is the compiled form of a project: immutable, and shared by
// every runner.
//
// The machine has registers. An operand is a constant or a slot, and a slot is
// one of [Temps] temporaries or a variable. A runner's frame holds the
// temporaries and the few runner variables that the scripts use most; any
// other variable is a slot past the frame's end, and is looked up. So a
// runner's size does not follow the story's.
//
// Parameters and locals have no slot. Each entry into a node has its own, which
// instructions copy to and from the temporaries: see [Local].
//
// Arguments and inserted values wait on a stack, which holds nothing else at a
// stop. A choice or an option is a header that registers it and jumps over its
// body; the instruction after the last one picks among those registered.
//
// What the story remembers lives in cells, one for each node, once and option.
//
// The table of statements maps code back to the script. Errors take their line
// from it, and saves speak of statements, never of code. Only the machine and
// the explorer read instructions: the compiler records what others need in
// [Stmt] and [Expr].
package program

import (
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
)

const (
	// Temps is the number of temporaries. Variable i has the slot Temps+i.
	Temps = 4
	// MaxFrame bounds a runner's frame.
	MaxFrame = Temps + 32
	// MaxNames bounds a project's variables, and its speakers.
	MaxNames = 65000
	// None is the index of nothing.
	None = -1
)

// Range is a stretch of a table, from Start up to End.
type Range struct{ Start, End int32 }

// Len returns the number of entries in the range.
func (r Range) Len() int { return int(r.End - r.Start) }

// Program is a linked project.
type Program struct {
	Code      []Instr
	Constants []value.Value
	// Keys holds the key lists of dict literals and of assignments to keys.
	Keys    [][]string
	Callees []Callee

	Variables []value.Variable
	// Slots finds a variable's slot by its name.
	Slots map[string]int32
	// Renamed gives, for each name that a variable once had, the one that it was given next.
	Renamed map[string]string
	// Frame is what a new runner's frame holds.
	Frame []value.Value
	// Computed finds a computed variable by its name, and Pools a pool of storylets.
	Computed map[string]*Computed
	Pools    map[string]*Pool
	// Cells gives, for each cell of memory, the statement that owns it.
	Cells []int32

	// Text holds every line's words end to end.
	Text      string
	Speakers  []string
	Templates []Template
	Parts     []Part
	// Exprs holds what the templates insert, and Reads the names that those read.
	Exprs []Expr
	Reads []Read
	// Language is the one that the scripts are written in.
	Language string
	// Locale is set by the loader, and Translation where the program plays in another language.
	Locale      Locale
	Translation *Translation

	// Files is sorted by path. The other tables follow its order.
	Files []File
	Nodes []Node
	Stmts []Stmt
	// stmtsBefore counts the statements that start before every [stmtStride]th instruction.
	stmtsBefore []int32
	Labels      []Label
	Scopes      []Scope
	Locals      []Local

	// SharedNodes finds the nodes of all the files that share theirs, by name.
	SharedNodes map[string]int32

	// Phrases finds the phrases of every file by their keys.
	Phrases map[string]*Phrase
	// BrokenPhrases gives the path of each phrase that is lost to that file's errors.
	BrokenPhrases map[string]string

	// Sites lists where the scripts call on the game. SiteArgs holds their
	// arguments: a constant's operand for a literal, else 0.
	Sites    []Site
	SiteArgs []int32

	// Diagnostics is all that loading found, sorted.
	Diagnostics []diag.Diagnostic
}

// File is one script, or a file of phrases, which has no nodes.
type File struct {
	Path string
	// PhrasesOnly, which the loader sets, says that the file is no script.
	PhrasesOnly bool
	// Errors says why the file cannot be played. If there are any, it has no nodes.
	Errors []diag.Diagnostic
	// Entry is the node where play begins when none is named, or [None].
	Entry  int32
	Nodes  Range
	Sites  Range
	ByName map[string]int32
	// SharesNodes lets a name that ByName lacks mean one of [Program.SharedNodes].
	SharesNodes bool
}

// Node is a place that a jump can enter.
type Node struct {
	Name             string
	File, Stmt, Cell int32
	// Locals is a stretch of [Program.Locals]. The first Params are parameters, and the first Required have no default.
	Locals           Range
	Params, Required int32
	// Recency and Plays are the cells of a storylet: see [Pool]. They are 0 for any other node.
	Recency, Plays int32
	// FallsThrough says that its end enters the next node, and does not return.
	FallsThrough bool
}

// Computed is a variable that is evaluated at each read. Its Code belongs to no statement, and pushes the value.
type Computed struct {
	Code Range
	// Path is that of the file which defines it.
	Path string
}

// CalleeKind says how a script calls on the game.
type CalleeKind uint8

// The kinds.
const (
	CallsFunction CalleeKind = iota
	CallsCommand
	TestsFeature
	ReadsFeature
)

// Callee is a name of the game's, with the number of arguments given to it.
type Callee struct {
	Name  string
	Count int32
	Kind  CalleeKind
	// Library holds the builtins that a function may be, and Form says what a command's arguments are.
	Library builtin.Library
	Form    value.CommandForm
}

// Builtin returns the one that a function's name stands for, unless the game replaces it, or nil.
func (c *Callee) Builtin() *builtin.Builtin { return c.Library.Lookup(c.Name) }

// Site is one use of a [Callee]. Its arguments start at FirstArg.
type Site struct{ Callee, Line, Column, FirstArg int32 }

// Label is a block that a goto can reach, at the code Entry.
type Label struct {
	Name        string
	Stmt, Entry int32
}

// Scope finds the labels of one block by name. Outer is the scope around it, or [None].
type Scope struct {
	Labels map[string]int32
	Outer  int32
}
