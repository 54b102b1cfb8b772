package resume

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

// holder is a statement that has memory: a once, with one cell, or a pick, with one for each option.
type holder struct {
	stmt  int32
	cells program.Range
}

// cellsOf returns the cells of a node's onces and picks, which follow the node's own.
func cellsOf(p *program.Program, node *program.Node) program.Range {
	end := node.Cell + 1
	for int(end) < len(p.Cells) && p.Stmts[p.Cells[end]].Kind != program.StmtNode {
		end++
	}
	return program.Range{Start: node.Cell + 1, End: end}
}

func holdersOf(p *program.Program, node *program.Node) (holders []holder) {
	cells := cellsOf(p, node)
	for cell := cells.Start; cell < cells.End; cell++ {
		stmt := p.Cells[cell]
		if p.Stmts[stmt].Kind == program.StmtOption {
			stmt = p.Stmts[stmt].Parent
		}
		if len(holders) == 0 || holders[len(holders)-1].stmt != stmt {
			holders = append(holders, holder{stmt, program.Range{Start: cell}})
		}
		holders[len(holders)-1].cells.End = cell + 1
	}
	return holders
}

// options returns each option of a pick as a holder of its own.
func (h holder) options(p *program.Program) (options []holder) {
	for cell := h.cells.Start; cell < h.cells.End && p.Stmts[h.stmt].Kind == program.StmtPick; cell++ {
		options = append(options, holder{p.Cells[cell], program.Range{Start: cell, End: cell + 1}})
	}
	return options
}

func (s *Story) visited(node *program.Node) bool { return s.Cells[node.Cell] > 0 }

// memorizer records a story's memory.
type memorizer struct {
	*Story
	// held holds the tickets that runners have.
	held map[int32]bool
}

func (m memorizer) hasPlayed(cells program.Range) bool {
	for cell := cells.Start; cell < cells.End; cell++ {
		if m.Cells[cell] != 0 || m.held[ticketOf(cell)] {
			return true
		}
	}
	return false
}

// saveMemory returns what the story remembers of each node, those that are gone included.
func (s *Story) saveMemory() (nodes []save.Node) {
	p, index := s.Program, s.fingerprints()
	m := memorizer{s, s.heldTickets()}
	nodes = make([]save.Node, 0, len(p.Nodes))
	for i := range p.Nodes {
		node := &p.Nodes[i]
		played := m.hasPlayed(cellsOf(p, node))
		if !played && s.Cells[node.Cell] == 0 {
			continue
		}
		saved := save.Node{
			File: save.TextOf(p.Files[node.File].Path), Name: save.TextOf(node.Name),
			Sketch: save.Sketch{Sketch: index.Sketch(node.Stmt)}, Visits: s.Cells[node.Cell], Marks: index.Marks(node),
		}
		if node.Recency != 0 {
			saved.Recency, saved.Plays = m.saveCell(node.Recency), m.saveCell(node.Plays)
		}
		if played {
			saved.Blocks = m.saveBlocks(holdersOf(p, node))
		}
		nodes = append(nodes, saved)
	}
	return append(nodes, s.kept.nodes...)
}

// saveBlocks lists those that have not played too. Otherwise, after an edit,
// one of them could be taken for one that has.
func (m memorizer) saveBlocks(holders []holder) []save.Block {
	blocks := make([]save.Block, len(holders))
	for i, h := range holders {
		block := &blocks[i]
		block.Sketch.Sketch = m.fingerprints().Sketch(h.stmt)
		switch {
		case block.Sketch.Kind != program.StmtPick:
			block.Cell = m.saveCell(h.cells.Start)
			if !block.IsBlank() && m.Program.IsOnce(h.stmt) {
				block.Deeds = save.Deeds(m.fingerprints().Deeds(h.stmt))
			}
		case m.hasPlayed(h.cells):
			block.Options = m.saveBlocks(h.options(m.Program))
		}
	}
	return blocks
}

func isBlank(block *save.Block) bool {
	return block.IsBlank() && !slices.ContainsFunc(block.Options, func(option save.Block) bool { return !option.IsBlank() })
}

