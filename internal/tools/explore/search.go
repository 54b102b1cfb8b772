package explore

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/runner"
)

// Work is counted in instructions, so that a search does the same on every machine.
const (
	workPerRun   = 150
	workPerState = 700
	leastWork    = 30_000_000
)

// A quick expansion tries every way through a choice's forks if there are at
// most fewWays, and otherwise sampledWays of them. A thorough one gives up at mostWays.
const (
	fewWays     = 24
	sampledWays = 6
	mostWays    = 1 << 20
)

// Where an edge may lead other than to a state. Fault i is firstFault-i.
const (
	finished int32 = -1 - iota
	// unknown is a state for which the budget had no room, or an error that a guessed answer may have caused.
	unknown
	firstFault
)

// state is a point of play that the search can come back to: a group, a stop
// where paths may meet, or the start of the first statement after a fork.
type state struct {
	// key holds the talk, the place, the answers that hold, and the pages of memory.
	key   string
	talk  talk
	pc    int32
	spot  int32
	edges []edge
	// opened says that edges has been filled in, and whole that it lacks none.
	opened, whole bool
	// guessed says that a run from here took a guessed answer, so the game may know a way on that edges lacks.
	guessed bool
	// novel says that getting here ran an instruction, or gave a value, never seen before.
	novel bool
	wave  int32
}

// edge is one run from a state.
type edge struct {
	to int32
	// choice counts from 1, and is 0 where the state is no group.
	choice int32
	// outcomes is the edge's stretch of search.outcomes.
	outcomes program.Range
}

type search struct {
	*oracle
	memory  *memory
	runner  *runner.Runner
	options Options
	random  *rand.Rand

	// entries are the instructions where play starts.
	entries []int32

	states   []state
	known    map[string]int32
	roots    []int32
	outcomes []uint32
	faults   []Fault
	faultAt  map[faultKey]int32
	// talk is that of the run under way, and beginnings gives the earliest to begin in each way.
	talk       talk
	beginnings map[beginning]int32
	guide
	// tracer is set while routes are found.
	tracer      *tracer
	proofreader proofreader

	// ran and shown mark instructions. shownCount counts the lines and choices among them.
	ran, shown              []bool
	shownCount, speechCount int
	// novel says that the run under way has met something new, and pausing that it is to stop at its first statement.
	novel, pausing bool
	// full says that the limit on states has turned one away.
	full bool
	work int
	key  []byte
}

type faultKey struct {
	code dialogue.Code
	Place
}

// Step implements [machine.Driver].
func (s *search) Step(pc int32) bool {
	s.oracle.Step(pc)
	// Paths part after a fork, and meet once they have forgotten what set them apart.
	pauses := (s.passed > 0 || s.forgot || s.pausing) && s.startsStep[pc]
	if s.tracer != nil {
		s.tracer.noteInstruction(pc, pauses)
	}
	if pauses {
		return true
	}
	s.work++
	if !s.ran[pc] {
		s.ran[pc] = true
		s.novel = true
	}
	if s.memory.writes[pc] {
		s.memory.touch(pc)
	}
	return false
}

func (s *search) spent() bool {
	return s.full || s.work+s.memory.bytes+s.probe.bytes+s.flows.effort > leastWork+workPerState*s.options.MaxStates
}

// sweep expands states in the order that they were found, which is breadth first, while there are fewer than limit.
func (s *search) sweep(limit int) {
	for at := int32(0); int(at) < len(s.states) && len(s.states) <= limit && !s.spent(); at++ {
		if !s.states[at].whole {
			s.expand(at, limit)
		}
	}
}

// expand finds a state's edges. With a limit of 0 it is quick, and otherwise it stops at that many states.
func (s *search) expand(from int32, limit int) {
	choices := []machine.Offer{{Available: true}}
	s.probe.restore(s.restore(from))
	atGroup := s.runner.State() == runner.AtChoices
	if atGroup {
		choices = slices.Clone(s.probe.Offers())
	}
	edges, whole := make([]edge, 0, len(choices)), true
	for i, offer := range choices {
		if !offer.Available {
			continue
		}
		choice := int32(0)
		if atGroup {
			choice = int32(i + 1)
		}
		whole = s.eachWay(limit, func() { edges = s.withMistranslations(edges, s.edge(from, choice)) }) && whole
	}
	state := &s.states[from]
	if !state.opened {
		s.spots[state.spot].opened++
	}
	state.edges = edges
	state.opened, state.novel = true, false
	state.whole = whole && !s.full
}

// eachWay calls run for each way through the forks that it meets, and reports whether that was all of them.
func (s *search) eachWay(limit int, run func()) bool {
	s.forks = s.forks[:0]
	for tried := 1; ; tried++ {
		run()
		s.forks = s.forks[:s.passed]
		if limit == 0 && (ways(s.forks) > fewWays || tried > fewWays) {
			s.sample(run)
			return false
		}
		last := len(s.forks) - 1
		for last >= 0 && s.forks[last].outcome+1 == s.forks[last].count {
			last--
		}
		if last < 0 {
			return true
		}
		if s.spent() || limit > 0 && len(s.states) > limit || tried == mostWays {
			return false
		}
		s.forks = s.forks[:last+1]
		s.forks[last].outcome++
	}
}

func ways(forks []fork) int {
	count := 1
	for _, f := range forks {
		count = min(count*int(f.count), fewWays+1)
	}
	return count
}

// sample tries the last way through each fork, since faults are likeliest at the extremes, and then some ways by chance.
func (s *search) sample(run func()) {
	for i := range s.forks {
		s.forks[i].outcome = s.forks[i].count - 1
	}
	s.chance = s.random
	for range sampledWays {
		run()
		s.forks = s.forks[:0]
	}
	s.chance = nil
}

