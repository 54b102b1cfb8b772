package resume

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/translate"
)

// history holds a runner's last moves, in a ring whose memory is used again.
// It is the runner's follower and, during a move, the story's journal.
type history struct {
	runner *Runner
	moves  []*move
	memory block.Short[move]
	// next is where the next move goes, and count how many before it can be taken back.
	next, count, limit int
	// open is the move in progress, and outer the journal of the move that it interrupts, if any.
	open  *move
	outer machine.Journal
	// written holds what the open move has written, so that a loop costs no memory.
	written map[target]bool
}

// move is one move from a stop, with what it overwrote.
type move struct {
	// waited says that the player waited at that stop, so that a rewind ends there. Only then are from and game set.
	waited    bool
	from      moment
	game      []any
	variables []overwritten[string, value.Value]
	cells     []overwritten[int32, int64]
}

type overwritten[Key, Content any] struct {
	key      Key
	old, new Content
}

// target is a variable or, with no name, a cell.
type target struct {
	name string
	cell int32
}

// back returns the nth last move, from 1.
func (h *history) back(n int) *move { return h.moves[(h.next-n+len(h.moves))%len(h.moves)] }

// Leaving starts to record a move. Nothing can be rewound across a start, or a command that is not repeatable.
func (h *history) Leaving() {
	r := h.runner
	if !r.Running() || r.atBarrier() {
		h.Moved() // a callback may have stopped the runner in mid-move, and started it again
		h.count = 0
		return
	}
	if h.next == h.limit {
		h.next = 0
	}
	if h.next == len(h.moves) {
		h.moves = append(h.moves, h.memory.New())
	}
	m := h.moves[h.next]
	h.next++
	h.count = min(h.count+1, h.limit)
	m.variables, m.cells = m.variables[:0], m.cells[:0]
	m.waited = r.State == machine.AtChoices || r.State == machine.AtLine && !r.Story.Program.TemplateAt(r.PC).Extra.NoWait
	if m.waited {
		m.from.CopyOf(&r.Position, r.Story.Program)
		if t := r.Translator; t != nil {
			keepIfEvaluated(&m.from.translatedStop, t.Stop)
			keepIfEvaluated(&m.from.translatedStage, t.Stage[:min(len(t.Stage), len(m.from.Stage))])
		} else {
			m.from.translatedStop, m.from.translatedStage = nil, nil
		}
		if game := r.story.Game; game != nil {
			m.game = game.Mark()
		}
	}
	h.open, h.outer = m, r.Story.Journal()
	r.Story.SetJournal(h)
}

// keepIfEvaluated copies translations if any has computed a value. The rest a rewind can make again.
func keepIfEvaluated(kept *[]translate.Speech, speeches []translate.Speech) {
	*kept = (*kept)[:0]
	for i := range speeches {
		if len(speeches[i].Evaluated) > 0 {
			*kept = append(*kept, speeches...)
			return
		}
	}
}

// DropHistory keeps the runner from being rewound to any stop before its present one.
func (r *Runner) DropHistory() { r.history.count = 0 }

// atBarrier reports whether the runner is at a command whose effect on the game cannot be had twice.
func (r *Runner) atBarrier() bool {
	if r.State != machine.AtCommand {
		return false
	}
	name, _ := machine.CommandAt(r.Story.Program, r.PC)
	return !r.story.repeatable(name)
}

// WritingVariable records the first write of the move to a variable that the runner can read.
func (h *history) WritingVariable(v machine.Variable, old value.Value) {
	if to := (target{name: v.Name}); (v.Owner == nil || v.Owner == h.runner.Runner) && !h.written[to] {
		h.written[to] = true
		h.open.variables = append(h.open.variables, overwritten[string, value.Value]{key: v.Name, old: old})
	}
}

// WritingCell records the first write of the move to a cell.
func (h *history) WritingCell(cell int32) {
	if to := (target{cell: cell}); !h.written[to] {
		h.written[to] = true
		h.open.cells = append(h.open.cells, overwritten[int32, int64]{key: cell, old: h.runner.Cell(cell)})
	}
}

// Moved ends the recording of a move, if one is open.
func (h *history) Moved() {
	r, m := h.runner, h.open
	if m == nil {
		return
	}
	for i := range m.variables {
		m.variables[i].new = r.Variable(m.variables[i].key)
	}
	for i := range m.cells {
		m.cells[i].new = r.Cell(m.cells[i].key)
	}
	if len(m.variables)+len(m.cells) > 0 {
		clear(h.written)
	}
	h.open = nil
	r.Story.SetJournal(h.outer)
}

// MovesToRewind counts the moves back to the last line or group. If there is no way back, it says why.
func (r *Runner) MovesToRewind() (moves int, obstacle string) {
	switch {
	case r.history == nil:
		return 0, "the runner keeps no stops; set its Rewind option"
	case r.State == machine.Stepping || r.Story.Journal() != nil || r.story.restoring:
		return 0, "a dialogue is between two stops; rewind once the callback has returned"
	case r.atBarrier():
		return 0, "the dialogue is at a command that is not repeatable"
	}
	h, undone := r.history, map[string]value.Value{}
	for n := 1; n <= h.count && r.Running(); n++ {
		for _, write := range h.back(n).variables {
			held, ok := undone[write.key]
			if !ok {
				held = r.Variable(write.key)
			}
			if write.old.Equal(write.new) {
				continue
			}
			if !held.Equal(write.new) {
				return 0, "the game or another runner has since changed a variable that this dialogue wrote"
			}
			undone[write.key] = write.old
		}
		if h.back(n).waited {
			return n, ""
		}
	}
	return 0, "no earlier stop is kept, or a command that cannot be taken back lies in between"
}

// Rewind goes back to the line or the group before this stop, or fails with cannot-rewind.
func (r *Runner) Rewind() error {
	moves, obstacle := r.MovesToRewind()
	if moves == 0 {
		return r.Refuse("cannot-rewind", obstacle)
	}
	s, h := r.story, r.history
	for n := 1; n <= moves; n++ {
		r.undo(h.back(n))
	}
	if s.Game != nil {
		s.Game.Rewind(r, h.back(moves).game)
	}
	saved := s.newRecorder(nil).runner(h.back(moves).from, Done)
	h.next = (h.next - moves + len(h.moves)) % len(h.moves)
	h.count -= moves
	var report Report
	s.whileRestoring(func(l *locator) { report = r.resume(l, saved, rewound) })
	s.Announce()
	return report.Err
}

func (r *Runner) undo(m *move) {
	for _, write := range slices.Backward(m.variables) {
		if !write.old.Equal(write.new) {
			r.WriteNamed(write.key, write.old)
		}
	}
	for _, write := range m.cells {
		switch held := r.Cell(write.key); {
		case write.key >= 0 && isCount(r.Story.Program, write.key):
			r.Remember(write.key, held-(write.new-write.old)) // the visits of others still count
		case held == write.new:
			r.Remember(write.key, write.old)
		}
	}
}

// isCount reports whether a cell counts the visits to a node, or the plays of a storylet.
func isCount(p *program.Program, cell int32) bool {
	node := p.NodeOf(p.Cells[cell])
	return cell == node.Cell || cell == node.Plays
}
