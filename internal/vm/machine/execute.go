package machine

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// execute runs one instruction, and returns the next to run.
func (r *Runner) execute(in *program.Instr, next int32) (int32, error) {
	if in.Op <= program.OpQuery {
		result, err := r.compute(in)
		if err == nil {
			err = r.assign(int32(in.A), result)
		}
		return next, err
	}
	switch in.Op {
	case program.OpJumpIf:
		holds, err := r.condition(in)
		return jumpIf(holds, in, next), err
	case program.OpJumpIfCompare, program.OpJumpIfCompareInt:
		result, err := r.binary(in.Operator(), int32(in.A), in.B, in.Op == program.OpJumpIfCompareInt, false)
		holds, _ := result.AsBool()
		return jumpIf(holds, in, next), err
	case program.OpJumpIfSpent:
		return jumpIf(r.isSpent(in.B, in.Own()), in, next), nil
	case program.OpJumpIfGiven:
		return jumpIf(r.Local(in.B).IsSet(), in, next), nil
	case program.OpJumpIfEmpty:
		r.spendOn(r.Stack)
		if p := r.Story.Program; p.IsEmpty(&p.Templates[in.B], r.Stack) {
			r.Stack = r.Stack[:0]
			return in.C, nil
		}
	case program.OpGuard:
		if !program.Guard(in.B).Holds(r.Stack) {
			r.Stack = append(r.Stack, value.Value{})
			return in.C, nil
		}
	case program.OpSetLocal:
		return next, r.writeLocal(in)
	case program.OpNext:
		return jumpIf(!r.nextItem(in.B), in, next), nil
	case program.OpSpend:
		r.spend(in.B, in.Own())
	case program.OpEnter:
		r.Remember(in.B, r.Story.Cells[in.B]+1)
	case program.OpUnwind:
		r.unwind()
	case program.OpDetour:
		return in.C, r.wait(Call{Back: next, Block: program.None})
	case program.OpJumpWith:
		return in.C, r.pass(backIf(in, next))
	case program.OpJumpNamed:
		return r.jumpNamed(in, next)
	case program.OpReturn:
		return r.comeBack(), nil
	case program.OpEnd:
		r.Empty(Finished)
	case program.OpGoto:
		return r.goTo(in.B, in.Alt(), next)
	case program.OpGotoNamed:
		return r.goToNamed(in, next)
	case program.OpEndBlock:
		return r.endBlock(in.B, next), nil
	case program.OpPush, program.OpInsert:
		return next, r.push(in.B)
	case program.OpRetain:
		if argument := r.pop(1)[0]; !r.Evaluating() { // an insert that runs alone has no text around it
			r.Stack[in.B] = argument
		}
	case program.OpKeep:
		r.logUndo(in.B)
	case program.OpUnavailable:
		r.offering.unavailable = in.C
	case program.OpCarry:
		return next, r.carry(in)
	case program.OpOffer:
		return in.C, r.offer(in)
	case program.OpOption:
		return in.C, r.addOption(in, next)
	case program.OpDraw:
		return r.pick(in, next)
	case program.OpDrawPool:
		return r.pickFromPool(in, next)
	case program.OpLine, program.OpText:
		r.State = AtLine
		return next, CheckPrinted(value.Size(r.Stack))
	case program.OpCommand:
		r.State = AtCommand
		if r.Story.Program.Callees[in.C].Count > 0 {
			err := r.push(in.B)
			r.spendOn(r.Stack) // the plugin sums the steps of commands that end at once
			return next, err
		}
	case program.OpChoose:
		return next, r.choose(in)
	case program.OpMenu:
		return next, r.openMenu()
	case program.OpPause:
		r.State = AtPause
		return next, r.push(in.B)
	case program.OpClear:
		if value.Stage(in.A)&value.StageChoices != 0 {
			r.clearChoices()
		}
		if value.Stage(in.A)&value.StageDialog != 0 {
			r.Stage = r.Stage[:0]
		}
		r.State = AtClear
	}
	return next, nil
}

