package explore

import (
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/tools/world"
)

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
	f.uses, f.sites = make([][]use, len(f.Code)+program.Temps+len(f.Variables)+len(f.Locals)), map[topic][]*site{}
	s := scanner{flows: f, alike: map[topic]*site{}}
	for pc, in := range f.Code {
		s.pc = int32(pc)
		result := s.instruction(in)
		if slot := written(in); slot >= program.Temps {
			s.assign(result, slot)
		} else if in.Op <= program.OpQuery {
			s.temps[slot] = result
		}
	}
	s.noteResults()
}

func (s *scanner) assign(of content, slot int32) {
	s.note(of, use{kind: copied, into: s.operand(slot).holder})
	if words := s.Variables[slot-program.Temps].Enum; words != nil {
		s.note(of, use{kind: among, constant: listOfWords(words)})
	}
}

func listOfWords(words []string) value.Value {
	items := make([]value.Value, len(words))
	for i, word := range words {
		items[i] = value.String(word)
	}
	return value.NewList(items)
}

func (s *scanner) local(index int32) content {
	return content{holder: int32(len(s.Code)+program.Temps+len(s.Variables)) + index}
}

// noteResults follows the values of computed variables and of storylets' weights, which their last instruction holds.
func (s *scanner) noteResults() {
	for name, computed := range s.Computed {
		s.pc = computed.Code.End - 1
		s.note(content{holder: s.pc}, use{kind: copied, into: s.operand(s.Slots[name]).holder})
	}
	for _, pool := range s.Pools {
		for _, storylet := range pool.Storylets {
			if storylet.Weight.Len() > 0 {
				s.pc = storylet.Weight.End - 1
				s.noteAll(weighed, content{holder: s.pc})
			}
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
		if source := s.operand(in.B); source.holder == program.None && source.constant.Kind() != value.KindBool {
			return source // but a bool is one of the two ends of an and or an or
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
		s.setPath(in)
	case program.OpList:
		s.noteAll(derived, s.pop(int(in.B))...)
	case program.OpLocal:
		s.noteAll(copied, s.local(s.localOf(s.pc, in.B)))
	case program.OpSetLocal:
		s.note(s.operand(in.B), use{kind: copied, into: s.local(s.localOf(s.pc, in.C)).holder})
	case program.OpNext:
		list := s.local(s.localOf(s.pc, in.B))
		s.note(list, use{kind: iterated, into: list.holder + 1})
	case program.OpJumpWith:
		for i, arg := range s.pop(int(in.B)) {
			s.note(arg, use{kind: copied, into: s.local(s.localOf(in.C, int32(i))).holder})
		}
	case program.OpJumpNamed:
		s.noteAll(decisive, append(s.pop(int(in.C)), s.operand(in.B))...)
		s.note(s.operand(in.B), use{kind: among, constant: s.nodesTaking(int(in.C))})
	case program.OpCall:
		args := s.arguments(in)
		s.noteAll(derived, args...)
		s.noteRefusals(&s.Callees[in.C], args)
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
	case program.OpInsert, program.OpPause, program.OpCarry:
		if s.nodeAt[s.pc] == program.None {
			s.noteAll(copied, s.operand(in.B))
		} else {
			s.noteAll(shown, s.operand(in.B))
		}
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

func (s *scanner) setPath(in program.Instr) {
	holder, path := s.operand(int32(in.A)), s.Keys[in.C]
	for _, key := range path {
		if key == "" {
			s.noteAll(counts, s.pop(1)...)
		}
	}
	s.noteAll(derived, s.operand(in.B))
	s.noteAll(copied, holder)
	s.noteAll(decisive, holder) // it must have that path
}

// nodesTaking lists the other nodes that the file at hand can name, and enter with this many arguments.
func (s *scanner) nodesTaking(count int) value.Value {
	var names []string
	own := &s.Nodes[s.nodeAt[s.pc]]
	file := &s.Files[own.File]
	nodes := s.Nodes[file.Nodes.Start:file.Nodes.End]
	if file.SharesNodes {
		nodes = s.Nodes
	}
	for _, node := range nodes {
		if s.Files[node.File].SharesNodes == file.SharesNodes && node.Stmt != own.Stmt && int(node.Required) <= count && count <= int(node.Params) && len(names) < maxCandidates {
			names = append(names, node.Name)
		}
	}
	return listOfWords(names)
}

// noteRefusals notes the arguments for which a function may fail by their value, and not by their type alone.
func (s *scanner) noteRefusals(callee *program.Callee, args []content) {
	name, known := callee.Name, callee.Builtin()
	if known == nil {
		s.noteAll(decisive, args...)
		return
	}
	switch name {
	case builtin.YarnRemainder:
		s.noteAll(divides, args[1])
	case "random", "dice", "random_range", "random_range_float":
		s.noteAll(counts, args...)
		if len(args) == 2 {
			s.derive(args[0], args[1])
		}
	case "join":
		s.noteAll(iterated, args[:min(len(args), 1)]...)
	case "select", "plural", "ordinal":
		if len(args) == 2 && !hasOther(args[1].constant) {
			s.noteAll(decisive, args...)
		}
	default:
		if known.Pure == nil && (builtin.Worded[name] == nil || name == "amount" && len(args) > 1) {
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
	case value.Text, value.Brief:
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
	case op.Compares():
		s.noteAll(decisive, left, right)
	case op == value.Has:
		s.note(left, use{kind: searched, constant: right.constant})
		s.noteAll(decisive, right)
	case op == value.Index && right.constant.Kind() == value.KindString:
		s.note(left, use{kind: indexed, into: s.pc, constant: right.constant})
	case op == value.Index && right.constant.IsSet():
		s.noteAll(iterated, left)
	case op == value.Index:
		s.noteAll(decisive, left)
		s.noteAll(counts, right)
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
