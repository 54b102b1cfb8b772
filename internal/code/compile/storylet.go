package compile

import (
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// storylet is one of a unit's, which the linker puts in its pool.
type storylet struct {
	program.Storylet
	pool string
}

// storylet compiles the header of the node that has just ended.
func (c *compiler) storylet(s *tree.Storylet) {
	compiled := program.Storylet{
		Node: int32(len(c.tables.Nodes) - 1), Line: int32(c.source.LineOf(s.Start)),
		Specificity: int32(s.Specificity), Once: s.Once, PerRunner: s.PerRunner,
		Cond: program.Range{Start: c.pc(), End: c.pc()},
	}
	if s.Cond != nil {
		compiled.Cond = c.condition(s.Cond)
	}
	compiled.Weight = program.Range{Start: c.pc(), End: c.pc()}
	if s.Weight != nil {
		compiled.Weight = c.standalone(s.Weight)
	}
	c.storylets = append(c.storylets, storylet{compiled, own(s.Pool)})
}

// pickFromPool compiles the arms of a pick from a pool. The first holds one
// detour, which draws where it leads, so that a save can wait at it as at any other.
func (c *compiler) pickFromPool(s *tree.Pick) {
	var none, done jumps
	arm := c.begin(program.StmtBranch, s.Span, newHash.text("from"))
	detour := c.begin(program.StmtDetour, s.Span, newHash.text("from").text(s.Pool))
	c.tables.Stmts[detour].Stop = c.pc()
	c.jump(&none, program.Instr{Op: program.OpDrawPool, Flags: program.Step | ownIf(s.PerRunner), A: uint16(s.Mode), B: c.stringConstant(s.Pool)})
	c.end(detour)
	c.jump(&done, program.Instr{Op: program.OpJump})
	c.end(arm)
	c.land(none)
	c.arm(s.Else, nil)
	c.land(done)
}

// addStorylets puts those of a file in their pools. Its nodes begin at firstNode.
func (l *linker) addStorylets(unit *Unit, firstNode int32, moved *relocation) {
	for _, s := range unit.storylets {
		if l.Pools == nil {
			l.Pools = map[string]*program.Pool{}
		}
		pool := l.Pools[s.pool]
		if pool == nil {
			pool = &program.Pool{}
			l.Pools[s.pool] = pool
			l.pools = append(l.pools, pool)
		}
		s.Node += firstNode
		s.Cond, s.Weight = shift(s.Cond, moved.shifts[program.PC]), shift(s.Weight, moved.shifts[program.PC])
		pool.Storylets = append(pool.Storylets, s.Storylet)
	}
}

// placePools gives each pool its cells, after those of all the files. A storylet's node owns them.
func (l *linker) placePools() {
	for _, pool := range l.pools {
		first, count := int32(len(l.Cells)), int32(len(pool.Storylets))
		pool.Cells = program.Range{Start: first, End: first + count}
		l.Cells = append(l.Cells, make([]int32, 2*count)...)
		for i, s := range pool.Storylets {
			node := &l.Nodes[s.Node]
			node.Recency, node.Plays = first+int32(i), first+count+int32(i)
			l.Cells[node.Recency], l.Cells[node.Plays] = node.Stmt, node.Stmt
		}
	}
}
