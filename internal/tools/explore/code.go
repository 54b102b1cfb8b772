package explore

import (
	"math"
	"slices"
	"strings"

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
	// hubs lists what each leads to. anyNode and poolHubs give their vertexes.
	hubs     [][]int32
	anyNode  int32
	poolHubs map[string]int32

	heights []height
	// nodeAt is [program.None] for code that any statement may evaluate: that of a phrase, a computed variable or a storylet's header.
	nodeAt []int32
	// startsStep marks the instructions before which a runner can pause.
	startsStep []bool
	// startsLap marks the head of each loop in which play may stop.
	startsLap []bool
	// slotRead, cellRead, localRead and topicRead give the lowest height at which each is read.
	slotRead, cellRead, localRead []height
	topicRead                     map[topic]height
	// readers lists the instructions that read each variable, and readersOfAll those that may read any.
	readers      map[int32][]int32
	readersOfAll []int32
	// isOnce marks the cells of onces, and recalls says what each instruction that picks remembers.
	isOnce  []bool
	recalls map[int32]*recall
	// visitsRead lists the calls that read each node's cell, and under [program.None] those that may read any.
	visitsRead map[int32][]int32
	flows      *flows
}

// study analyses a program. With peeks, any question to the host counts as reading every variable.
func study(p *program.Program, host runner.Host, peeks bool) *code {
	c := &code{
		Program: p, poolHubs: map[string]int32{}, nodeAt: filled(len(p.Code), program.None), startsStep: make([]bool, len(p.Code)+1),
		slotRead: filled(program.Temps+len(p.Variables), neverRead), cellRead: filled(len(p.Cells), neverRead), localRead: filled(len(p.Locals), neverRead),
		topicRead: map[topic]height{}, readers: map[int32][]int32{}, isOnce: make([]bool, len(p.Cells)), visitsRead: map[int32][]int32{},
	}
	c.flows = &flows{code: c}
	c.addHubs()
	c.heights = graph.Components(c.vertexes(), c.successors)
	c.markLoops()
	c.findRecalls()
	for i, node := range p.Nodes {
		for pc := p.Stmts[node.Stmt].Start; pc < p.Stmts[node.Stmt].End; pc++ {
			c.nodeAt[pc] = int32(i)
		}
	}
	for _, stmt := range p.Stmts {
		c.startsStep[stmt.Start] = c.startsStep[stmt.Start] || !align.IsArm(stmt.Kind)
	}
	allSlots := neverRead
	for pc := range int32(len(p.Code)) {
		in, at := p.Code[pc], c.readAt(pc)
		c.noteReads(pc, at)
		name := c.functionCalled(in)
		games := name != "" && host.Function != nil && host.Function(name) != nil
		switch {
		case name == "phrase" || peeks && (games || in.Op == program.OpQuery):
			allSlots = min(allSlots, at)
			c.readersOfAll = append(c.readersOfAll, pc)
		case (name == "visits" || name == departures) && !games && c.Callees[in.C].Builtin() != nil:
			c.noteVisits(pc)
		case name == "storylets" && !games:
			c.noteStorylets(in, at)
		}
	}
	for slot := program.Temps; slot < len(c.slotRead); slot++ {
		c.slotRead[slot] = min(c.slotRead[slot], allSlots)
	}
	anyVisits := c.lowestRead(c.visitsRead[program.None])
	for _, node := range p.Nodes {
		c.cellRead[node.Cell] = min(anyVisits, c.lowestRead(c.visitsRead[node.Cell]))
	}
	return c
}

// readAt returns the height at which an instruction reads.
func (c *code) readAt(pc int32) height {
	if c.nodeAt[pc] == program.None {
		return alwaysRead
	}
	return c.heights[pc]
}

func (c *code) lowestRead(pcs []int32) height {
	lowest := neverRead
	for _, pc := range pcs {
		lowest = min(lowest, c.readAt(pc))
	}
	return lowest
}

func filled(count int, with int32) []int32 { return slices.Repeat([]int32{with}, count) }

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
func (c *code) cellsUsed(pc int32) program.Range {
	switch in := c.Code[pc]; in.Op {
	case program.OpJumpIfSpent, program.OpSpend, program.OpEnter:
		return program.Range{Start: in.B, End: in.B + 1}
	case program.OpOffer:
		if once := c.Templates[in.B].Extra.Once; once != program.None {
			return program.Range{Start: once, End: once + 1}
		}
	case program.OpDraw, program.OpDrawPool:
		if memory := c.recalls[pc]; memory != nil {
			return program.Range{Start: memory.cells.Start, End: memory.cells.End + memory.toCounts}
		}
	}
	return program.Range{}
}

// localOf returns the index in Locals of one that an instruction names.
func (c *code) localOf(pc, local int32) int32 { return c.Nodes[c.nodeAt[pc]].Locals.Start + local }

// evaluatesElsewhere reports whether an instruction may run code that is in no node, whose errors it then passes for its own.
func (c *code) evaluatesElsewhere(in program.Instr) bool {
	name := c.functionCalled(in)
	return name == "phrase" || name == "storylets" || in.Op == program.OpDrawPool || in.Op == program.OpQuery ||
		slices.ContainsFunc(slotsRead(in), func(slot int32) bool { return c.Variables[slot-program.Temps].Computed })
}

// slotsRead returns the variables among an instruction's operands.
func slotsRead(in program.Instr) (slots []int32) {
	for i, operand := range [...]int32{int32(in.A), in.B, in.C} {
		isRead := i > 0 || written(in) == 0 || in.Op == program.OpSetPath
		if isRead && program.Formats[in.Op][i] == program.Operand && operand >= program.Temps {
			slots = append(slots, operand)
		}
	}
	return slots
}

func (c *code) noteReads(pc int32, at height) {
	in := c.Code[pc]
	readSlot := func(slot int32) {
		if slot >= program.Temps {
			c.slotRead[slot] = min(c.slotRead[slot], at)
			c.readers[slot] = append(c.readers[slot], pc)
		}
	}
	for _, slot := range slotsRead(in) {
		readSlot(slot)
	}
	if in.Op == program.OpLocal || in.Op == program.OpNext || in.Op == program.OpJumpIfGiven {
		local := c.localOf(pc, in.B)
		c.localRead[local] = min(c.localRead[local], at)
	}
	if in.Op != program.OpEnter && in.Op != program.OpSpend {
		for cells := c.cellsUsed(pc); cells.Len() > 0; cells.Start++ {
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

// constantText returns an operand as text, or "" if it is no constant.
func constantText(p *program.Program, operand int32) string {
	if operand >= 0 {
		return ""
	}
	return p.Constants[^operand].String()
}

// topicOf returns what an instruction may ask the game about, and whether it may.
func topicOf(p *program.Program, in program.Instr) (topic, bool) {
	switch {
	case in.Op == program.OpCall:
		known := p.Callees[in.C].Builtin()
		return topic{called, p.Callees[in.C].Name}, known == nil || known.Replaceable
	case in.Op == program.OpQuery:
		return topic{queried, constantText(p, in.B)}, true
	case in.Op == program.OpField, in.Op == program.OpBinary && in.Operator() == value.Has:
		return topic{featured, constantText(p, in.C)}, true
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

func (c *code) place(pc int32) Place {
	file, _, line := program.OriginAt(c.Program, pc).Position()
	return Place{file, line}
}
