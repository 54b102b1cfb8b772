package explore

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
)

// DefaultTalks is how often a dialogue is played in a row, while that changes the story.
const DefaultTalks = 5

// maxCarryEffort bounds the instructions walked to prove that variables do not carry over. Past it, they are taken to.
const maxCarryEffort = 20_000_000

// talk is one play of a dialogue, from its start to its end. Games start the same
// dialogue again, and this one has no choice left the third time:
//
//	-> A sword [once]
//	-> A shield [once]
type talk struct {
	// number counts from 1. entry is the instruction where each talk starts, or 0 in a search of one talk.
	number, entry int32
}

// carryOver makes all that a later talk can learn of an earlier one count as always read. It reports whether there is any.
func (c *code) carryOver(entries []int32) (carries bool) {
	reached, writtenSlots := c.reachable(entries), map[int32]bool{}
	for pc, in := range c.Code {
		if !reached[pc] {
			continue
		}
		if slot := written(in); c.slotRead[slot] != neverRead {
			writtenSlots[slot] = true
		}
		for cells := c.cellsUsed(int32(pc)); cells.Len() > 0; cells.Start++ {
			if c.cellRead[cells.Start] != neverRead {
				c.cellRead[cells.Start] = alwaysRead
				carries = true
			}
		}
	}
	for i, slot := range slices.Sorted(maps.Keys(writtenSlots)) {
		if c.slotRead[slot] == alwaysRead || i*len(c.Code) > maxCarryEffort || c.readBeforeWritten(slot, entries) {
			c.slotRead[slot] = alwaysRead
			carries = true
		}
	}
	return carries
}

// readBeforeWritten reports whether a talk may read what a variable held at its start.
func (c *code) readBeforeWritten(slot int32, entries []int32) bool {
	untilWritten := func(pc int32, list []int32) []int32 {
		if int(pc) < len(c.Code) && written(c.Code[pc]) == slot && c.Code[pc].Op != program.OpMenu { // an empty menu writes nothing
			return list
		}
		return c.successors(pc, list)
	}
	unwritten := make([]bool, c.vertexes())
	for _, entry := range entries {
		spread(entry, untilWritten, mark(unwritten))
	}
	reads := func(pc int32) bool { return unwritten[pc] }
	return slices.ContainsFunc(c.readers[slot], reads) || slices.ContainsFunc(c.readersOfAll, reads)
}

// talkAgain is called when a talk has ended. It returns the state where the next begins, or finished
// if there is to be none, or if an earlier talk began with the same memory and so has the same paths.
func (s *search) talkAgain() int32 {
	if s.options.Talks == 1 {
		return finished
	}
	next := talk{s.talk.number + 1, s.talk.entry}
	s.memory.keepCarried()
	if !s.noteBeginning(next) || int(next.number) > s.options.Talks {
		return finished
	}
	return s.beginTalk(next, next.entry)
}

func (s *search) beginTalk(t talk, pc int32) int32 {
	s.talk = t
	s.probe.enter(pc, bridge.Values(s.options.Args))
	return s.capture()
}

// beginning is what a talk starts from.
type beginning struct {
	entry  int32
	memory string
}

// noteBeginning reports whether no earlier talk is known to begin as this one would.
func (s *search) noteBeginning(t talk) bool {
	from := beginning{t.entry, string(s.memory.appendPages(nil, alwaysRead))}
	if earliest, known := s.beginnings[from]; known && earliest < t.number {
		return false
	}
	s.beginnings[from] = t.number
	return true
}

// stillChanging reports whether one more talk would begin in a way that none has.
func (s *search) stillChanging() bool {
	return slices.Contains(slices.Collect(maps.Values(s.beginnings)), int32(s.options.Talks)+1)
}
