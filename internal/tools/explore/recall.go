package explore

import (
	"math"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// recall says what a pick, or all the picks from one pool, can tell of the past.
//
// The machine numbers every play, so a loop would never come to the same state twice.
// But a cycle asks only which option played last: for it, the plays 7, 8, 6 are as good as 0, 2, 0.
type recall struct {
	// cells has one for each option. toCounts leads to those that count its plays, which for a pick are the same.
	cells    program.Range
	toCounts int32
	// Each says that a mode goes by it: the order of the last plays, the very last, or how often each has played.
	order, last, counts bool
	// shared and own say whose memory the picks ask for.
	shared, own bool
}

func (c *code) findRecalls() {
	c.recalls = map[int32]*recall{}
	ofPool := map[string]*recall{}
	for name, pool := range c.Pools {
		ofPool[name] = &recall{cells: pool.Cells, toCounts: int32(pool.Cells.Len())}
		for i, storylet := range pool.Storylets {
			c.isOnce[int(pool.Cells.Start)+i] = storylet.Once
		}
	}
	for pc, in := range c.Code {
		var memory *recall
		mode := value.PickMode(in.A)
		if in.Op == program.OpDrawPool {
			memory = ofPool[constantText(c.Program, in.B)]
		} else if in.Op == program.OpDraw && mode != value.PickRandom && mode != value.PickPercent {
			memory = &recall{cells: program.Range{Start: in.B, End: in.B + in.C}}
		}
		if memory == nil {
			continue
		}
		memory.order = memory.order || mode == value.PickBest
		memory.last = memory.last || mode == value.PickShuffle || mode == value.PickCycle || mode == value.PickSequence
		memory.counts = memory.counts || mode.Counts()
		memory.own = memory.own || in.Own()
		memory.shared = memory.shared || !in.Own()
		c.recalls[int32(pc)] = memory
	}
}

// isTwofold reports whether a game keeps two memories of a pool, where a driven runner has one.
func (r *recall) isTwofold() bool { return r.shared && r.own && (r.order || r.last || r.counts) }

// noteStorylets records a call of storylets(), which reads the marks of onces.
func (c *code) noteStorylets(in program.Instr, at height) {
	for name, pool := range c.Pools {
		if in.B < 0 && name != constantText(c.Program, in.B) {
			continue
		}
		for cell := pool.Cells.Start; cell < pool.Cells.End; cell++ {
			c.cellRead[cell] = min(c.cellRead[cell], at)
		}
	}
}

// condense rewrites the cells so that histories which no pick can tell apart are equal. It keeps the marks of onces.
func (r *recall) condense(all []int64, isOnce []bool) {
	cells, once := all[r.cells.Start:r.cells.End], isOnce[r.cells.Start:r.cells.End]
	counts := all[r.cells.Start+r.toCounts : r.cells.End+r.toCounts]
	if r.counts {
		condenseCounts(counts, func(i int) bool { return once[i] && cells[i] != 0 })
	} else if r.toCounts > 0 {
		clear(counts)
	}
	if !r.counts || r.toCounts > 0 {
		r.condenseRecency(cells, once)
	}
}

// condenseCounts takes away what all the options that can still play have in common.
func condenseCounts(counts []int64, spent func(option int) bool) {
	least := int64(math.MaxInt64)
	for i, count := range counts {
		if !spent(i) {
			least = min(least, count)
		}
	}
	for i := range counts {
		if !spent(i) {
			counts[i] -= least
		}
	}
}

func (r *recall) condenseRecency(cells []int64, once []bool) {
	whens := []int64{0}
	for _, content := range cells {
		whens = append(whens, content>>machine.TurnShift)
	}
	slices.Sort(whens)
	whens = slices.Compact(whens)
	for i, content := range cells {
		rank, _ := slices.BinarySearch(whens, content>>machine.TurnShift)
		switch {
		case r.order || rank == 0:
		case r.last && rank == len(whens)-1:
			rank = 2
		case once[i]:
			rank = 1
		default:
			rank = 0
		}
		cells[i] = int64(rank)<<machine.TurnShift | content&machine.HadTurn
	}
}