func (s *search) edge(from, choice int32) edge {
	err := s.run(from, choice)
	s.states[from].guessed = s.states[from].guessed || s.guessed
	e := edge{choice: choice, outcomes: program.Range{Start: int32(len(s.outcomes))}}
	for _, f := range s.forks[:s.passed] {
		s.outcomes = append(s.outcomes, f.outcome)
	}
	e.outcomes.End = int32(len(s.outcomes))
	if failure, failed := errors.AsType[*dialogue.Error](err); failed {
		e.to = s.fault(failure)
	} else if s.runner.Running() {
		e.to = s.capture()
	} else {
		e.to = s.talkAgain()
	}
	return e
}

// run plays from a state to the next.
func (s *search) run(from, choice int32) (err error) {
	place := s.restore(from)
	s.passed = 0
	s.proofreader.failures = nil
	s.novel, s.forgot, s.guessed = false, false, false
	s.work += workPerRun + 2*len(s.states[from].key)
	last := s.states[from].pc
	node := s.nodeAt[last]
	if choice == 0 {
		s.probe.restore(place)
		if s.runner.State() == runner.Ready {
			last--
		}
		err = s.runner.Advance()
	} else {
		var index int
		index, last = s.probe.restoreToPick(place, int(choice-1))
		s.memory.touch(s.probe.here())
		s.memory.touch(last)
		err = s.runner.Select(index)
	}
	// Run on through stops that need no answer. Make a state after going backwards, so that
	// every loop has one, and in a new node, where most paths meet.
	for ; err == nil && s.see(); err = s.runner.Answer(s.answerCommand(s.runner)) {
		pc := s.probe.here()
		// A state holds no arguments, and the answer to a command may depend on them.
		if (s.passed > 0 || pc <= last || s.nodeAt[pc] != node) && !s.probe.WantsAnswer() {
			break
		}
		last = pc
	}
	s.novel = s.memory.catchUp() || s.novel
	return err
}

// see notes what the runner shows, and reports whether it is at a stop that needs no answer.
func (s *search) see() bool {
	s.work += s.runner.Steps() // Step is not told of computed variables and storylets, nor of the size of values
	if s.tracer != nil {
		s.tracer.noteStop()
	}
	show := func(pc int32) {
		if !s.shown[pc] {
			s.shown[pc] = true
			s.shownCount++
		}
	}
	switch s.runner.State() {
	case runner.AtLine:
		show(s.probe.here())
	case runner.AtChoices:
		for _, offer := range s.probe.Offers() {
			if !offer.Hidden {
				show(offer.PC)
			}
		}
		return false
	case runner.Ready:
		return false
	}
	return s.runner.Running()
}

func (s *search) fault(failure *dialogue.Error) int32 {
	pc := s.probe.here()
	doubted := s.doubted[pc] || s.doubtsElsewhere && s.evaluatesElsewhere(s.Code[pc])
	if doubted && failure.Code != dialogue.CodeUnknownVariable && failure.Code != "step-limit" {
		return unknown
	}
	return s.faultFor(Fault{Place: Place{failure.File, failure.Line}, Code: failure.Code, Message: failure.Message})
}

// faultFor returns where an edge to a fault leads. There is one for each code and place.
func (s *search) faultFor(fault Fault) int32 {
	key := faultKey{fault.Code, fault.Place}
	at, known := s.faultAt[key]
	if !known {
		at = int32(len(s.faults))
		s.faultAt[key] = at
		s.faults = append(s.faults, fault)
	}
	return firstFault - at
}

// capture returns the state that the runner is in, which it adds if it is new.
func (s *search) capture() int32 {
	pc, caller := s.probe.here(), int32(program.None)
	from := s.heights[pc]
	for waiting := range s.probe.waiting() {
		s.work++
		from = max(from, s.heights[waiting])
		if s.Code[waiting].Op != program.OpOffer {
			caller = waiting
		}
	}
	key := appendNumbers(s.key[:0], uint32(s.talk.number), uint32(s.talk.entry), uint32(s.probe.mark()))
	for _, a := range s.held {
		if s.questions[a.question].askedDownTo <= from {
			key = appendNumbers(key, a.question+1, a.candidate, bit(a.aged))
		}
	}
	s.key = s.memory.appendPages(append(key, 0), from)
	if at, known := s.known[string(s.key)]; known {
		return at
	}
	if len(s.states) >= s.options.MaxStates {
		s.full = true
		return unknown
	}
	at, added := int32(len(s.states)), state{key: string(s.key), talk: s.talk, pc: pc, novel: s.novel}
	added.spot = s.addToSpot(at, pc, caller)
	s.known[added.key] = at
	s.states = append(s.states, added)
	if s.options.Progress != nil && at%progressEvery == 0 {
		s.options.Progress(s.progress())
	}
	return at
}

// restore brings back a state's answers and memory, and gives the place to return to.
func (s *search) restore(at int32) bookmark {
	s.key = append(s.key[:0], s.states[at].key...)
	key := s.key
	s.talk = talk{int32(takeNumber(&key)), int32(takeNumber(&key))}
	place := bookmark(takeNumber(&key))
	s.held = s.held[:0]
	for question := takeNumber(&key); question != 0; question = takeNumber(&key) {
		s.held = append(s.held, answer{question - 1, takeNumber(&key), takeNumber(&key) == 1})
	}
	s.memory.restore(key)
	return place
}

// successors appends the states that one leads to.
func (s *search) successors(from int32, list []int32) []int32 {
	for _, e := range s.states[from].edges {
		if e.to >= 0 {
			list = append(list, e.to)
		}
	}
	return list
}
