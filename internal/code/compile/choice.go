package compile

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (c *compiler) group(s *tree.Group) int32 {
	stmt := c.begin(program.StmtGroup, s.Span, 0)
	var done jumps
	for _, choice := range s.Choices {
		arm := c.begin(program.StmtChoice, choice.Span, newHash.choice(choice))
		next := c.choice(choice, arm)
		c.jump(&done, program.Instr{Op: program.OpJump})
		c.end(arm)
		c.land(next)
	}
	choose := program.Instr{Op: program.OpChoose, Flags: altIf(s.Shuffle)}
	if s.Else != nil {
		choose.A = 1
	}
	c.stop(choose)
	c.arm(s.Else, nil)
	c.land(done)
	return stmt
}

// choice compiles a choice's header and body, and returns the header's jump over the body.
func (c *compiler) choice(choice *tree.Choice, stmt int32) (next jumps) {
	extra := program.Extra{Once: c.onceCell(choice.Once, stmt), PerRunner: choice.PerRunner, Timed: choice.Timeout != nil}
	for _, tag := range choice.Tags {
		extra.Hide = extra.Hide || tag.Name == "hide"
	}
	if choice.Each != nil {
		return c.choiceForEach(choice, extra)
	}
	var available, unavailable jumps
	if choice.Cond != nil {
		spent := c.guard(extra.Once, choice.PerRunner, nil)
		c.test(choice.Cond, true, &available)
		c.land(spent)
	} else if choice.Once {
		c.jump(&available, program.Instr{Op: program.OpJumpIfSpent, Flags: program.Alt | ownIf(choice.PerRunner), B: extra.Once})
	}
	var untimed jumps
	if available != 0 {
		c.jump(&unavailable, program.Instr{Op: program.OpUnavailable})
		if extra.Timed {
			c.jump(&untimed, program.Instr{Op: program.OpJump})
		}
		c.land(available)
	}
	if extra.Timed {
		c.emit(program.Instr{Op: program.OpCarry, Flags: program.Alt, B: c.operand(choice.Timeout, 0)})
		c.land(untimed)
	}
	template := c.template(&choice.Speech, extra)
	c.land(unavailable)
	c.tables.Stmts[stmt].Stop = c.pc()
	c.jump(&next, program.Instr{Op: program.OpOffer, Flags: altIf(choice.Cond != nil || choice.Once), B: template})
	c.block(choice.Body, choice.Span)
	return next
}

// choiceForEach makes the header a loop, which registers the one body again for each item.
func (c *compiler) choiceForEach(choice *tree.Choice, extra program.Extra) (next jumps) {
	outer := len(c.inScope)
	head := c.each(choice.Each)
	var refused jumps
	if choice.Cond != nil {
		c.test(choice.Cond, false, &refused)
	}
	c.landAt(refused, head.test)
	c.emit(c.readLocal(choice.Each.Var, 0))
	c.emit(program.Instr{Op: program.OpCarry})
	extra.Item = c.locals[choice.Each.Var.Binding] + 1
	c.stop(program.Instr{Op: program.OpOffer, Flags: program.Alt, B: c.template(&choice.Speech, extra), C: head.test})
	c.block(choice.Body, choice.Span)
	c.endScopes(outer)
	return head.breaks
}

func (c *compiler) menu(s *tree.Choose) {
	for _, e := range [...]tree.Expr{s.Count, s.Seconds, s.Default} {
		c.emit(program.Instr{Op: program.OpPush, B: c.operand(e, 0)})
	}
	in := program.Instr{Op: program.OpMenu}
	if s.Picked != nil {
		in.A = uint16(c.slot(s.Picked))
	}
	c.stop(in)
}

func (c *compiler) pick(s *tree.Pick) int32 {
	stmt := c.begin(program.StmtPick, s.Span, newHash.text(s.Mode.String()))
	if s.Pool != "" {
		c.pickFromPool(s)
		return stmt
	}
	draw := program.Instr{Op: program.OpDraw, Flags: ownIf(s.PerRunner), A: uint16(s.Mode), B: int32(len(c.tables.Cells)), C: int32(len(s.Options))}
	for range s.Options {
		c.cell(stmt) // side by side, before any that the bodies take
	}
	var done jumps
	for i, option := range s.Options {
		c.option(option, s, draw.B+int32(i), &done)
		if _, asked := option.Weight.(*tree.Query); asked {
			draw.Flags |= program.Alt
		}
	}
	c.emit(draw)
	if len(s.Options) == 0 && s.Else == nil {
		c.arm(&tree.Branch{Span: s.Span}, nil) // in the table of statements, every pick has an arm
	}
	c.arm(s.Else, nil)
	c.land(done)
	return stmt
}

func (c *compiler) option(option *tree.Option, pick *tree.Pick, cell int32, done *jumps) {
	stmt := c.begin(program.StmtOption, option.Span, newHash.flag(option.Once).exprs(option.Weight, option.Cond))
	c.tables.Cells[cell] = stmt
	once := int32(program.None)
	if option.Once {
		once = cell
	}
	next := c.guard(once, option.PerRunner, option.Cond)
	if option.Weight != nil {
		c.store(option.Weight, 0, 0)
	}
	c.jump(&next, program.Instr{Op: program.OpOption, Flags: altIf(option.Weight == nil), B: cell})
	// These modes remember nothing by themselves, and the others only for whoever the pick belongs to.
	if option.Once && (pick.Mode == value.PickRandom || pick.Mode == value.PickPercent || option.PerRunner != pick.PerRunner) {
		c.emit(program.Instr{Op: program.OpSpend, Flags: ownIf(option.PerRunner), B: cell})
	}
	c.block(option.Body, option.Span)
	c.jump(done, program.Instr{Op: program.OpJump})
	c.end(stmt)
	c.land(next)
}