// compute returns the value that an instruction writes.
func (r *Runner) compute(in *program.Instr) (value.Value, error) {
	switch in.Op {
	case program.OpCall:
		return r.call(in)
	case program.OpMove:
		if in.Alt() {
			return r.fetch(in.B)
		}
		return r.read(in.B)
	case program.OpAddInt, program.OpMultiplyInt, program.OpCompareInt:
		if in.Operator() == value.Subtract {
			return r.binary(value.Subtract, in.B, -in.C, true, false)
		}
		return r.binary(in.Operator(), in.B, in.C, true, false)
	case program.OpUnary:
		operand, err := r.read(in.B)
		if err != nil {
			return operand, err
		}
		if in.Operator() == value.Text {
			r.Spend(value.Effort(operand))
		}
		return value.Unary(in.Operator(), operand)
	case program.OpField:
		return r.field(in)
	case program.OpDict:
		return r.dict(r.Story.Program.Keys[in.B])
	case program.OpList:
		list := value.NewList(slices.Clone(r.pop(int(in.B))))
		return list, value.Admit(list)
	case program.OpLocal:
		return r.readLocal(in)
	case program.OpAnswer:
		return r.takeAnswer()
	case program.OpSetPath:
		return r.setPath(in)
	case program.OpPop:
		return r.pop(1)[0], nil
	case program.OpQuery:
		return r.query(in)
	}
	return r.binary(in.Operator(), in.B, in.C, false, in.Alt())
}

func (r *Runner) push(operand int32) error {
	v, err := r.read(operand)
	r.Stack = append(r.Stack, v)
	return err
}

// pop returns the top of the stack, which the next push overwrites.
func (r *Runner) pop(count int) []value.Value {
	height := len(r.Stack) - count
	top := r.Stack[height:]
	r.Stack = r.Stack[:height]
	return top
}

func (r *Runner) binary(op value.Operator, left, right int32, rightIsInt, loose bool) (value.Value, error) {
	a, err := r.read(left)
	b := value.Int(int64(right))
	if err == nil && !rightIsInt {
		b, err = r.read(right)
	}
	var result value.Value
	switch {
	case err != nil:
	case op == value.Has:
		result, err = r.has(a, b)
	case loose:
		result, err = value.LooseBinary(op, a, b)
	default:
		result, err = value.Binary(op, a, b)
	}
	r.Spend(value.BinaryEffort(op, a, b, result))
	return result, err
}

func (r *Runner) condition(in *program.Instr) (bool, error) {
	v, err := r.read(in.B)
	holds, isBool := v.AsBool()
	switch op := in.Operator(); {
	case err != nil || isBool:
		return holds, err
	case op == value.And || op == value.Or || op == value.Not:
		return false, value.Faultf("type-mismatch", "`%s` needs a bool, got %s", op, v.Kind())
	}
	return false, NotACondition(v)
}

// NotACondition returns the error for a condition that gave v, which is no bool.
func NotACondition(v value.Value) error {
	return value.Faultf("condition-not-a-bool", "a condition must be true or false, got %s; compare it with something", v.Kind())
}

func (r *Runner) dict(keys []string) (value.Value, error) {
	entries := make([]value.Entry, len(keys))
	for i, v := range r.pop(len(keys)) {
		entries[i] = value.Entry{Key: keys[i], Value: v}
	}
	dict := value.NewDict(entries)
	return dict, value.Admit(dict)
}

func (r *Runner) setPath(in *program.Instr) (value.Value, error) {
	replacement, err := r.read(in.B)
	if err != nil {
		return replacement, err
	}
	root, err := r.read(int32(in.A))
	if err != nil {
		return root, err
	}
	path, indexes := r.Story.Program.Keys[in.C], 0
	for _, key := range path {
		if key == "" {
			indexes++
		}
	}
	return r.withPath(root, path, r.pop(indexes), replacement)
}

// withPath returns a dict or a list with the value under a path replaced. An
// empty key stands for the next of the indexes. It recurses no deeper than values nest.
func (r *Runner) withPath(holder value.Value, path []string, indexes []value.Value, replacement value.Value) (_ value.Value, err error) {
	r.Spend(value.CopyEffort(holder))
	key, isLast := path[0], len(path) == 1
	var index value.Value
	if key == "" {
		index, indexes = indexes[0], indexes[1:]
	}
	if !isLast {
		var inner value.Value
		if key == "" {
			inner, err = value.At(holder, index)
		} else {
			inner, err = value.Field(holder, key)
		}
		if err == nil {
			replacement, err = r.withPath(inner, path[1:], indexes, replacement)
		}
	}
	switch {
	case err != nil:
		return holder, err
	case key == "":
		return value.WithAt(holder, index, replacement)
	}
	return value.WithField(holder, key, replacement)
}
