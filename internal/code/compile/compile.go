// Package compile turns trees into a program. Each file compiles apart, to a
// [Unit] whose indexes are its own; [Link] joins units into one program. So an
// edit compiles one file again, and links them all.
//
// The compiler walks a tree once, in written order, and emits code as it goes.
// A jump forward waits in a list until its destination is reached: see [jumps].
// The archives in testdata show what each construct compiles to.
package compile

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Unit is one compiled file. It does not hold the tree, and linking does not change it.
// Its text, and its names of variables, speakers and callees, are pieces of the source, which the linker copies.
type Unit struct {
	path string
	// tables lacks what only a linked program has, and its Text is still in pieces, of textSize bytes in all.
	tables      program.Program
	text        []string
	textSize    int32
	entry       int32
	sharesNodes bool
	// variables is indexed as the file's bindings are.
	variables []variable
	targets   []target
	phrases   []program.Phrase
	storylets []storylet
}

// variable counts how often a unit's code names one.
type variable struct {
	name string
	uses int
}

// target is the node that a jump's statement names, in the file as the jump spells it.
type target struct {
	stmt       int32
	file, node string
}

type compiler struct {
	*Unit
	source *source.File
	// line is that of the last statement begun.
	line int
	// parent is the innermost statement that is open.
	parent int32
	// pending holds flags for the next instruction.
	pending program.Flags
	// uncounted is the number of instructions since the last that is a step or a stop.
	uncounted int
	loop      *loop
	// locals gives the place of each local among those of its node, and inScope lists those whose block is open.
	locals  map[*tree.Binding]int32
	inScope []int32
	// reserved holds the arguments that the text at hand has still to retain.
	reserved map[tree.Expr]reservation
	// translating says that the texts are translations, which retain none.
	translating bool
	// gotos lists the statements whose Target is still an index of Labels.
	gotos    []int32
	lastSite source.Cursor
	markups  value.Markups

	speakers, strings index[string]
	callees           index[program.Callee]
	labels            index[*tree.Label]
	scopes            index[*tree.Scope]
}

// index gives each distinct key a place in a table.
type index[Key comparable] map[Key]int32

// place returns the key's place, after appending entry(key) to the table if it has none.
func place[Key comparable, Entry any](in *index[Key], key Key, table *[]Entry, entry func(Key) Entry) int32 {
	at, ok := (*in)[key]
	if !ok {
		if *in == nil {
			*in = index[Key]{}
		}
		at = add(table, entry(key))
		(*in)[key] = at
	}
	return at
}

// add appends to a table, and returns the entry's place. A full table doubles: append
// would grow a long one by a quarter, and so allocate five times its final size.
func add[Entry any](table *[]Entry, entry Entry) int32 {
	if len(*table) == cap(*table) {
		*table = slices.Grow(*table, len(*table)+4)
	}
	*table = append(*table, entry)
	return int32(len(*table) - 1)
}

func itself[T any](v T) T { return v }

func newCompiler(src *source.File) *compiler {
	c := &compiler{Unit: &Unit{path: src.Path, entry: program.None}, source: src, parent: program.None}
	// The tables start at about the size that a typical script fills, so that few have to grow.
	lines := min(src.Lines(), len(src.Text)/4)
	c.tables.Code = make([]program.Instr, 0, 2*lines)
	c.tables.Stmts = make([]program.Stmt, 0, lines+lines/2)
	c.tables.Templates = make([]program.Template, 0, lines/4)
	c.tables.Sites = make([]program.Site, 0, lines/6)
	c.tables.SiteArgs = make([]int32, 0, lines/4)
	c.tables.Exprs = make([]program.Expr, 0, lines/6)
	c.tables.Reads = make([]program.Read, 0, lines/6)
	c.tables.Parts = make([]program.Part, 0, lines/2)
	c.text = make([]string, 0, lines)
	return c
}

// File compiles a resolved file that has no errors.
func File(file *tree.File) *Unit {
	c := newCompiler(file.Source)
	c.sharesNodes = file.SharesNodes
	c.variables = make([]variable, file.Bindings)
	c.tables.Nodes = make([]program.Node, 0, len(file.Nodes))
	for _, node := range file.Nodes {
		c.node(node)
	}
	return c.finish(file)
}