// recaller puts saved memory into a story that has none.
type recaller struct {
	*Story
	// tickets gives those that each saved one has become.
	tickets map[int32][]int32
	// taken holds the onces, picks and options that a saved one has been matched with.
	taken map[int32]bool
	// sought holds the memory that found no match in its node.
	sought []*save.Block
	onces  *oldOnces
}

// loadMemory fills the story's cells from a save. match gives the node that each
// saved one has become, or nil. A once or a pick is sought first in its own
// node, and then, by a stricter likeness, in all the nodes that have changed. Last, what
// a spent once has lost is sought in other onces.
func (s *Story) loadMemory(saved *save.Story, match []*program.Node) {
	c, index := recaller{Story: s, tickets: map[int32][]int32{}, taken: map[int32]bool{}}, s.fingerprints()
	c.onces = listOnces(index, saved.Nodes, saved.Unplaced, match)
	s.kept.nodes, s.kept.blocks = nil, nil
	var gone []*save.Block
	for i, old := range saved.Nodes {
		node := match[i]
		if node == nil {
			if _, broken := index.Named(old.File.String(), old.Name.String()); !broken {
				gone = append(gone, pointersTo(old.Blocks)...)
				old.Marks = nil // they depart with this patch, and not with every later load
			}
			s.kept.nodes = append(s.kept.nodes, old)
			continue
		}
		s.Cells[node.Cell] = old.Visits
		if node.Recency != 0 {
			c.loadCell(node.Recency, old.Recency)
			c.loadCell(node.Plays, old.Plays)
		}
		if len(old.Blocks) > 0 {
			c.recall(pointersTo(old.Blocks), holdersOf(s.Program, node), align.Near.Match)
		}
	}
	unplaced := slices.Concat(c.sought, pointersTo(saved.Unplaced))
	if sought := slices.DeleteFunc(slices.Concat(unplaced, gone), isBlank); len(sought) > 0 {
		c.recall(sought, c.candidates(saved.Nodes, match), align.Far.Match)
	}
	c.onces.settle(&c, saved.Runners)
	for _, block := range slices.DeleteFunc(unplaced, isBlank) {
		s.kept.blocks = append(s.kept.blocks, *block)
	}
	c.changeTickets(saved.Runners)
}

func pointersTo(blocks []save.Block) []*save.Block {
	pointers := make([]*save.Block, len(blocks))
	for i := range blocks {
		pointers[i] = &blocks[i]
	}
	return pointers
}

// recall moves each block's memory to the holder that it matches, which leaves the block blank.
func (c *recaller) recall(blocks []*save.Block, holders []holder, match func(before, after []align.Sketch) []int32) {
	before, after := make([]align.Sketch, len(blocks)), make([]align.Sketch, len(holders))
	for i := range blocks {
		before[i] = *blocks[i].Sketch.Sketch
	}
	for j, h := range holders {
		after[j] = *c.fingerprints().Sketch(h.stmt)
	}
	for i, j := range match(before, after) {
		block := blocks[i]
		if j == align.None {
			c.sought = append(c.sought, block)
			continue
		}
		c.taken[holders[j].stmt] = true
		c.onces.matched(c.Program, block, holders[j])
		if len(block.Options) > 0 {
			c.recall(pointersTo(block.Options), holders[j].options(c.Program), align.MatchArms)
		} else {
			c.loadCell(holders[j].cells.Start, block.Cell)
			block.Cell, block.Deeds = save.Cell{}, nil
		}
	}
}

// candidates returns the holders that a block may have moved to: those with no
// match yet, in nodes that are not known to be unchanged.
func (c *recaller) candidates(nodes []save.Node, match []*program.Node) []holder {
	p, known := c.Program, make(map[*program.Node]uint32, len(nodes))
	for i := range nodes {
		known[match[i]] = nodes[i].Sketch.Hash
	}
	var free []holder
	for i := range p.Nodes {
		node := &p.Nodes[i]
		holders := holdersOf(p, node)
		if hash, ok := known[node]; len(holders) == 0 || ok && hash == c.fingerprints().Sketch(node.Stmt).Hash {
			continue
		}
		for _, h := range holders {
			free = append(append(free, h), h.options(p)...)
		}
	}
	return slices.DeleteFunc(free, func(h holder) bool { return c.taken[h.stmt] })
}
