package explore

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// vertexes counts the instructions and, after them, the hubs. A jump that only play can
// tell the target of leads to a hub, so that the edges to all its targets are there only once.
func (c *code) vertexes() int { return len(c.Code) + len(c.hubs) }

// addHubs makes one for each scope of labels, then one for all the nodes, and one for each pool.
func (c *code) addHubs() {
	for _, scope := range c.Scopes {
		var entries []int32
		for _, label := range scope.Labels {
			entries = append(entries, c.Labels[label].Entry)
		}
		c.hubs = append(c.hubs, c.appendScope(entries, scope.Outer))
	}
	var starts []int32
	for _, node := range c.Nodes {
		starts = append(starts, c.Stmts[node.Stmt].Start)
	}
	c.anyNode = int32(c.vertexes())
	c.hubs = append(c.hubs, starts)
	for _, name := range slices.Sorted(maps.Keys(c.Pools)) {
		var storylets []int32
		for _, storylet := range c.Pools[name].Storylets {
			storylets = append(storylets, starts[storylet.Node])
		}
		c.poolHubs[name] = int32(c.vertexes())
		c.hubs = append(c.hubs, storylets)
	}
}

func (c *code) appendScope(list []int32, scope int32) []int32 {
	if scope == program.None {
		return list
	}
	return append(list, int32(len(c.Code))+scope)
}

// successors appends where play can go from a vertex. A call leads both to its target
// and to the instruction after it, so a return needs no edge.
func (c *code) successors(pc int32, list []int32) []int32 {
	if hub := int(pc) - len(c.Code); hub >= 0 {
		return append(list, c.hubs[hub]...)
	}
	in := c.Code[pc]
	if program.Formats[in.Op][2] == program.PC {
		list = append(list, in.C)
	}
	goesOn := true
	switch in.Op {
	case program.OpJump, program.OpReturn, program.OpEnd:
		goesOn = false
	case program.OpChoose, program.OpDraw: // back to the headers, which lead to the bodies
		list = append(list, c.Stmts[c.StmtAt(pc)].Start)
		goesOn = in.Op == program.OpDraw || in.A == 1
	case program.OpJumpWith:
		goesOn = in.Alt()
	case program.OpJumpNamed:
		list, goesOn = append(list, c.anyNode), in.Alt()
	case program.OpGoto:
		list, goesOn = append(list, c.Labels[in.B].Entry), in.Alt()
	case program.OpGotoNamed:
		list = c.appendScope(list, in.C)
	case program.OpDrawPool:
		if hub, exists := c.poolHubs[constantText(c.Program, in.B)]; exists {
			list = append(list, hub)
		}
	}
	if goesOn && int(pc)+1 < len(c.Code) {
		list = append(list, pc+1)
	}
	return list
}

// markLoops fills in startsLap. Every loop with a stop in it has a jump back over that stop.
func (c *code) markLoops() {
	c.startsLap = make([]bool, len(c.Code))
	lastStop, targets := int32(program.None), []int32{}
	for pc := range int32(len(c.Code)) {
		in := c.Code[pc]
		if in.Op >= program.OpLine || in.Op == program.OpOffer || comesBack(in) {
			lastStop = pc
		}
		if in.Op == program.OpChoose || in.Op == program.OpDraw || in.Op == program.OpOffer { // these go back within one statement
			continue
		}
		targets = c.successors(pc, targets[:0])
		for _, to := range targets {
			switch {
			case c.heights[to] != c.heights[pc]:
			case int(to) >= len(c.Code):
				c.startsLap[pc] = true
			case to <= lastStop:
				c.startsLap[to] = true
			}
		}
	}
}

// comesBack reports whether an instruction is a detour or a call.
func comesBack(in program.Instr) bool {
	switch in.Op {
	case program.OpGoto, program.OpGotoNamed, program.OpJumpWith, program.OpJumpNamed:
		return in.Alt()
	}
	return in.Op == program.OpDetour || in.Op == program.OpDrawPool
}

// spread visits, once each, the vertexes that can be reached from a start and
// that claim has not been given before. claim reports whether one is new to it.
func spread(start int32, successors func(from int32, list []int32) []int32, claim func(int32) bool) {
	for stack := []int32{start}; len(stack) > 0; {
		vertex := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if claim(vertex) {
			stack = successors(vertex, stack)
		}
	}
}

// mark returns a function for [spread] that marks a vertex, and reports whether it had no mark.
func mark(marks []bool) func(int32) bool {
	return func(at int32) bool {
		isNew := !marks[at]
		marks[at] = true
		return isNew
	}
}

// reachable marks the instructions that some jump, branch or choice leads to.
func (c *code) reachable(entries []int32) []bool {
	reached := make([]bool, c.vertexes())
	for _, entry := range entries {
		spread(entry, c.successors, mark(reached))
	}
	return reached
}
