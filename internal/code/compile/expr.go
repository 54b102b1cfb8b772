package compile

import (
	"cmp"
	"math"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// scratch is the temporary that only ever carries a value to the very next instruction.
const scratch = program.Temps - 1

// smallInt returns a literal that fits in an instruction, and still would if negated.
func smallInt(e tree.Expr) (int32, bool) {
	literal, ok := e.(*tree.Literal)
	if !ok {
		return 0, false
	}
	n, ok := literal.Value.AsInt()
	return int32(n), ok && n > math.MinInt32 && n <= math.MaxInt32
}

// direct returns the operand for an expression that needs no code.
func (c *compiler) direct(e tree.Expr) (int32, bool) {
	if variable, ok := e.(*tree.Var); ok && !variable.Optional && !variable.IsLocal() {
		return c.slot(variable), true
	}
	if v, ok := tree.Constant(e); ok {
		return c.constant(v), true
	}
	return 0, false
}

// operand returns where the value of e is found. It may use the temporaries from temp up.
func (c *compiler) operand(e tree.Expr, temp int32) int32 {
	if e == nil {
		return c.constant(value.Value{})
	}
	if operand, ok := c.direct(e); ok {
		return operand
	}
	c.compute(e, temp, temp)
	return temp
}

// operands evaluates left, then right.
func (c *compiler) operands(left, right tree.Expr, temp int32) (int32, int32) {
	first := c.operand(left, temp)
	if second, ok := c.direct(right); ok {
		return first, second
	}
	switch {
	case first < 0:
		return first, c.operand(right, temp)
	case temp+1 < scratch:
		// A variable is read now: it may be unset, or the right side may write it.
		if first != temp {
			c.emit(program.Instr{Op: program.OpMove, A: uint16(temp), B: first})
		}
		return temp, c.operand(right, temp+1)
	}
	// The temporaries have run out, so the left side waits on the stack.
	c.emit(program.Instr{Op: program.OpPush, B: first})
	second := c.operand(right, temp)
	c.emit(program.Instr{Op: program.OpPop, A: scratch})
	return scratch, second
}

// store evaluates e into a slot, which it writes once, and last.
func (c *compiler) store(e tree.Expr, slot, temp int32) {
	if operand, ok := c.direct(e); ok {
		c.emit(program.Instr{Op: program.OpMove, A: uint16(slot), B: operand})
		return
	}
	c.compute(e, slot, temp)
}

// compute is store, for an expression that needs code.
func (c *compiler) compute(e tree.Expr, slot, temp int32) {
	var in program.Instr
	switch e := e.(type) {
	case *tree.Var:
		if e.IsLocal() {
			in = c.readLocal(e, slot)
		} else {
			in = program.Instr{Op: program.OpMove, Flags: program.Alt, B: c.slot(e)}
		}
	case *tree.Assign:
		c.emit(program.Instr{Op: program.OpKeep, B: c.slot(e.Var)})
		c.store(e.Value, c.slot(e.Var), temp)
		in = program.Instr{Op: program.OpMove, Flags: program.Alt, B: c.slot(e.Var)}
	case *tree.Field:
		if isString(e.Of) && !e.DictOnly {
			c.site(program.Callee{Kind: program.ReadsFeature, Name: e.Key.Name}, e.Key.Span)
		}
		in = program.Instr{Op: program.OpField, Flags: altIf(e.DictOnly), B: c.operand(e.Of, temp), C: c.stringConstant(e.Key.Name)}
	case *tree.Index:
		in = program.Instr{Op: program.OpBinary, Flags: program.With(value.Index)}
		in.B, in.C = c.operands(e.Of, e.At, temp)
	case *tree.List:
		c.pushAll(e.Items, temp)
		in = program.Instr{Op: program.OpList, B: int32(len(e.Items))}
	case *tree.Dict:
		names := make([]string, len(e.Entries))
		for i, entry := range e.Entries {
			names[i] = own(entry.Key.Name)
			c.emit(program.Instr{Op: program.OpPush, B: c.operand(entry.Value, temp)})
		}
		in = program.Instr{Op: program.OpDict, B: c.keys(names)}
	case *tree.Call:
		in.Op = program.OpCall
		in.C, in.B = c.arguments(program.Callee{Kind: program.CallsFunction, Name: e.Name, Library: e.Library}, cmp.Or(e.NameSpan, e.Span), e.Args, temp)
	case *tree.Query:
		in = program.Instr{
			Op: program.OpQuery, Flags: program.With(value.Operator(e.Want)),
			B: c.stringConstant(e.Key), C: int32(c.source.LineOf(e.Start)),
		}
	case *tree.Unary:
		in = program.Instr{Op: program.OpUnary, Flags: program.With(e.Op), B: c.operand(e.Of, temp)}
	case *tree.Binary:
		if e.Op == value.And || e.Op == value.Or {
			c.logic(e, e.Op, slot, temp)
			return
		}
		in = c.binary(e, temp)
	default:
		panic("compile: the tree has errors")
	}
	in.A = uint16(slot)
	c.emit(in)
}

func (c *compiler) pushAll(list []tree.Expr, temp int32) {
	for _, e := range list {
		c.emit(program.Instr{Op: program.OpPush, B: c.operand(e, temp)})
	}
}

func isString(e tree.Expr) bool {
	literal, ok := e.(*tree.Literal)
	return ok && literal.Value.Kind() == value.KindString
}

// arguments pushes all but the last argument, and returns the operand of that one.
func (c *compiler) arguments(called program.Callee, at tree.Span, args []tree.Expr, temp int32) (callee, last int32) {
	called.Count = int32(len(args))
	callee, firstArg := c.site(called, at)
	for i, arg := range args {
		last = c.argument(arg, temp)
		c.tables.SiteArgs[firstArg+i] = min(last, 0)
		if i+1 < len(args) {
			c.emit(program.Instr{Op: program.OpPush, B: last})
		}
	}
	return callee, last
}

// binary evaluates the operands, and returns the quickest instruction that combines them, with A left to fill in.
func (c *compiler) binary(e *tree.Binary, temp int32) program.Instr {
	general, withInt := program.OpBinary, program.OpBinary
	switch {
	case e.Op == value.Has:
		if isString(e.Left) && isString(e.Right) {
			c.site(program.Callee{Kind: program.TestsFeature, Name: e.Right.(*tree.Literal).Value.String()}, e.Right.Where())
		}
	case e.Loose:
	case e.Op == value.Add:
		general, withInt = program.OpAdd, program.OpAddInt
	case e.Op == value.Subtract:
		general, withInt = program.OpSubtract, program.OpAddInt
	case e.Op == value.Multiply:
		general, withInt = program.OpMultiply, program.OpMultiplyInt
	case e.Op.Compares():
		general, withInt = program.OpCompare, program.OpCompareInt
	}
	in := program.Instr{Op: general, Flags: program.With(e.Op) | altIf(e.Loose)}
	if n, ok := smallInt(e.Right); ok && withInt != program.OpBinary {
		if e.Op == value.Subtract {
			n = -n
		}
		in.Op, in.B, in.C = withInt, c.operand(e.Left, temp), n
		return in
	}
	in.B, in.C = c.operands(e.Left, e.Right, temp)
	return in
}

// logic is compute for a condition whose value is wanted. The operator is as for [compiler.branch].
func (c *compiler) logic(e tree.Expr, operator value.Operator, slot, temp int32) {
	var isFalse, done jumps
	c.branch(e, false, &isFalse, operator, temp)
	c.emit(program.Instr{Op: program.OpMove, A: uint16(slot), B: c.constant(value.Bool(true))})
	c.jump(&done, program.Instr{Op: program.OpJump})
	c.land(isFalse)
	c.emit(program.Instr{Op: program.OpMove, A: uint16(slot), B: c.constant(value.Bool(false))})
	c.land(done)
}

// test compiles a condition, which counts as a step, to jump if its value is when and to go on otherwise.
func (c *compiler) test(e tree.Expr, when bool, to *jumps) {
	c.pending = program.Step
	c.branch(e, when, to, 0, 0)
}

// branch is test without the step. It computes no bool for not, and or or: to jump if
// `a and b` is false, it jumps if a is false, and then if b is. The operator is the one
// that e is an operand of, if any, for the message when e is no bool.
func (c *compiler) branch(e tree.Expr, when bool, to *jumps, operator value.Operator, temp int32) {
	if not, ok := e.(*tree.Unary); ok && not.Op == value.Not {
		c.branch(not.Of, !when, to, value.Not, temp)
		return
	}
	binary, ok := e.(*tree.Binary)
	switch {
	case ok && (binary.Op == value.And || binary.Op == value.Or):
		var decided jumps
		if decisive := binary.Op == value.Or; decisive == when {
			c.branch(binary.Left, when, to, binary.Op, temp)
		} else {
			c.branch(binary.Left, decisive, &decided, binary.Op, temp)
		}
		c.branch(binary.Right, when, to, binary.Op, temp)
		c.land(decided)
	case ok && binary.Op.Compares() && !binary.Loose:
		compare := c.binary(binary, temp)
		in := program.Instr{Op: program.OpJumpIfCompare, Flags: compare.Flags | altIf(!when), A: uint16(compare.B), B: compare.C}
		if compare.Op == program.OpCompareInt {
			in.Op = program.OpJumpIfCompareInt
		}
		if compare.B < 0 { // A is too narrow for a constant
			c.emit(program.Instr{Op: program.OpMove, A: scratch, B: compare.B})
			in.A = scratch
		}
		c.jump(to, in)
	default:
		c.jump(to, program.Instr{Op: program.OpJumpIf, Flags: program.With(operator) | altIf(!when), B: c.operand(e, temp)})
	}
}
