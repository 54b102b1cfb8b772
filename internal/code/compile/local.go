package compile

import (
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// declare adds a local to the node, for the open statement, and returns its place there.
// It can be read from the next instruction up to [compiler.endScopes].
func (c *compiler) declare(name string, source hash, init program.Range) int32 {
	node := c.lastNode()
	c.inScope = append(c.inScope, int32(len(c.tables.Locals)))
	add(&c.tables.Locals, program.Local{
		Name: own(name), Source: uint32(source), Stmt: c.parent, Scope: program.Range{Start: c.pc()}, Init: init,
	})
	node.Locals.End++
	return int32(node.Locals.Len() - 1)
}

// nextLocal returns the place that [compiler.declare] will give next.
func (c *compiler) nextLocal() int32 { return int32(c.lastNode().Locals.Len()) }

func (c *compiler) bind(v *tree.Var, local int32) {
	if c.locals == nil {
		c.locals = map[*tree.Binding]int32{}
	}
	c.locals[v.Binding] = local
}

// endScopes ends that of every local but the first few in scope.
func (c *compiler) endScopes(kept int) {
	for _, local := range c.inScope[kept:] {
		c.tables.Locals[local].Scope.End = c.pc()
	}
	c.inScope = c.inScope[:kept]
}

func (c *compiler) readLocal(v *tree.Var, slot int32) program.Instr {
	return program.Instr{Op: program.OpLocal, A: uint16(slot), B: c.locals[v.Binding], C: c.stringConstant(v.Name)}
}

// parameters opens the node's locals. Whatever enters the node has put the arguments
// there. A default is a statement of its own, so that a save can stand at it.
func (c *compiler) parameters(params []tree.Param) {
	node, first := c.lastNode(), int32(len(c.tables.Locals))
	node.Locals, node.Params = program.Range{Start: first, End: first}, int32(len(params))
	for i, param := range params {
		c.bind(param.Var, c.declare(param.Var.Name, newHash.text("parameter").number(uint64(i)), program.Range{}))
		c.tables.Locals[first+int32(i)].Scope.Start = c.tables.Stmts[node.Stmt].Start
	}
	for i, param := range params {
		if param.Default == nil {
			node.Required++
			continue
		}
		stmt := c.begin(program.StmtLet, param.Var.Span, newHash.text("default").text(param.Var.Name).expr(param.Default))
		var given jumps
		c.jump(&given, program.Instr{Op: program.OpJumpIfGiven, Flags: program.Step, B: int32(i)})
		c.emit(program.Instr{Op: program.OpSetLocal, B: c.operand(param.Default, 0), C: int32(i)})
		c.land(given)
		c.end(stmt)
		c.tables.Locals[first+int32(i)].Init = program.Range{Start: c.tables.Stmts[stmt].Start, End: c.pc()}
	}
}

// each emits the head of a loop over a list, and declares the rest of the list and then the item.
func (c *compiler) each(each *tree.Each) *loop {
	start, rest := c.pc(), c.nextLocal()
	c.emit(program.Instr{Op: program.OpSetLocal, Flags: program.Alt, B: c.operand(each.List, 0), C: rest})
	head := &loop{test: c.pc()}
	c.jump(&head.breaks, program.Instr{Op: program.OpNext, Flags: program.Step, B: rest})
	c.declare(each.Var.Name+program.RestSuffix, newHash.text("rest").expr(each.List), program.Range{})
	c.bind(each.Var, c.declare(each.Var.Name, newHash.text("item").expr(each.List), program.Range{Start: start, End: c.pc()}))
	return head
}
