package explore

import (
	"math"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/graph"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/runner"
)

// height ranks instructions so that play never goes from one to a higher one: the
// first chapter is high, the ending low, and all of a loop has one height.
//
// A variable that is read only above where play stands can make no difference any
// more, and is left out of the state. That is what lets a long story be explored
// to its end: one chapter's flags do not multiply the next one's states.
type height = int32

// neverRead is above every instruction, and alwaysRead below.
const (
	neverRead  height = math.MaxInt32
	alwaysRead height = -1
)

// code is what can be known of a program without running it.
type code struct {
	*program.Program
	heights []height
	nodeAt  []int32
	// startsStep marks the instructions before which a runner can pause.
	startsStep []bool
	// slotRead, cellRead and topicRead give the lowest height at which each is read.
	slotRead, cellRead []height
	topicRead          map[topic]height
	// readers lists the instructions that read each variable, and readersOfAll those that may read any.
	readers      map[int32][]int32
	readersOfAll []int32
	// goesRound marks the jumps that start another lap of a loop in which play may stop.
	goesRound []bool
	// isOnce marks the cells of onces, and visitsRead lists the calls that read each node's.
	isOnce     []bool
	visitsRead map[int32][]int32
	flows      *flows
}

// study analyses a program. With peeks, any question to the host counts as reading every variable.
func study(p *program.Program, host runner.Host, peeks bool) *code {
	c := &code{
		Program: p, startsStep: make([]bool, len(p.Code)+1), flows: &flows{Program: p},
		slotRead: filled(program.Temps+len(p.Variables), neverRead), cellRead: filled(len(p.Cells), neverRead),
		topicRead: map[topic]height{}, isOnce: make([]bool, len(p.Cells)), visitsRead: map[int32][]int32{},
		readers: map[int32][]int32{},
	}
	c.heights = graph.Components(c.vertexes(), c.successors)
	c.markLoops()
	c.nodeAt = filled(len(p.Code), int32(program.None))
	for i, node := range p.Nodes {
		for pc := p.Stmts[node.Stmt].Start; pc < p.Stmts[node.Stmt].End; pc++ {
			c.nodeAt[pc] = int32(i)
		}
	}
	for _, stmt := range p.Stmts {
		c.startsStep[stmt.Start] = c.startsStep[stmt.Start] || !align.IsArm(stmt.Kind)
	}
	allSlots, allVisits := neverRead, neverRead
	for pc, in := range p.Code {
		at := c.heights[pc]
		if c.nodeAt[pc] == program.None { // a condition in a phrase, which any line may call
			at = alwaysRead
		}
		c.noteReads(int32(pc), at)
		name := c.functionCalled(in)
		games := name != "" && host.Function != nil && host.Function(name) != nil
		if name == "phrase" || peeks && (games || in.Op == program.OpQuery) {
			allSlots = min(allSlots, at)
			c.readersOfAll = append(c.readersOfAll, int32(pc))
		}
		if name == "visits" && !games && !c.noteVisits(int32(pc), at) {
			allVisits = min(allVisits, at)
		}
	}
	for slot := program.Temps; slot < len(c.slotRead); slot++ {
		c.slotRead[slot] = min(c.slotRead[slot], allSlots)
	}
	for _, node := range p.Nodes {
		c.cellRead[node.Cell] = min(c.cellRead[node.Cell], allVisits)
	}
	if allVisits != neverRead {
		clear(c.visitsRead)
	}
	return c
}

func filled(count int, with int32) []int32 { return slices.Repeat([]int32{with}, count) }

// vertexes counts the instructions and, after them, the scopes. A computed jump
// leads to its scope, so that the edges to all the labels are there only once.
func (c *code) vertexes() int { return len(c.Code) + len(c.Scopes) }

func (c *code) appendScope(list []int32, scope int32) []int32 {
	if scope == program.None {
		return list
	}
	return append(list, int32(len(c.Code))+scope)
}

// successors appends where play can go from a vertex. A call leads both to its target
// and to the instruction after it, so a return needs no edge.
func (c *code) successors(pc int32, list []int32) []int32 {
	if scope := int(pc) - len(c.Code); scope >= 0 {
		for _, label := range c.Scopes[scope].Labels {
			list = append(list, c.Labels[label].Entry)
		}
		return c.appendScope(list, c.Scopes[scope].Outer)
	}
	in := c.Code[pc]
	if program.Formats[in.Op][2] == program.PC {
		list = append(list, in.C)
	}
	switch in.Op {
	case program.OpJump, program.OpReturn, program.OpEnd:
		return list
	case program.OpChoose, program.OpDraw: // back to the headers, which lead to the bodies
		list = append(list, c.Stmts[c.StmtAt(pc)].Start)
	case program.OpGoto:
		list = append(list, c.Labels[in.B].Entry)
		if !in.Alt() {
			return list
		}
	case program.OpGotoNamed:
		list = c.appendScope(list, in.C)
	}
	if int(pc)+1 < len(c.Code) {
		list = append(list, pc+1)
	}
	return list
}

// markLoops fills in goesRound. Every loop with a stop in it has a jump back over that stop.
func (c *code) markLoops() {
	c.goesRound = make([]bool, len(c.Code))
	lastStop, targets := int32(program.None), []int32{}
	for pc := range int32(len(c.Code)) {
		in := c.Code[pc]
		if in.Op >= program.OpLine || in.Op == program.OpOffer || c.comesBack(in) {
			lastStop = pc
		}
		if in.Op == program.OpChoose || in.Op == program.OpDraw {
			continue
		}
		targets = c.successors(pc, targets[:0])
		c.goesRound[pc] = slices.ContainsFunc(targets, func(to int32) bool {
			computed := int(to) >= len(c.Code)
			return (to <= lastStop || computed) && c.heights[to] == c.heights[pc]
		})
	}
}

