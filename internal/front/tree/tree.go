// Package tree is the one syntax tree that every front end builds, and that
// the checker, the compiler and the writers' tools read. Nothing in it says
// which syntax it came from.
//
// A parser fills in all but the fields marked "resolved", which package resolve
// sets before anything else reads the tree.
//
// Names are in NFC. A front end refuses nesting beyond [source.MaxNesting],
// a chain of operators included, so readers of a tree may recurse.
package tree

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
)

// Span is a range of bytes in the file's text.
type Span = source.Span

// File is one parsed script. If parsing gave errors, it holds what survived.
type File struct {
	Source *source.File
	Nodes  []*Node
	// Entry indexes the node where play begins when none is named.
	Entry int
	// ByName, resolved, indexes the nodes.
	ByName map[string]int
	// Bindings, resolved, counts the variables that the file names, other than locals.
	Bindings int
	// Phrases is in written order, duplicate keys included. A file that has any has no nodes.
	Phrases []*Phrase
	// Aids are in written order.
	Aids []Aid
	// Computed holds the computed variables that the file defines, for the whole project.
	Computed []*Computed
	// Variables holds the shared variables that the file declares, likewise. The schema's word on one comes first.
	Variables []*Declared
	// SharesNodes says that a name which is computed, or which the game gives, may mean
	// a node of any other file that shares its own. No two such nodes have one name.
	SharesNodes bool
}

// Declared is a variable that a script declares. Its span is that of its name.
type Declared struct {
	Span
	Name    string
	Default value.Value
	// Inferred says that no statement declares it, and the span is where it is first used.
	Inferred bool
}

// Computed is a variable that is evaluated at each read. Its span is that of its name.
type Computed struct {
	Span
	Name  string
	Value Expr
}

// Param is a parameter of a node. Its Default, if any, may read those before it.
type Param struct {
	Var     *Var
	Default Expr
}

// Node is a named place that a jump can enter. The top of a Markdown or Rumor
// script is a node with an empty name.
type Node struct {
	Span
	Name     string
	NameSpan Span
	// Title is the heading that the name was made from, if any.
	Title string
	// Note goes with that of each [Speech] in the node.
	Note string
	// Params has those with a default last.
	Params   []Param
	Storylet *Storylet
	Body     []Stmt
	// Locals, resolved, holds the parameters and then the locals, in written order. Two may share a name.
	Locals []*Binding
	// Closed says that the script marks the node's end, and that the span runs
	// up to it. Otherwise the span is only the heading.
	Closed bool
	// FallsThrough makes the node's end enter the next node of the file. The
	// end of any other node, as the last must be, is a return.
	FallsThrough bool
}

// JumpCodes are the codes for the ways in which a [Jump] can fail.
type JumpCodes struct {
	// UnknownNode is for the jump's own file, UnknownNodeElsewhere for another.
	UnknownNode, UnknownNodeElsewhere       diag.Code
	OutsideProject, UnknownFile, IntoBroken diag.Code
}
