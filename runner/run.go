package runner

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// peek reads an operand, but gives an unset value for a runner variable
// outside the frame. Use read for the whole truth.
func (r *Runner) peek(operand int32) value.Value {
	if uint(operand) < uint(len(r.frame)) {
		return r.frame[operand]
	}
	return r.story.table[r.story.origin+int(operand)]
}

// run executes from pc until the runner stops, or the insert that ends at until is pushed.
//
// The switch holds only shortcuts, for ints and bools and for what cannot
// fail. Whatever it does not settle goes to execute.
func (r *Runner) run(pc, until int32) error {
	code, budget := r.story.program.Code, r.budget
	for {
		in := &code[pc]
		pc++
		if budget -= int(in.Flags & program.Step); budget < 0 {
			if next, err := r.overBudget(pc-1, budget); next == program.None {
				return err
			} else if next != pc-1 {
				pc = next
				continue
			}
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
			}
		case program.OpJump:
			pc = in.C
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
			if v := r.peek(in.B); v.IsSet() && pc != until {
				r.stack = append(r.stack, v)
				continue
			}
		case program.OpLine, program.OpText:
			if len(r.stack) <= maxPrinted {
				r.state, r.pc, r.budget = AtLine, pc-1, budget
				return nil
			}
		}
		if result.IsSet() {
			if int(in.A) < r.story.unwatched {
				r.frame[in.A] = result
			} else {
				r.write(int32(in.A), result)
			}
			continue
		}

		r.reach(pc - 1)
		r.budget = budget
		next, err := r.execute(in, pc)
		if err != nil {
			if next = r.rescue(err); next == program.None {
				return err
			}
		}
		if r.state != Stepping || pc == until {
			return nil
		}
		pc, budget = next, r.budget
	}
}

func jumpIf(holds bool, in *program.Instr, next int32) int32 {
	if holds != in.Alt() {
		return in.C
	}
	return next
}

// reach notes the instruction that errors and saves should speak of. Inside
// evaluate that stays the one that asked.
func (r *Runner) reach(pc int32) {
	if r.nested == 0 {
		r.pc = pc
	}
}

// evaluate runs the code of one insert, at a stop or from a builtin, and
// leaves the runner where it was. The error, if any, has no place yet.
func (r *Runner) evaluate(code program.Range) (value.Value, error) {
	state, height, temps := r.state, len(r.stack), [program.Temps]value.Value(r.frame)
	if state != Stepping {
		r.budget = r.story.options.StepLimit
		r.record().resting = resting{true, state, height}
		defer func() { r.records.resting = resting{} }()
	}
	r.state = Stepping
	r.nested++
	err := r.run(code.Start, code.End)
	if r.nested == 0 {
		return value.Value{}, errInterrupted
	}
	var result value.Value
	if err == nil {
		result = r.stack[height]
	}
	r.nested--
	r.state, r.stack = state, r.stack[:height]
	copy(r.frame, temps[:])
	return result, err
}
