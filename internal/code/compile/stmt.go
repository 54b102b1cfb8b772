package compile

import (
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

type loop struct {
	test   int32
	breaks jumps
}

func (c *compiler) block(body []tree.Stmt, owner tree.Span) {
	if len(body) == 0 {
		c.end(c.begin(program.StmtEmpty, owner, 0))
	}
	outer := len(c.inScope)
	for _, stmt := range body {
		c.end(c.stmt(stmt))
	}
	c.endScopes(outer)
}

// stmt compiles a statement, and returns it still open.
func (c *compiler) stmt(s tree.Stmt) (stmt int32) {
	switch s := s.(type) {
	case *tree.Line:
		stmt = c.begin(program.StmtLine, s.Span, 0)
		c.spokenLine(s)
	case *tree.Command:
		return c.command(s, s.Span)
	case *tree.Let:
		return c.let(s)
	case *tree.Eval:
		stmt = c.begin(program.StmtLet, s.Span, newHash.expr(s.Expr))
		c.pending = program.Step
		c.store(s.Expr, 0, 0)
	case *tree.If:
		return c.chain(s)
	case *tree.While:
		return c.while(s)
	case *tree.For:
		return c.forEach(s)
	case *tree.Break:
		stmt = c.begin(program.StmtExit, s.Span, newHash.text("break"))
		c.jump(&c.loop.breaks, program.Instr{Op: program.OpJump})
	case *tree.Continue:
		stmt = c.begin(program.StmtExit, s.Span, newHash.text("continue"))
		c.emit(program.Instr{Op: program.OpJump, C: c.loop.test})
	case *tree.Group:
		return c.group(s)
	case *tree.Pick:
		return c.pick(s)
	case *tree.Jump:
		return c.leave(s)
	case *tree.End:
		stmt = c.begin(program.StmtExit, s.Span, newHash.text("end"))
		c.emit(program.Instr{Op: program.OpEnd})
	case *tree.Return:
		stmt = c.begin(program.StmtExit, s.Span, newHash.text("return"))
		c.emit(program.Instr{Op: program.OpReturn, Flags: program.Step})
	case *tree.Offer:
		stmt = c.begin(program.StmtOffer, s.Span, 0)
		after := c.choice(&s.Choice, stmt)
		c.emit(program.Instr{Op: program.OpEndBlock, B: stmt})
		c.land(after)
	case *tree.Choose:
		stmt = c.begin(program.StmtMenu, s.Span, newHash.exprs(s.Count, s.Seconds, s.Default))
		c.menu(s)
	case *tree.Clear:
		stmt = c.begin(program.StmtClear, s.Span, newHash.text(s.What.String()))
		c.stop(program.Instr{Op: program.OpClear, A: uint16(s.What)})
	case *tree.Pause:
		stmt = c.begin(program.StmtPause, s.Span, newHash.expr(s.Seconds))
		c.stop(program.Instr{Op: program.OpPause, Flags: altIf(s.Unskippable), B: c.operand(s.Seconds, 0)})
	case *tree.Label:
		return c.labelled(s)
	case *tree.Goto:
		return c.goTo(s)
	}
	return stmt
}

func jumpKind(comesBack bool) program.StmtKind {
	if comesBack {
		return program.StmtDetour
	}
	return program.StmtJump
}

func (c *compiler) command(s *tree.Command, at tree.Span) int32 {
	stmt := c.begin(program.StmtCommand, at, newHash.text(s.Name).exprs(s.Args...))
	callee, last := c.arguments(program.Callee{Kind: program.CallsCommand, Name: s.Name, Form: s.Form}, s.NameSpan, s.Args, 0)
	c.tables.Stmts[stmt].Target = callee
	c.tables.Stmts[stmt].Await = s.Await
	c.tables.Stmts[stmt].Stem = uint32(newHash.text(s.Name).words(s.Args))
	c.stop(program.Instr{Op: program.OpCommand, Flags: altIf(s.Await), B: last, C: callee})
	return stmt
}

// leave compiles a jump or a detour to a node.
func (c *compiler) leave(s *tree.Jump) int32 {
	hash := newHash.text(s.Target.File).text(s.Target.Node)
	if s.Computed != nil || len(s.Args) > 0 {
		hash = hash.expr(s.Computed).exprs(s.Args...)
	}
	stmt := c.begin(jumpKind(s.Detour), s.Span, hash)
	c.pushAll(s.Args, 0)
	flags, count := program.Step|altIf(s.Detour), int32(len(s.Args))
	in := program.Instr{Op: program.OpLeaveFor, Flags: flags, B: count}
	if s.Computed != nil {
		in = program.Instr{Op: program.OpJumpNamed, Flags: flags, B: c.operand(s.Computed, 0), C: count}
	} else {
		c.targets = append(c.targets, target{stmt, s.Target.File, s.Target.Node})
	}
	if s.Unwinds {
		c.emit(program.Instr{Op: program.OpUnwind})
	}
	c.stop(in)
	return stmt
}

func (c *compiler) chain(s *tree.If) int32 {
	stmt := c.begin(program.StmtIf, s.Span, 0)
	var done jumps
	for i, branch := range s.Branches {
		if i+1 < len(s.Branches) {
			c.arm(branch, &done)
		} else {
			c.arm(branch, nil)
		}
	}
	c.land(done)
	return stmt
}

// arm compiles a branch, unless it is nil. Its body ends in a jump to done, if that is given.
func (c *compiler) arm(branch *tree.Branch, done *jumps) {
	if branch == nil {
		return
	}
	stmt := c.begin(program.StmtBranch, branch.Span, newHash.flag(branch.Once).expr(branch.Cond))
	cell := c.onceCell(branch.Once, stmt)
	skip := c.guard(cell, branch.PerRunner, branch.Cond)
	if branch.Once {
		c.emit(program.Instr{Op: program.OpSpend, Flags: ownIf(branch.PerRunner), B: cell})
	}
	c.block(branch.Body, branch.Span)
	if done != nil {
		c.jump(done, program.Instr{Op: program.OpJump})
	}
	c.end(stmt)
	c.land(skip)
}

func (c *compiler) onceCell(once bool, stmt int32) int32 {
	if once {
		return c.cell(stmt)
	}
	return program.None
}

// guard returns the jumps taken when the cell, if any, is spent, or the condition, if any, fails.
func (c *compiler) guard(once int32, perRunner bool, cond tree.Expr) (skip jumps) {
	if once != program.None {
		c.jump(&skip, program.Instr{Op: program.OpJumpIfSpent, Flags: ownIf(perRunner), B: once})
	}
	if cond != nil {
		c.test(cond, false, &skip)
	}
	return skip
}

func (c *compiler) while(s *tree.While) int32 {
	stmt := c.begin(program.StmtWhile, s.Span, newHash.expr(s.Cond))
	head := &loop{test: c.pc()}
	c.test(s.Cond, false, &head.breaks)
	c.repeat(head, s.Body, s.Span)
	return stmt
}

func (c *compiler) forEach(s *tree.For) int32 {
	stmt := c.begin(program.StmtWhile, s.Span, newHash.each(&s.Each))
	outer := len(c.inScope)
	c.repeat(c.each(&s.Each), s.Body, s.Span)
	c.endScopes(outer)
	return stmt
}

// repeat compiles the body of a loop, after its head.
func (c *compiler) repeat(head *loop, body []tree.Stmt, owner tree.Span) {
	outer := c.loop
	c.loop = head
	c.block(body, owner)
	c.emit(program.Instr{Op: program.OpJump, C: head.test})
	c.land(head.breaks)
	c.loop = outer
}

func (c *compiler) labelled(s *tree.Label) int32 {
	node, entry := c.lastNode(), c.pc()
	stmt := c.begin(program.StmtLabel, s.Span, newHash.text(s.Name))
	if stmt == node.Stmt+1 && node.Name == s.Name {
		entry = c.tables.Stmts[node.Stmt].Start // so that reaching it counts as a visit
	}
	index := c.label(s)
	c.tables.Labels[index].Stmt, c.tables.Labels[index].Entry = stmt, entry
	c.block(s.Body, s.Span)
	c.emit(program.Instr{Op: program.OpEndBlock, B: stmt})
	return stmt
}

func (c *compiler) goTo(s *tree.Goto) (stmt int32) {
	flags := program.Step | altIf(s.Call)
	if s.Label != nil {
		stmt = c.begin(jumpKind(s.Call), s.Span, newHash.text(s.Label.Name))
		label := c.label(s.Label)
		c.tables.Stmts[stmt].Target = label
		c.gotos = append(c.gotos, stmt)
		c.stop(program.Instr{Op: program.OpGoto, Flags: flags, B: label})
		return stmt
	}
	stmt = c.begin(jumpKind(s.Call), s.Span, newHash.expr(s.Name))
	scope := s.Scope
	if scope == nil {
		scope = &tree.Scope{}
	}
	c.stop(program.Instr{Op: program.OpGotoNamed, Flags: flags, B: c.operand(s.Name, 0), C: c.scope(scope)})
	return stmt
}
