// Package tree is the one syntax tree that every front end builds, and that
// the checker, the compiler and the writers' tools read. Nothing in it says
// which syntax it came from.
//
// Names are in NFC. A front end refuses nesting beyond [source.MaxNesting],
// a chain of operators included, so readers of a tree may recurse.
package tree

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
)

// Span is a range of bytes in the file's text.
type Span = source.Span

// File is one parsed script. If parsing gave errors, it holds what survived.
type File struct {
	Source *source.File
	Nodes  []*Node
	// Entry indexes the node where play begins when none is named.
	Entry int
	// Phrases is in written order, duplicate keys included. A file that has any has no nodes.
	Phrases []*Phrase
	// Aids are in written order.
	Aids []Aid
}

// Node is a named place that a jump can enter. The top of a Markdown or Rumor
// script is a node with an empty name.
type Node struct {
	Span
	Name     string
	NameSpan Span
	// Title is the heading that the name was made from, if any.
	Title string
	Body  []Stmt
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