// comesBack reports whether an instruction is a detour or a call.
func (c *code) comesBack(in program.Instr) bool {
	return in.Op == program.OpDetour || (in.Op == program.OpGoto || in.Op == program.OpGotoNamed) && in.Alt()
}

func (c *code) functionCalled(in program.Instr) string {
	if in.Op != program.OpCall {
		return ""
	}
	return c.Callees[in.C].Name
}

// written returns the slot that an instruction writes, or 0.
func written(in program.Instr) int32 {
	if in.Op <= program.OpQuery || in.Op == program.OpMenu {
		return int32(in.A)
	}
	return 0
}

// cellsUsed returns the cells that an instruction reads or writes or, for a choice, that picking it does.
func (c *code) cellsUsed(in program.Instr) program.Range {
	switch in.Op {
	case program.OpJumpIfSpent, program.OpSpend, program.OpEnter:
		return program.Range{Start: in.B, End: in.B + 1}
	case program.OpOffer:
		if once := c.Templates[in.B].Extra.Once; once != program.None {
			return program.Range{Start: once, End: once + 1}
		}
	case program.OpDraw:
		if mode := value.PickMode(in.A); mode != value.PickRandom && mode != value.PickPercent {
			return program.Range{Start: in.B, End: in.B + in.C}
		}
	}
	return program.Range{}
}

func (c *code) noteReads(pc int32, at height) {
	in := c.Code[pc]
	readSlot := func(slot int32) {
		if slot >= program.Temps {
			c.slotRead[slot] = min(c.slotRead[slot], at)
			c.readers[slot] = append(c.readers[slot], pc)
		}
	}
	for i, operand := range [...]int32{int32(in.A), in.B, in.C} {
		if program.Formats[in.Op][i] == program.Operand && (i > 0 || written(in) == 0 || in.Op == program.OpSetPath) {
			readSlot(operand)
		}
	}
	if in.Op != program.OpEnter && in.Op != program.OpSpend {
		for cells := c.cellsUsed(in); cells.Len() > 0; cells.Start++ {
			c.cellRead[cells.Start] = min(c.cellRead[cells.Start], at)
			c.isOnce[cells.Start] = c.isOnce[cells.Start] || in.Op == program.OpJumpIfSpent
		}
	}
	asked, asks := topicOf(c.Program, in)
	if !asks {
		return
	}
	if lowest, noted := c.topicRead[asked]; !noted || at < lowest {
		c.topicRead[asked] = at
	}
	if asked.kind == queried { // the runner tries a key as a variable too
		first, _, _ := strings.Cut(asked.name, ".")
		readSlot(c.Slots[asked.name])
		readSlot(c.Slots[first])
	}
}

// topicOf returns what an instruction may ask the game about, and whether it may.
func topicOf(p *program.Program, in program.Instr) (topic, bool) {
	text := func(operand int32) string {
		if operand >= 0 {
			return ""
		}
		return p.Constants[^operand].String()
	}
	switch {
	case in.Op == program.OpCall:
		known := builtin.Lookup(p.Callees[in.C].Name)
		return topic{called, p.Callees[in.C].Name}, known == nil || known.Replaceable
	case in.Op == program.OpQuery:
		return topic{queried, text(in.B)}, true
	case in.Op == program.OpField, in.Op == program.OpBinary && in.Operator() == value.Has:
		return topic{featured, text(in.C)}, true
	}
	return topic{}, false
}

// askedDownTo returns the lowest height at which a topic may come up.
func (c *code) askedDownTo(asked topic) height {
	lowest := neverRead
	for _, name := range []string{asked.name, ""} {
		if at, noted := c.topicRead[topic{asked.kind, name}]; noted {
			lowest = min(lowest, at)
		}
	}
	return lowest
}

// noteVisits records a call of visits(). It returns false if the node that it counts is only known at run time.
func (c *code) noteVisits(pc int32, at height) bool {
	in := c.Code[pc]
	if at == alwaysRead || c.Callees[in.C].Count > 0 && in.B >= 0 {
		return false
	}
	node := &c.Nodes[c.nodeAt[pc]]
	if c.Callees[in.C].Count > 0 {
		node, _ = c.NodeNamed(node, c.Constants[^in.B].String())
		if node == nil {
			return true // the call fails, and reads nothing
		}
	}
	c.cellRead[node.Cell] = min(c.cellRead[node.Cell], at)
	c.visitsRead[node.Cell] = append(c.visitsRead[node.Cell], pc)
	return true
}

// visitsTold returns the count past which more visits to a node make no difference: 4,
// if all that scripts ask is `visits() > 3`. There is none if they do more than compare it with numbers.
func (c *code) visitsTold(cell int32) int64 {
	calls := c.visitsRead[cell]
	if len(calls) == 0 {
		return math.MaxInt64
	}
	uses := c.flows.follow(calls)
	if uses.escapes || uses.open || len(uses.constants) == 0 {
		return math.MaxInt64
	}
	highest := 0.0
	for _, constant := range uses.constants {
		n, _ := constant.AsNumber()
		highest = max(highest, n)
	}
	return int64(min(highest, math.MaxInt32)) + 1
}

func (c *code) place(pc int32) Place {
	file, _, line := program.OriginAt(c.Program, pc).Position()
	return Place{file, line}
}
