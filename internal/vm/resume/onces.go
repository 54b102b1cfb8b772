package resume

import (
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// oldOnces lists a save's onces for [align.Index.FollowOnces], as they were before any was recalled.
type oldOnces struct {
	list []align.OldOnce
	// blocks holds the block of each, and places the index of each block.
	blocks []*save.Block
	places map[*save.Block]int
	// cells holds what each block remembered.
	cells []save.Cell
	// placed counts those that the save has in nodes. The others had no place before this patch either.
	placed int
	// known holds today's onces that the save knows, and that so are not new.
	known map[int32]bool
}

// listOnces takes a save's memory, and what each of its nodes has become.
func listOnces(index *align.Index, nodes []save.Node, unplaced []save.Block, match []*program.Node) *oldOnces {
	o := &oldOnces{places: map[*save.Block]int{}, known: map[int32]bool{}}
	for i, node := range nodes {
		if _, broken := index.Named(node.File.String(), node.Name.String()); !broken {
			o.add(node.Blocks, match[i])
		}
	}
	o.placed = len(o.list)
	o.add(unplaced, nil)
	return o
}

// add lists the onces among some blocks. An option shows that it is a once only by its deeds, when it is spent.
func (o *oldOnces) add(blocks []save.Block, node *program.Node) {
	for i := range blocks {
		block := &blocks[i]
		o.add(block.Options, node)
		if kind := block.Sketch.Kind; kind == program.StmtPick || kind == program.StmtOption && block.Deeds == nil {
			continue
		}
		o.places[block] = len(o.list)
		o.blocks = append(o.blocks, block)
		o.cells = append(o.cells, block.Cell)
		o.list = append(o.list, align.OldOnce{
			Sketch: block.Sketch.Sketch, Deeds: align.Deeds(block.Deeds), Spent: !block.IsBlank(), Node: node, Match: align.None,
		})
	}
}

// matched notes the holder that a block has been recalled to.
func (o *oldOnces) matched(p *program.Program, block *save.Block, h holder) {
	o.known[h.stmt] = true
	if i, isOnce := o.places[block]; isOnce {
		o.list[i].Match = h.stmt
	}
	if len(block.Options) == 0 { // a pick that has not played lists none
		for _, option := range h.options(p) {
			o.known[option.stmt] = true
		}
	}
}

// settle spends the heirs of the spent onces, and tells the game of each
// doubt. A block that has an heir is left blank, as one that has a match is.
func (o *oldOnces) settle(c *recaller, runners []*save.Runner) {
	s := c.Story
	for i, fate := range s.fingerprints().FollowOnces(o.list, func(once int32) bool { return o.known[once] }) {
		for _, once := range fate.Heirs {
			cell := s.Program.OnceCell(once)
			if o.cells[i].Played > 0 {
				s.Cells[cell] = max(s.Cells[cell], machine.Spent)
			}
			c.loadCell(cell, save.Cell{Ticket: o.cells[i].Ticket})
			o.blocks[i].Cell = save.Cell{}
		}
		if len(fate.Rewards) > 0 {
			o.noteRewards(i, fate.Rewards, runners)
		}
		for _, once := range fate.Doubtful {
			s.adjust(Adjustment{Kind: OnceStaysSpent, Stmt: once})
		}
		if fate.Again != align.None && i < o.placed {
			s.adjust(Adjustment{Kind: OncePlaysAgain, Stmt: fate.Again})
		}
	}
}

// noteRewards tells the runners in mid-dialogue what has gone from a spent once to another, since they may
// be playing that one. A runner that stands in the spent once itself may not have had them yet.
func (o *oldOnces) noteRewards(once int, rewards []uint32, runners []*save.Runner) {
	cell := o.cells[once]
	for _, runner := range runners {
		isSpent := cell.Played > 0 || runner.Memory[cell.Ticket] > 0
		if runner.At != nil && isSpent && !runner.IsInside(o.list[once].Sketch) {
			runner.Rewards = append(runner.Rewards, rewards...)
		}
	}
}
