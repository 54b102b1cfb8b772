package compile

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// standalone emits code that leaves the value of e on the stack, and that a runner can also run alone.
func (c *compiler) standalone(e tree.Expr) program.Range {
	start := c.pc()
	c.emit(program.Instr{Op: program.OpInsert, B: c.operand(e, 0)})
	return program.Range{Start: start, End: c.pc()}
}

// condition is standalone for an expression that must give a bool.
func (c *compiler) condition(e tree.Expr) program.Range {
	start := c.pc()
	c.pending = program.Step
	c.logic(e, 0, 0, 0)
	c.emit(program.Instr{Op: program.OpInsert})
	return program.Range{Start: start, End: c.pc()}
}

// insert compiles an expression that a text inserts or tests, and records what it is made of.
func (c *compiler) insert(part tree.Part, guard program.Guard, numbered bool) {
	e := part.Expr
	record := program.Expr{Guard: guard, Tests: part.Fork != tree.NoFork, Decides: decision(part), Numbered: numbered}
	var untaken jumps
	if guard != 0 {
		c.jump(&untaken, program.Instr{Op: program.OpGuard, B: int32(guard)})
	}
	if record.Tests {
		record.Code = c.condition(e)
	} else {
		record.Code = c.standalone(e)
	}
	c.land(untaken)
	c.record(e, record)
}

// record completes the record of an insert with what its expression is made of, and adds it.
func (c *compiler) record(e tree.Expr, record program.Expr) {
	t := &c.tables
	record.Hash, record.Arithmetic = uint32(newHash.expr(e)), isArithmetic(e)
	record.Reads.Start = int32(len(t.Reads))
	record.Literals.Start = int32(len(t.Constants))
	if v, ok := tree.Constant(e); ok {
		record.Constant = true
		c.newConstant(v)
	} else {
		c.describe(e, &record)
	}
	record.Reads.End = int32(len(t.Reads))
	record.Literals.End = int32(len(t.Constants))
	add(&t.Exprs, record)
}

// describe adds the reads and the literals of e, in the order of evaluation.
func (c *compiler) describe(e tree.Expr, record *program.Expr) {
	switch e := e.(type) {
	case *tree.Var:
		c.read(program.ReadsVariable, e.Name)
	case *tree.Query:
		c.read(program.ReadsQuery, e.Key)
	case *tree.Field:
		c.describe(e.Of, record)
		c.read(program.ReadsKey, e.Key.Name)
	case *tree.Call:
		for _, arg := range e.Args {
			c.describe(arg, record)
		}
		if e.Name != program.TermsFunction {
			c.read(program.ReadsFunction, e.Name)
		}
	case *tree.Index:
		c.describe(e.Of, record)
		c.describe(e.At, record)
	case *tree.List:
		for _, item := range e.Items {
			c.describe(item, record)
		}
	case *tree.Dict:
		for _, entry := range e.Entries {
			v, isConstant := tree.Constant(entry.Value)
			if !isConstant {
				c.describe(entry.Value, record)
			}
			c.newConstant(v)
		}
	case *tree.Assign:
		record.Assigns = true
		c.describe(e.Var, record)
		c.describe(e.Value, record)
		c.describe(e.Var, record)
	case *tree.Unary:
		c.describe(e.Of, record)
	case *tree.Binary:
		c.describe(e.Left, record)
		c.describe(e.Right, record)
	}
}

func (c *compiler) read(kind program.ReadKind, name string) {
	add(&c.tables.Reads, program.Read{Name: c.keep(name), Kind: kind})
}

func isArithmetic(e tree.Expr) bool {
	switch e := e.(type) {
	case *tree.Unary:
		return e.Op == value.Negate || e.Op == value.Brief && isArithmetic(e.Of)
	case *tree.Binary:
		if e.Op == value.Add || e.Op == value.Subtract { // these take strings and lists too
			return !e.Loose && (isArithmetic(e.Left) || isArithmetic(e.Right) || isNumber(e.Left) || isNumber(e.Right))
		}
		return !e.Loose && (e.Op == value.Multiply || e.Op == value.Divide || e.Op == value.Remainder)
	}
	return false
}

func isNumber(e tree.Expr) bool {
	v, _ := tree.Constant(e)
	_, ok := v.AsNumber()
	return ok
}