func (c *compiler) node(node *tree.Node) {
	stmt := c.begin(program.StmtNode, node.Span, 0)
	cell := c.cell(stmt)
	c.tables.Nodes = append(c.tables.Nodes, program.Node{Name: own(node.Name), Stmt: stmt, Cell: cell, FallsThrough: node.FallsThrough})
	c.emit(program.Instr{Op: program.OpEnter, B: cell})
	c.parameters(node.Params)
	c.block(node.Body, node.Span)
	if !node.FallsThrough {
		c.emit(program.Instr{Op: program.OpReturn, Flags: program.Step})
	}
	c.endScopes(0)
	c.end(stmt)
	if node.Storylet != nil {
		c.storylet(node.Storylet)
	}
}

// lastNode returns the node that is being compiled.
func (c *compiler) lastNode() *program.Node { return &c.tables.Nodes[len(c.tables.Nodes)-1] }

func (c *compiler) computed(variable *tree.Computed) {
	if c.tables.Computed == nil {
		c.tables.Computed = map[string]*program.Computed{}
	}
	c.tables.Computed[own(variable.Name)] = &program.Computed{Code: c.standalone(variable.Value), Path: c.path}
}

func (c *compiler) finish(file *tree.File) *Unit {
	c.phrases = make([]program.Phrase, 0, len(file.Phrases))
	for _, phrase := range file.Phrases {
		c.phrase(phrase)
	}
	for _, variable := range file.Computed {
		c.computed(variable)
	}
	for _, index := range c.gotos {
		stmt := &c.tables.Stmts[index]
		stmt.Target = c.tables.Labels[stmt.Target].Stmt
	}
	if len(file.Nodes) > 0 {
		c.entry = int32(file.Entry)
	}
	return c.Unit
}

func (c *compiler) pc() int32 { return int32(len(c.tables.Code)) }

// maxUncounted makes a long statement count as several steps, so that the step limit bounds a loop around it.
const maxUncounted = 64

func (c *compiler) emit(in program.Instr) {
	in.Flags |= c.pending
	c.uncounted++
	if c.uncounted == maxUncounted {
		in.Flags |= program.Step
	}
	if in.Flags&program.Step != 0 || in.Op >= program.OpLine {
		c.uncounted = 0
	}
	add(&c.tables.Code, in)
	c.pending = 0
}

// stop emits the instruction that the open statement leads up to: see [program.Stmt.Stop].
func (c *compiler) stop(in program.Instr) {
	c.tables.Stmts[c.parent].Stop = c.pc()
	c.emit(in)
}

// begin opens a statement, which holds all code up to the matching end.
func (c *compiler) begin(kind program.StmtKind, at tree.Span, hash hash) int32 {
	pace.Tick()
	c.line = c.source.LineFrom(c.line, at.Start)
	c.parent = add(&c.tables.Stmts, program.Stmt{
		Start: c.pc(), Stop: program.None, Target: program.None, Parent: c.parent, Line: int32(c.line), Hash: uint32(hash), Kind: kind,
	})
	return c.parent
}

func (c *compiler) end(stmt int32) {
	c.tables.Stmts[stmt].End = c.pc()
	c.parent = c.tables.Stmts[stmt].Parent
}

// cell reserves a cell of the story's memory for a statement.
func (c *compiler) cell(owner int32) int32 {
	return add(&c.tables.Cells, owner)
}

// jumps is a list of instructions that wait for one destination, such as the end
// of an if. The list lives in the code: it is 0 when empty, and otherwise 1 more than
// the newest instruction, whose C holds the rest of the list until [compiler.land].
type jumps int32

// jump emits an instruction, and adds it to a list.
func (c *compiler) jump(list *jumps, in program.Instr) {
	in.C = int32(*list)
	c.emit(in)
	*list = jumps(c.pc())
}

// land makes the next instruction the destination of a list.
func (c *compiler) land(list jumps) { c.landAt(list, c.pc()) }

func (c *compiler) landAt(list jumps, pc int32) {
	for list != 0 {
		in := &c.tables.Code[list-1]
		list = jumps(in.C)
		in.C = pc
	}
}

func altIf(alt bool) program.Flags {
	if alt {
		return program.Alt
	}
	return 0
}

func ownIf(perRunner bool) program.Flags {
	if perRunner {
		return program.Own
	}
	return 0
}
