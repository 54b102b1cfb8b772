package compile

import (
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (c *compiler) let(s *tree.Let) int32 {
	if awaited, ok := s.Value.(*tree.Await); ok {
		return c.answered(s, awaited.Command)
	}
	hash, stem := newHash.text(s.Var.Name), newHash
	for _, step := range s.Keys {
		if step.Index != nil {
			hash, stem = hash.byte('[').expr(step.Index), stem.byte('[').expr(step.Index)
		} else {
			hash, stem = hash.text(step.Name), stem.text(step.Name)
		}
	}
	start := c.pc()
	stmt := c.begin(program.StmtLet, s.Span, hash.expr(s.Value))
	c.tables.Stmts[stmt].Stem = uint32(stem)
	c.pending = program.Step
	if len(s.Keys) == 0 && !s.Var.IsLocal() {
		c.store(s.Value, c.assigned(s.Var), 0)
		return stmt
	}
	c.write(s, c.operand(s.Value, 0))
	if s.Local {
		c.tables.Locals[len(c.tables.Locals)-1].Init = program.Range{Start: start, End: c.pc()}
	}
	return stmt
}

// answered compiles a let whose value a command gives. To saves it is that command.
func (c *compiler) answered(s *tree.Let, command *tree.Command) int32 {
	stmt := c.command(command, s.Span)
	c.emit(program.Instr{Op: program.OpAnswer})
	c.write(s, 0)
	return stmt
}

// assigned returns the slot of the variable that the open statement writes, and records it there.
func (c *compiler) assigned(v *tree.Var) int32 {
	slot := c.slot(v)
	c.tables.Stmts[c.parent].Assigns = uint16(slot)
	return slot
}

// write puts an operand, which may be the first temporary, where a let says.
func (c *compiler) write(s *tree.Let, operand int32) {
	const holder = 1 // the temporary in which a local's dict or list is changed
	path := make([]string, len(s.Keys))
	for i, step := range s.Keys {
		if step.Index != nil {
			c.emit(program.Instr{Op: program.OpPush, B: c.operand(step.Index, holder)})
		} else {
			path[i] = own(step.Name)
		}
	}
	switch {
	case s.Local:
		c.emit(program.Instr{Op: program.OpSetLocal, B: operand, C: c.nextLocal()})
		c.bind(s.Var, c.declare(s.Var.Name, newHash.expr(s.Value), program.Range{}))
	case s.Var.IsLocal() && len(path) > 0:
		c.emit(c.readLocal(s.Var, holder))
		c.emit(program.Instr{Op: program.OpSetPath, A: holder, B: operand, C: c.keys(path)})
		c.emit(program.Instr{Op: program.OpSetLocal, B: holder, C: c.locals[s.Var.Binding]})
	case s.Var.IsLocal():
		c.emit(program.Instr{Op: program.OpSetLocal, B: operand, C: c.locals[s.Var.Binding]})
	case len(path) > 0:
		c.emit(program.Instr{Op: program.OpSetPath, A: uint16(c.assigned(s.Var)), B: operand, C: c.keys(path)})
	default:
		c.emit(program.Instr{Op: program.OpMove, A: uint16(c.assigned(s.Var)), B: operand})
	}
}
