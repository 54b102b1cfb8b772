package machine

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// peek reads an operand, but gives an unset value for a runner variable
// outside the frame. [Runner.LookUp] finds those too.
func (r *Runner) peek(operand int32) value.Value {
	if uint(operand) < uint(len(r.frame)) {
		return r.frame[operand]
	}
	return r.Story.table[r.Story.origin+int(operand)]
}

// run executes from pc until the runner stops, or play leaves the code given.
//
// The switch handles only the common cases that cannot fail, such as the sum of
// two ints. Whatever it does not settle goes to execute, which handles all cases.
// Without the switch, the benchmark's story takes 20% more instructions.
func (r *Runner) run(pc int32, code []program.Instr, traced bool) error {
	budget := r.budget
	for uint(pc) < uint(len(code)) {
		if traced {
			if next := r.trace(pc); next != pc {
				pc = next
				continue
			}
		}
		in := &code[pc]
		pc++
		budget -= int(in.Flags & program.Step)
		if budget < 0 {
			r.reach(pc-1, budget)
			return value.Faultf("step-limit",
				"the script took %d steps without a line, a choice or a command; look for a loop that never ends, or that works on a large value", r.Story.options.StepLimit)
		}

		var result value.Value
		switch in.Op {
		case program.OpMove:
			result = r.peek(in.B)
		case program.OpAdd:
			a, aIsInt := r.peek(in.B).AsInt()
			b, bIsInt := r.peek(in.C).AsInt()
			if sum, fits := value.AddInts(a, b); aIsInt && bIsInt && fits {
				result = value.Int(sum)
			}
		case program.OpAddInt:
			a, isInt := r.peek(in.B).AsInt()
			if sum, fits := value.AddInts(a, int64(in.C)); isInt && fits {
				result = value.Int(sum)
			}
		case program.OpSubtract:
			a, aIsInt := r.peek(in.B).AsInt()
			b, bIsInt := r.peek(in.C).AsInt()
			if difference, fits := value.SubtractInts(a, b); aIsInt && bIsInt && fits {
				result = value.Int(difference)
			}
		case program.OpMultiply:
			a, aIsInt := r.peek(in.B).AsInt()
			b, bIsInt := r.peek(in.C).AsInt()
			if product, fits := value.MultiplyInts(a, b); aIsInt && bIsInt && fits {
				result = value.Int(product)
			}
		case program.OpMultiplyInt:
			a, isInt := r.peek(in.B).AsInt()
			if product, fits := value.MultiplyInts(a, int64(in.C)); isInt && fits {
				result = value.Int(product)
			}
		case program.OpCompare:
			a, aIsInt := r.peek(in.B).AsInt()
			if b, bIsInt := r.peek(in.C).AsInt(); aIsInt && bIsInt {
				result = value.Bool(value.Holds(in.Operator(), a, b))
			}
		case program.OpCompareInt:
			if a, isInt := r.peek(in.B).AsInt(); isInt {
				result = value.Bool(value.Holds(in.Operator(), a, int64(in.C)))
			}
		case program.OpUnary:
			if b, isBool := r.peek(in.B).AsBool(); isBool && in.Operator() == value.Not {
				result = value.Bool(!b)
			} else if in.Operator() == value.Brief {
				result = value.Briefly(r.peek(in.B))
			}
		case program.OpUnwind:
			if len(r.Calls) == 0 {
				continue
			}
		case program.OpJump:
			pc = r.jump(pc, in.C)
			continue
		case program.OpJumpIf:
			if b, isBool := r.peek(in.B).AsBool(); isBool {
				pc = jumpIf(b, in, pc)
				continue
			}
		case program.OpJumpIfCompare:
			a, aIsInt := r.peek(int32(in.A)).AsInt()
			if b, bIsInt := r.peek(in.B).AsInt(); aIsInt && bIsInt {
				pc = jumpIf(value.Holds(in.Operator(), a, b), in, pc)
				continue
			}
		case program.OpJumpIfCompareInt:
			if a, isInt := r.peek(int32(in.A)).AsInt(); isInt {
				pc = jumpIf(value.Holds(in.Operator(), a, int64(in.B)), in, pc)
				continue
			}
		case program.OpPush, program.OpInsert:
			if v := r.peek(in.B); v.IsSet() {
				r.Stack = append(r.Stack, v)
				continue
			}
		case program.OpLine, program.OpText:
			if len(r.Stack) <= maxPrinted {
				r.State = AtLine
				r.reach(pc-1, budget)
				return nil
			}
		}
		if result.IsSet() {
			if int(in.A) < r.Story.unwatched {
				r.frame[in.A] = result
				continue
			}
			if r.assign(int32(in.A), result) == nil {
				continue
			}
		}

		r.reach(pc-1, budget)
		next, err := r.execute(in, pc)
		if err != nil {
			next = r.rescue(err)
			if next == program.None {
				return err
			}
		}
		if r.State != Stepping {
			return nil
		}
		pc, budget = r.jump(pc, next), r.budget
	}
	r.budget = budget
	return nil
}

func jumpIf(holds bool, in *program.Instr, next int32) int32 {
	if holds != in.Alt() {
		return in.C
	}
	return next
}

// reach notes how far run has got. Errors and saves speak of r.PC, so inside
// Evaluate that stays the instruction that asked.
func (r *Runner) reach(pc int32, budget int) {
	r.budget = budget
	if r.nested == 0 {
		r.PC = pc
	}
}

// trace returns the instruction to run in place of the one at pc, or [program.None] to pause.
func (r *Runner) trace(pc int32) int32 {
	switch {
	case r.Driver == nil:
		return r.passOver(pc)
	case r.Driver.Step(pc):
		r.State, r.PC = Ready, pc-1
		return program.None
	}
	return pc
}
