package explore

import (
	"math"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/code/program"
)

// departures is the builtin that counts a shared node's visits, without those that are under way.
const departures = "visited_count"

// noteVisits records a call of visits() under each node that it may count.
func (c *code) noteVisits(pc int32) {
	for _, cell := range c.cellsCounted(pc) {
		c.visitsRead[cell] = append(c.visitsRead[cell], pc)
	}
}

// cellsCounted returns those that a call of visits() may read, or [program.None] for any.
func (c *code) cellsCounted(pc int32) []int32 {
	in, from := c.Code[pc], c.homeOf(pc)
	switch {
	case c.Callees[in.C].Count == 0 && from != nil:
		return []int32{from.Cell}
	case c.Callees[in.C].Count == 0 || in.B >= 0:
		return []int32{program.None}
	}
	target := constantText(c.Program, in.B)
	if c.functionCalled(in) == departures {
		if node, found := c.SharedNodes[target]; found {
			return []int32{c.Nodes[node].Cell}
		}
		return nil
	}
	if from != nil {
		if node, _ := c.NodeNamed(from, target); node != nil {
			return []int32{node.Cell}
		}
		return nil // the call fails, and reads nothing
	}
	// A phrase or a computed variable may mean that name in any file.
	name := target[strings.LastIndex(target, "#")+1:]
	if name == "" || strings.Contains(name, ".") {
		return []int32{program.None}
	}
	var cells []int32
	for i := range c.Files {
		if node := c.FindNode(&c.Files[i], name); node != nil {
			cells = append(cells, node.Cell)
		}
	}
	return cells
}

// homeOf returns the node that holds an instruction, in its body or its header as a storylet, or nil.
func (c *code) homeOf(pc int32) *program.Node {
	if node := c.nodeAt[pc]; node != program.None {
		return &c.Nodes[node]
	}
	for _, pool := range c.Pools {
		for _, storylet := range pool.Storylets {
			if storylet.Cond.Holds(pc) || storylet.Weight.Holds(pc) {
				return &c.Nodes[storylet.Node]
			}
		}
	}
	return nil
}

// visitsTold returns the count past which more visits make no difference to some calls: 4,
// if all that they ask is `visits() > 3`. There is none if scripts do more than compare it with numbers.
func (c *code) visitsTold(calls []int32) int64 {
	if len(calls) == 0 {
		return 0
	}
	uses := c.flows.follow(calls)
	if uses.computed || uses.shown || uses.open || len(uses.constants) == 0 {
		return math.MaxInt64
	}
	highest := 0.0
	for _, constant := range uses.constants {
		n, _ := constant.AsNumber()
		highest = max(highest, n)
	}
	if slices.ContainsFunc(calls, func(pc int32) bool { return c.functionCalled(c.Code[pc]) == departures }) {
		highest += 2 // for a visit under way, and one that waits at a detour
	}
	return int64(min(highest, math.MaxInt32)) + 1
}
