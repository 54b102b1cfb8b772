package explore

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/runner"
)

// Routes holds the way with the fewest choices that was found to each line.
//
// Routes share their beginnings, so they are kept as one tree of steps. Here
// two lines take four steps, and not six:
//
//	start ─ pick 1 ─┬─ jump to cellar   "It is dark."
//	                └─ pick 2           "Goodbye."
type Routes struct {
	// Steps lists each step after the one before it.
	Steps []Step
	// To has each line that was said, each choice that could be picked, and each other statement that ran.
	To map[Place]Route
}

// Route is the way to one line.
type Route struct {
	// Last is the index of its last step.
	Last int
	// Stops counts the lines and groups of choices shown, up to the first at or after this line.
	Stops int
}

// Step is one thing that happens on a route.
type Step struct {
	Kind StepKind
	// Before is the index of the step before, or -1 for a start.
	Before int
	// Place is the choice that is picked, or where play is after any other step.
	Place
	// From is the line that a jump is written on.
	From Place
	// Number is a choice as in [Fault.Choose], or an outcome as in [Fault.Outcomes].
	Number int
	// Assumption says an outcome in words.
	Assumption string
}

// StepKind says what a [Step] does.
type StepKind uint8

// The kinds. Restarts begins the next talk. The last three move play: by a jump or a detour, off the end of a
// node into the next, and back to a detour or to a choice offered earlier.
const (
	Starts StepKind = iota
	Restarts
	Picks
	Assumes
	Jumps
	RunsOn
	Returns
)

// tracer builds the routes after a search. It plays the search's edges again,
// those that take fewer choices first, and so first meets each line on its shortest route.
type tracer struct {
	*search
	*Routes
	// numbers finds a step that is in the tree already.
	numbers map[Step]int
	// reached holds the route to each state that one has been needed for.
	reached map[int32]Route
	// wanted marks the instructions that have no route yet, and missing counts them.
	wanted  []bool
	missing int
	isJump  []bool
	replay  replay
}

// replay is what has happened so far along one edge. Its routes count from the edge's start.
type replay struct {
	steps []Step
	stops int
	met   []meeting
	// pc is the instruction that play is at, and jumping says that it is a jump, and has run.
	pc      int32
	jumping bool
}

// meeting is a wanted instruction, met after so many steps and stops.
type meeting struct {
	pc           int32
	steps, stops int
}

// addRoutes adds those to the lines that have none yet.
func (s *search) addRoutes(routes *Routes) {
	t := &tracer{
		search: s, Routes: routes, numbers: map[Step]int{}, reached: map[int32]Route{},
		wanted: make([]bool, len(s.Code)), isJump: make([]bool, len(s.Code)),
	}
	for number, step := range routes.Steps {
		t.numbers[step] = number
	}
	t.chooseWanted()
	s.tracer, s.assume = t, t.noteAssumption
	s.shortestPaths(t.visit)
	s.tracer, s.assume = nil, nil
}

// chooseWanted marks the speeches that the search has shown, and the statements
// that it has run. Where both share a line, as in `Rich?` Hello, the speech is the one meant.
func (t *tracer) chooseWanted() {
	want := func(pc int32) {
		if _, routed := t.To[t.place(pc)]; !routed && !t.wanted[pc] {
			t.wanted[pc] = true
			t.missing++
		}
	}
	spoken := map[Place]bool{}
	for stmt := range int32(len(t.Stmts)) {
		if pc := t.SpeechPC(stmt); pc != program.None {
			spoken[t.place(pc)] = true
			if t.shown[pc] {
				want(pc)
			}
		}
	}
	for _, stmt := range t.Stmts {
		if stmt.Kind == program.StmtJump || stmt.Kind == program.StmtDetour {
			t.isJump[stmt.Stop] = true
		}
		if stmt.Start < stmt.End && t.ran[stmt.Start] && !spoken[t.place(stmt.Start)] {
			want(stmt.Start)
		}
	}
}

