package resume

import (
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// This file lets what each runner remembers apart follow a patch.
//
// Thirty guards may each have spent one `once per runner`. The save describes that
// once a single time, in the story's memory, where it gives it a number: a ticket.
// Each guard lists only tickets. A load finds the once as it finds any other, and
// then changes the tickets of all the guards, absent ones too, to today's.
//
// Today's ticket for a cell is 1 more than its index. Memory that has no place in
// today's scripts gets a negative one.

func ticketOf(cell int32) int32 { return cell + 1 }

// ownMemory returns what the runner remembers apart, by ticket.
func (r *Runner) ownMemory() (memory map[int32]int64) {
	for cell, content := range r.OwnCells {
		if memory == nil {
			memory = map[int32]int64{}
		}
		if content != 0 {
			memory[ticketOf(cell)] = content
		}
	}
	return memory
}

// addOwnMemory gives the runner what a saved one remembered, unless it has played the same itself.
func (r *Runner) addOwnMemory(memory map[int32]int64) {
	for ticket, content := range memory {
		if r.OwnCells == nil {
			r.OwnCells = map[int32]int64{}
		}
		if cell := ticket - 1; r.OwnCells[cell] == 0 {
			r.OwnCells[cell] = content
		}
	}
}

// heldTickets returns those that any runner has, present or not.
func (s *Story) heldTickets() map[int32]bool {
	held := map[int32]bool{}
	for _, r := range s.runners {
		for ticket := range r.ownMemory() {
			held[ticket] = true
		}
	}
	for _, waiting := range s.kept.runners {
		for ticket := range waiting.Memory {
			held[ticket] = true
		}
	}
	return held
}

// saveCell returns what the story remembers in a cell, with its ticket if a runner remembers something there.
func (m memorizer) saveCell(cell int32) save.Cell {
	content := m.Cells[cell]
	saved := save.Cell{Played: content >> machine.TurnShift, HadTurn: content&machine.HadTurn != 0}
	if m.held[ticketOf(cell)] {
		saved.Ticket = ticketOf(cell)
	}
	return saved
}

// loadCell undoes saveCell.
func (c *recaller) loadCell(cell int32, saved save.Cell) {
	if saved.Played > 0 {
		c.Cells[cell] = saved.Played << machine.TurnShift
		if saved.HadTurn {
			c.Cells[cell] |= machine.HadTurn
		}
	}
	if saved.Ticket == 0 {
		return
	}
	c.tickets[saved.Ticket] = append(c.tickets[saved.Ticket], ticketOf(cell))
	if isSharedOnce(c.Program, cell) { // a patch may have taken `per runner` away
		c.Cells[cell] = max(c.Cells[cell], machine.Spent)
	}
}

// isSharedOnce reports whether a cell marks a branch, a choice or a storylet that plays once for the whole story.
func isSharedOnce(p *program.Program, cell int32) bool {
	stmt := p.Cells[cell]
	if p.Stmts[stmt].Kind != program.StmtNode {
		return p.Stmts[stmt].Kind != program.StmtOption && !p.OncePerRunner(stmt)
	}
	for _, pool := range p.Pools {
		if pool.Cells.Holds(cell) {
			storylet := &pool.Storylets[cell-pool.Cells.Start]
			return storylet.Once && !storylet.PerRunner
		}
	}
	return false
}

// changeTickets gives the runners of a save today's tickets, once the story's memory has been recalled.
func (c *recaller) changeTickets(runners []*save.Runner) {
	var last int32
	setAside := func(cell *save.Cell) {
		if cell.Ticket != 0 {
			last--
			c.tickets[cell.Ticket] = append(c.tickets[cell.Ticket], last)
			cell.Ticket = last
		}
	}
	var setAllAside func(blocks []save.Block)
	setAllAside = func(blocks []save.Block) {
		for i := range blocks {
			setAside(&blocks[i].Cell)
			setAllAside(blocks[i].Options)
		}
	}
	for i := range c.kept.nodes {
		node := &c.kept.nodes[i]
		setAside(&node.Recency)
		setAside(&node.Plays)
		setAllAside(node.Blocks)
	}
	setAllAside(c.kept.blocks)
	for _, runner := range runners {
		saved := runner.Memory
		runner.Memory = nil
		for old, content := range saved {
			for _, ticket := range c.tickets[old] {
				if runner.Memory == nil {
					runner.Memory = map[int32]int64{}
				}
				runner.Memory[ticket] = max(runner.Memory[ticket], content)
			}
		}
	}
}
