package explore

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/tools/world"
)

// flows tells what becomes of the value that an instruction computes. It is
// worked out when first asked, and takes no account of order: whatever is ever
// put in a variable reaches all that ever reads it.
type flows struct {
	*program.Program
	// uses is indexed by holder, which is where a value is kept: an instruction's pc
	// for its result, or len(Code) plus its slot for a variable.
	uses  [][]use
	sites map[topic][]*site
	// effort counts the work of following values, which comes out of the search's budget.
	effort int
}

// site gathers the instructions that ask the game the same thing, such as every
// price("lamp", $n). An argument that is computed, as $n is, is unset in args.
type site struct {
	pcs  []int32
	args []value.Value
}

type useKind uint8

const (
	copied   useKind = iota // into another holder, as it is
	derived                 // something computed from it, and from the constant if that is set, goes into another holder
	divides                 // it is a divisor, so 0 matters
	counts                  // it must be a whole number, and some fail
	indexed                 // its entry under the constant goes into another holder
	compared                // with the constant, by == or !=
	ranked                  // with the constant, by < or the like
	judged                  // taken as true or false, whatever its type
	weighed                 // as the weight of an option
	decisive                // it steers play, but not by comparison with a constant
	shown                   // in a line or to a command
)

// use is one thing that the instruction pc does with a value.
type use struct {
	kind     useKind
	pc, into int32
	constant value.Value
}

// content is what an operand holds: a constant, if that is set, or the value of a holder.
type content struct {
	holder   int32
	constant value.Value
}

// scanner follows temporaries and the stack through straight code, which is all that an expression has.
type scanner struct {
	*flows
	pc    int32
	temps [program.Temps]content
	stack []content
	// alike finds a site by a topic whose name spells out the arguments.
	alike map[topic]*site
}

func (f *flows) scan() {
	if f.uses != nil {
		return
	}
	f.uses, f.sites = make([][]use, len(f.Code)+program.Temps+len(f.Variables)), map[topic][]*site{}
	s := scanner{flows: f, alike: map[topic]*site{}}
	for pc, in := range f.Code {
		s.pc = int32(pc)
		result := s.instruction(in)
		if slot := written(in); slot >= program.Temps {
			s.note(result, use{kind: copied, into: s.operand(slot).holder})
		} else if in.Op <= program.OpQuery {
			s.temps[slot] = result
		}
	}
}

func (s *scanner) operand(operand int32) content {
	switch {
	case operand < 0:
		return content{program.None, s.Constants[^operand]}
	case operand < program.Temps:
		return s.temps[operand]
	}
	return content{holder: int32(len(s.Code)) + operand}
}

func (s *scanner) note(of content, u use) {
	u.pc = s.pc
	if of.holder != program.None {
		s.uses[of.holder] = append(s.uses[of.holder], u)
	}
}

func (s *scanner) noteAll(kind useKind, all ...content) {
	for _, of := range all {
		s.note(of, use{kind: kind, into: s.pc})
	}
}

func (s *scanner) pop(count int) []content {
	top := s.stack[len(s.stack)-count:]
	s.stack = s.stack[:len(s.stack)-count]
	return top
}

func (s *scanner) arguments(in program.Instr) []content {
	count := int(s.Callees[in.C].Count)
	if count > 0 {
		s.stack = append(s.stack, s.operand(in.B))
	}
	return s.pop(count)
}

