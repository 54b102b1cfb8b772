package machine

import (
	"cmp"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// An option's cell is 0 until it plays. Then it holds when it last did, counted
// in plays of its pick, above one bit that says it has had its turn in a shuffle.
// Under fresh it holds how often it has played, in the same bits.
const (
	HadTurn   = 1
	TurnShift = 1
	// Spent is what a once's cell holds after it has played.
	Spent = 1 << TurnShift
)

// record is what a pick or a pool remembers of its options.
type record struct {
	runner *Runner
	cells  program.Range
	// counts leads from an option's cell to the one that counts its plays.
	counts int32
	own    bool
}

func (m record) get(cell int32) int64 { return m.runner.Cell(m.runner.whose(cell, m.own)) }

func (m record) set(cell int32, content int64) {
	m.runner.Remember(m.runner.whose(cell, m.own), content)
}

// choose returns the option that a mode plays, of some that all take part.
func (m record) choose(mode value.PickMode, options []option) option {
	switch mode {
	case value.PickRandom, value.PickPercent:
		return m.runner.drawOption(options)
	case value.PickShuffle:
		return m.runner.drawOption(m.awaitingTurn(options))
	case value.PickBest:
		return slices.MinFunc(options, func(a, b option) int {
			return cmp.Or(heavier(a, b), cmp.Compare(m.get(a.cell), m.get(b.cell)))
		})
	case value.PickFirst:
		return options[0]
	case value.PickHeaviest:
		return slices.MinFunc(options, heavier)
	case value.PickFresh:
		return slices.MinFunc(options, m.fresher)
	case value.PickFreshRandom:
		freshest := slices.MinFunc(options, m.fresher)
		return m.runner.drawOption(slices.DeleteFunc(options, func(o option) bool { return m.fresher(o, freshest) != 0 }))
	}
	last, _ := m.lastPlayed()
	switch following := slices.IndexFunc(options, func(o option) bool { return o.cell > last }); {
	case following >= 0:
		return options[following]
	case mode == value.PickSequence:
		return options[len(options)-1]
	}
	return options[0]
}

func heavier(a, b option) int { return cmp.Compare(b.weight, a.weight) }

func (m record) fresher(a, b option) int {
	return cmp.Or(cmp.Compare(m.get(a.cell+m.counts), m.get(b.cell+m.counts)), heavier(a, b))
}

// markLatest notes that an option is the last to have played.
func (m record) markLatest(cell int32, mode value.PickMode) {
	_, plays := m.lastPlayed()
	turn := m.get(cell) & HadTurn
	if mode == value.PickShuffle {
		turn = HadTurn
	}
	m.set(cell, (plays+1)<<TurnShift|turn)
}

func (m record) count(cell int32) { m.set(cell+m.counts, m.get(cell+m.counts)+1<<TurnShift) }

func (m record) lastPlayed() (last int32, plays int64) {
	last = program.None
	for cell := m.cells.Start; cell < m.cells.End; cell++ {
		if when := m.get(cell) >> TurnShift; when > plays {
			last, plays = cell, when
		}
	}
	return last, plays
}

// LastPlayed returns the story's cell of the option that played last, or [program.None], and when that was.
func (r *Runner) LastPlayed(cells program.Range) (last int32, plays int64) {
	return record{runner: r, cells: cells}.lastPlayed()
}

// awaitingTurn returns the options that a shuffle may play, and starts a new round if there are none.
func (m record) awaitingTurn(options []option) []option {
	if slices.ContainsFunc(options, func(o option) bool { return m.get(o.cell)&HadTurn == 0 }) {
		return slices.DeleteFunc(options, func(o option) bool { return m.get(o.cell)&HadTurn != 0 })
	}
	for cell := m.cells.Start; cell < m.cells.End; cell++ {
		if content := m.get(cell); content&HadTurn != 0 {
			m.set(cell, content&^HadTurn)
		}
	}
	if len(options) == 1 {
		return options
	}
	last, _ := m.lastPlayed()
	return slices.DeleteFunc(options, func(o option) bool { return o.cell == last })
}
