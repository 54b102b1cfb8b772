package runner

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// history holds a runner's last moves, in a ring whose memory is used again.
type history struct {
	steps []step
	// next is where the next move goes, and count how many before it can be taken back.
	next, count, limit int
	// open is the move in progress, and outer the runner whose move it interrupts.
	open  *step
	outer *Runner
	// written holds what the open move has written, so that a loop costs no memory.
	written map[target]struct{}
}

// step is one move from a stop, with what it overwrote.
type step struct {
	// from is recorded only where the player would wait, and so where rewinding ends.
	from    moment
	landing bool
	// values backs the inserts of from's pile.
	values    []value.Value
	variables []overwritten[variableKey, value.Value]
	cells     []overwritten[int32, int64]
}

type overwritten[Key, Content any] struct {
	key      Key
	old, new Content
}

// target is a variable or, if that has no name, a cell.
type target struct {
	variableKey
	cell int32
}

func (h *history) clear() { h.count = 0 }

// back returns the nth last move, from 1.
func (h *history) back(n int) *step { return &h.steps[(h.next-n+len(h.steps))%len(h.steps)] }

// beginStep starts to record the move from the runner's stop.
func (r *Runner) beginStep() {
	h := r.records.history
	if h == nil {
		return
	}
	if r.atBarrier() {
		h.clear()
		return
	}
	if h.next %= h.limit; h.next == len(h.steps) {
		h.steps = append(h.steps, step{})
	}
	open := &h.steps[h.next]
	h.next, h.count, h.open = h.next+1, min(h.count+1, h.limit), open
	open.variables, open.cells = open.variables[:0], open.cells[:0]
	if open.landing = r.state == AtChoices || r.state == AtLine && !r.story.program.TemplateAt(r.pc).Extra.NoWait; open.landing {
		open.keep(r.now())
	}
	h.outer, r.story.recording = r.story.recording, r
	r.story.watch()
}

// atBarrier reports whether the runner is at a command whose effect on the game cannot be had twice.
func (r *Runner) atBarrier() bool {
	p := r.story.program
	return r.state == AtCommand && !r.story.repeatable(p.Callees[p.Code[r.pc].C].Name)
}

// keep copies a moment into the step's own memory.
func (s *step) keep(now moment) {
	from := &s.from
	now.stack, now.calls = append(from.stack[:0], now.stack...), append(from.calls[:0], now.calls...)
	now.pile, now.passes = append(from.pile[:0], now.pile...), append(from.passes[:0], now.passes...)
	now.staged = now.staged.copyTo(&from.staged)
	s.values = s.values[:0]
	for i, o := range now.pile {
		s.values = append(s.values, o.values...)
		now.pile[i].values = s.values[len(s.values)-len(o.values):]
	}
	*from = now
}

func (h *history) isFirstWrite(to target) bool {
	if _, written := h.written[to]; written {
		return false
	}
	h.written[to] = struct{}{}
	return true
}

// journalVariable hears of each write during the runner's move, before it happens.
func (r *Runner) journalVariable(key variableKey, old value.Value) {
	if h := r.records.history; (key.owner == nil || key.owner == r) && h.isFirstWrite(target{variableKey: key}) {
		h.open.variables = append(h.open.variables, overwritten[variableKey, value.Value]{key: key, old: old})
	}
}

func (r *Runner) journalCell(cell int32) {
	if h := r.records.history; h.isFirstWrite(target{cell: cell}) {
		h.open.cells = append(h.open.cells, overwritten[int32, int64]{key: cell, old: r.story.cells[cell]})
	}
}

// endStep ends the recording of a move, if one is open.
func (r *Runner) endStep() {
	s, h := r.story, r.records.history
	if h.open == nil {
		return
	}
	for i := range h.open.variables {
		h.open.variables[i].new = value.Value(r.Variable(h.open.variables[i].key.name))
	}
	for i := range h.open.cells {
		h.open.cells[i].new = s.cells[h.open.cells[i].key]
	}
	clear(h.written)
	h.open, s.recording = nil, h.outer
	s.watch()
}

// stepsToRewind counts the moves back to the last line or group. If there is no way back, it says why.
func (r *Runner) stepsToRewind() (steps int, obstacle string) {
	switch {
	case r.records == nil || r.records.history == nil:
		return 0, "the runner keeps no stops; set its Rewind option"
	case r.state == Stepping || r.story.recording != nil || r.story.restoring:
		return 0, "a dialogue is between two stops; rewind once the callback has returned"
	case r.atBarrier():
		return 0, "the dialogue is at a command that is not repeatable"
	}
	h, undone := r.records.history, map[string]value.Value{}
	for n := 1; n <= h.count; n++ {
		for _, write := range h.back(n).variables {
			held, ok := undone[write.key.name]
			if !ok {
				held = value.Value(r.Variable(write.key.name))
			}
			if write.old.Equal(write.new) {
				continue
			}
			if !held.Equal(write.new) {
				return 0, "the game or another runner has since changed a variable that this dialogue wrote"
			}
			undone[write.key.name] = write.old
		}
		if h.back(n).landing {
			return n, ""
		}
	}
	return 0, "no earlier stop is kept, or a command that is not repeatable lies in between"
}

// CanRewind reports whether [Runner.Rewind] would succeed.
func (r *Runner) CanRewind() bool {
	steps, _ := r.stepsToRewind()
	return steps > 0
}

// Rewind goes back to the line or group before this stop. It takes back what
// this runner has written, remembered and drawn since, and leaves what the game
// and other runners did. See [Options.Rewind].
//
// It is refused with cannot-rewind where it would cross a command that is not
// repeatable, or undo another's write.
func (r *Runner) Rewind() error {
	steps, obstacle := r.stepsToRewind()
	if steps == 0 {
		return r.refuse("cannot-rewind", obstacle)
	}
	s, h := r.story, r.records.history
	for n := 1; n <= steps; n++ {
		r.undo(h.back(n))
	}
	saved := newRecorder(nil).runner(h.back(steps).from, Done)
	h.next, h.count = (h.next-steps+len(h.steps))%len(h.steps), h.count-steps
	var report Resumption
	s.whileRestoring(func(l *locator) { report = r.resume(l, saved, dialogue.Rewound) })
	s.announce()
	return report.Err
}

func (r *Runner) undo(move *step) {
	s := r.story
	for _, write := range slices.Backward(move.variables) {
		if !write.old.Equal(write.new) {
			r.writeNamed(write.key.name, write.old)
		}
	}
	for _, write := range move.cells {
		switch held := s.cells[write.key]; {
		case s.program.Stmts[s.program.Cells[write.key]].Kind == program.StmtNode:
			s.remember(write.key, held-(write.new-write.old)) // the visits of others still count
		case held == write.new:
			s.remember(write.key, write.old)
		}
	}
}