// visit gives a route to each line that an edge is the first to meet.
func (t *tracer) visit(by arrival, shortest *paths) {
	if t.missing == 0 || by.from == unknown {
		return
	}
	along := t.play(by)
	for _, met := range along.met {
		if !t.wanted[met.pc] {
			continue // met twice on this edge
		}
		t.wanted[met.pc] = false
		t.missing--
		if _, known := t.To[t.place(met.pc)]; !known {
			t.To[t.place(met.pc)] = t.extend(t.routeTo(by.from, shortest), along.steps[:met.steps], met.stops)
		}
	}
}

// routeTo returns the route to a state, after adding to the tree what that lacks of it.
func (t *tracer) routeTo(state int32, shortest *paths) Route {
	var unrouted []int32
	for at := state; at != unknown; at = shortest.states[at].from {
		if _, known := t.reached[at]; known {
			break
		}
		unrouted = append(unrouted, at)
	}
	for _, at := range slices.Backward(unrouted) {
		if by := *shortest.states[at]; by.from == unknown {
			t.reached[at] = t.extend(Route{Last: -1}, []Step{{Kind: Starts, Place: t.place(t.states[at].pc)}}, 0)
		} else {
			along := t.play(by)
			if t.endsTalk(by.from, by.edge) {
				along.steps = append(along.steps, Step{Kind: Restarts, Place: t.place(t.states[at].pc)})
			}
			t.reached[at] = t.extend(t.reached[by.from], along.steps, along.stops)
		}
	}
	return t.reached[state]
}

func (t *tracer) extend(route Route, steps []Step, stops int) Route {
	for _, step := range steps {
		step.Before = route.Last
		number, known := t.numbers[step]
		if !known {
			number = len(t.Steps)
			t.numbers[step] = number
			t.Steps = append(t.Steps, step)
		}
		route.Last = number
	}
	route.Stops += stops
	return route
}

func (t *tracer) play(by arrival) replay {
	t.replay = replay{pc: t.states[by.from].pc}
	if choice := int(by.edge.choice); choice > 0 {
		_, offer := t.probe.restoreToPick(t.restore(by.from), choice-1)
		t.noteStep(Step{Kind: Picks, Place: t.place(offer), Number: choice})
	}
	_ = t.rerun(by) // the lines before a fault have routes too
	return t.replay
}

func (t *tracer) noteStep(step Step) { t.replay.steps = append(t.replay.steps, step) }

func (t *tracer) noteAssumption(assumption string) {
	outcome := int(t.forks[t.passed-1].outcome) + 1
	t.noteStep(Step{Kind: Assumes, Place: t.place(t.replay.pc), Number: outcome, Assumption: assumption})
}

// noteInstruction is told of each one before it runs, or before play pauses at it.
func (t *tracer) noteInstruction(pc int32, pauses bool) {
	node := t.nodeAt[pc]
	switch {
	case node == program.None: // a phrase's test
		return
	case t.replay.jumping:
		t.noteStep(Step{Kind: Jumps, Place: t.place(pc), From: t.place(t.replay.pc)})
	case node == t.nodeAt[t.replay.pc]:
	case pc == t.Stmts[t.Nodes[node].Stmt].Start:
		t.noteStep(Step{Kind: RunsOn, Place: t.place(pc)})
	default:
		t.noteStep(Step{Kind: Returns, Place: t.place(pc)})
	}
	t.replay.pc = pc
	t.replay.jumping = t.isJump[pc] && !pauses
	if !pauses && t.Code[pc].Op != program.OpOffer { // a choice counts once it can be picked
		t.meet(pc, t.replay.stops+1)
	}
}

// noteStop is told each time that the runner stops.
func (t *tracer) noteStop() {
	switch t.runner.State() {
	case runner.AtLine:
		t.replay.stops++
	case runner.AtChoices:
		t.replay.stops++
		for _, offer := range t.probe.Offers() {
			if offer.Available {
				t.meet(offer.PC, t.replay.stops)
			}
		}
	}
}

func (t *tracer) meet(pc int32, stops int) {
	if t.wanted[pc] {
		t.replay.met = append(t.replay.met, meeting{pc, len(t.replay.steps), stops})
	}
}