// instruction notes what one does with its operands, and returns its result.
func (s *scanner) instruction(in program.Instr) content {
	immediate := func(n int32) content { return content{program.None, value.Int(int64(n))} }
	switch in.Op {
	case program.OpMove:
		if source := s.operand(in.B); source.holder == program.None {
			return source
		}
		s.noteAll(copied, s.operand(in.B))
	case program.OpPop:
		return s.pop(1)[0]
	case program.OpAdd, program.OpSubtract, program.OpMultiply, program.OpCompare, program.OpBinary:
		s.binary(in.Operator(), s.operand(in.B), s.operand(in.C))
	case program.OpAddInt, program.OpMultiplyInt, program.OpCompareInt:
		if in.Operator() == value.Subtract {
			in.C = -in.C
		}
		s.binary(in.Operator(), s.operand(in.B), immediate(in.C))
	case program.OpJumpIfCompare:
		s.binary(in.Operator(), s.operand(int32(in.A)), s.operand(in.B))
	case program.OpJumpIfCompareInt:
		s.binary(in.Operator(), s.operand(int32(in.A)), immediate(in.B))
	case program.OpJumpIf:
		s.unary(value.Not, s.operand(in.B))
	case program.OpUnary:
		s.unary(in.Operator(), s.operand(in.B))
	case program.OpField:
		s.note(s.operand(in.B), use{kind: indexed, into: s.pc, constant: s.Constants[^in.C]})
		s.site(in, s.operand(in.B))
	case program.OpDict:
		s.noteAll(derived, s.pop(len(s.Keys[in.B]))...)
	case program.OpSetPath:
		s.noteAll(derived, s.operand(in.B))
	case program.OpCall:
		args := s.arguments(in)
		s.noteAll(derived, args...)
		s.noteRefusals(s.Callees[in.C].Name, args)
		s.site(in, args...)
	case program.OpQuery:
		s.site(in)
		switch value.Want(in.Operator()) {
		case value.WantBool:
			s.unary(value.Not, content{holder: s.pc})
		case value.WantWeight:
			s.noteAll(weighed, content{holder: s.pc})
		}
	case program.OpPush:
		s.stack = append(s.stack, s.operand(in.B))
	case program.OpInsert, program.OpPause:
		s.noteAll(shown, s.operand(in.B))
	case program.OpCommand:
		s.noteAll(shown, s.arguments(in)...)
	case program.OpOption:
		if !in.Alt() {
			s.noteAll(weighed, s.operand(int32(in.A)))
		}
	case program.OpGotoNamed:
		s.noteAll(decisive, s.operand(in.B))
	case program.OpMenu:
		s.noteAll(decisive, s.pop(3)...)
	}
	return content{holder: s.pc}
}

// noteRefusals notes the arguments for which a function may fail by their value, and not by their type alone.
func (s *scanner) noteRefusals(name string, args []content) {
	switch name {
	case "random":
		s.noteAll(counts, args...)
		if len(args) == 2 {
			s.derive(args[0], args[1])
		}
	case "select", "plural", "ordinal":
		if len(args) == 2 && !hasOther(args[1].constant) {
			s.noteAll(decisive, args...)
		}
	default:
		if known := builtin.Lookup(name); known == nil || known.Pure == nil {
			s.noteAll(decisive, args...)
		}
	}
}

func hasOther(entries value.Value) bool {
	dict, _ := entries.AsDict()
	_, found := dict.Get("other")
	return found
}

func (s *scanner) unary(op value.Operator, of content) {
	switch op {
	case value.Not:
		s.note(of, use{kind: compared, constant: value.Bool(true)})
	case value.Truth:
		s.noteAll(judged, of)
	case value.Text:
		s.noteAll(copied, of)
	default:
		s.noteAll(derived, of)
	}
}

func (s *scanner) binary(op value.Operator, left, right content) {
	switch {
	case op.Compares() && (left.holder == program.None || right.holder == program.None):
		kind := ranked
		if op == value.Equal || op == value.NotEqual {
			kind = compared
		}
		s.note(left, use{kind: kind, constant: right.constant})
		s.note(right, use{kind: kind, constant: left.constant})
	case op.Compares() || op == value.Has:
		s.noteAll(decisive, left, right)
	case op == value.OrElse:
		s.noteAll(copied, left, right)
	case op == value.Divide || op == value.Remainder:
		s.derive(left, right)
		s.noteAll(divides, right)
	default:
		s.derive(left, right)
	}
}

func (s *scanner) derive(left, right content) {
	s.note(left, use{kind: derived, into: s.pc, constant: right.constant})
	s.note(right, use{kind: derived, into: s.pc, constant: left.constant})
}

func (s *scanner) site(in program.Instr, args ...content) {
	asked, asks := topicOf(s.Program, in)
	if !asks {
		return
	}
	written := make([]value.Value, len(args))
	for i, arg := range args {
		written[i] = arg.constant
	}
	key := topic{asked.kind, world.SpellCall(asked.name, written)}
	if s.alike[key] == nil {
		s.alike[key] = &site{args: written}
		s.sites[asked] = append(s.sites[asked], s.alike[key])
	}
	s.alike[key].pcs = append(s.alike[key].pcs, s.pc)
}

// askers returns the sites that may ask about a topic with these arguments.
func (f *flows) askers(asked topic, args []value.Value) (found []*site) {
	f.scan()
	f.effort += len(f.sites[asked])
	for _, at := range f.sites[asked] {
		if slices.EqualFunc(at.args, args, func(spelled, given value.Value) bool { return !spelled.IsSet() || spelled.Equal(given) }) {
			found = append(found, at)
		}
	}
	return found
}
