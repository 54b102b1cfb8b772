package explore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/graph"
)

// arrival is the last edge of the path with the fewest answers to a state or a fault.
type arrival struct {
	from int32
	edge edge
}

// paths holds an arrival for each state and each fault that has been reached.
type paths struct {
	states, faults []*arrival
	// order lists the states by the number of answers that they take.
	order []int32
}

// shortestPaths searches breadth first by answers. Among equally few, the lower
// numbers come first. A later start is used only for what no earlier one leads to.
// visit is shown every edge in that order, with the paths found so far.
func (s *search) shortestPaths(visit func(arrival, *paths)) paths {
	r := paths{states: make([]*arrival, len(s.states)), faults: make([]*arrival, len(s.faults))}
	arrivals := make([]arrival, 0, len(s.states)+len(s.faults))
	var unanswered []arrival
	// arrive follows an edge, and then all those that take no answer.
	arrive := func(by arrival) {
		unanswered = append(unanswered[:0], by)
		for i := 0; i < len(unanswered); i++ {
			by := unanswered[i]
			visit(by, &r)
			to := by.edge.to
			var slot **arrival
			if to >= 0 {
				slot = &r.states[to]
			} else if to <= firstFault {
				slot = &r.faults[firstFault-to]
			}
			if slot == nil || *slot != nil {
				continue
			}
			arrivals = append(arrivals, by)
			*slot = &arrivals[len(arrivals)-1]
			if to < 0 {
				continue
			}
			r.order = append(r.order, to)
			for _, e := range s.states[to].edges {
				if e.choice == 0 {
					unanswered = append(unanswered, arrival{to, e})
				}
			}
		}
	}
	for _, root := range s.roots {
		next := len(r.order)
		arrive(arrival{unknown, edge{to: root}})
		for ; next < len(r.order); next++ {
			for _, e := range s.states[r.order[next]].edges {
				if e.choice > 0 {
					arrive(arrival{r.order[next], e})
				}
			}
		}
	}
	return r
}

// endsTalk reports whether an edge finishes, fails, or leads into the next talk.
func (s *search) endsTalk(from int32, e edge) bool {
	return e.to < 0 || s.states[e.to].talk != s.states[from].talk
}

// rerun plays an edge again, the same way through each fork.
func (s *search) rerun(by arrival) error {
	s.forks = s.forks[:0]
	for _, outcome := range s.outcomes[by.edge.outcomes.Start:by.edge.outcomes.End] {
		s.forks = append(s.forks, fork{outcome: outcome})
	}
	return s.run(by.from, by.edge.choice)
}

// retrace plays the path to a fault again, and fills in its choices, outcomes and assumptions.
func (s *search) retrace(fault Fault, last *arrival, r *paths) Fault {
	var path []*arrival
	for by := last; by.from != unknown; by = r.states[by.from] {
		path = append(path, by)
	}
	fault.Talks = 1
	s.assume = func(assumption string) { fault.Assumptions = append(fault.Assumptions, assumption) }
	for _, by := range slices.Backward(path) {
		if s.endsTalk(by.from, by.edge) && by.edge.to >= 0 {
			fault.Talks++
		}
		if by.edge.choice > 0 {
			fault.Choose = append(fault.Choose, int(by.edge.choice))
		}
		for _, outcome := range s.outcomes[by.edge.outcomes.Start:by.edge.outcomes.End] {
			fault.Outcomes = append(fault.Outcomes, int(outcome)+1)
		}
		if failure, ok := errors.AsType[*dialogue.Error](s.rerun(*by)); ok {
			fault.Message = failure.Message // that of this path, which may name other values
		}
	}
	s.assume = nil
	return fault
}

func (s *search) findFaults() (found []Fault) {
	r := s.shortestPaths(func(arrival, *paths) {})
	for i, fault := range s.faults {
		if r.faults[i] != nil {
			found = append(found, s.retrace(fault, r.faults[i], &r))
		}
	}
	for place, doomed := range s.traps(r.order) {
		fault := Fault{Place: place, Code: "never-ends", Message: "play comes back here for ever; give this loop a way out"}
		found = append(found, s.retrace(fault, r.states[doomed], &r))
	}
	return found
}

// traps finds the loops that play cannot leave. For the first line of each, it gives the
// point of no return: the earliest state in order that leads there, and can neither finish nor fail.
func (s *search) traps(order []int32) map[Place]int32 {
	component := graph.Components(len(s.states), s.successors)
	mayEnd, leadsOut := make([]bool, len(s.states)), make([]bool, len(s.states))
	lowestFirst := slices.Clone(order)
	slices.SortFunc(lowestFirst, func(a, b int32) int { return cmp.Compare(component[a], component[b]) })
	for _, at := range lowestFirst {
		own := component[at]
		mayEnd[own] = mayEnd[own] || !s.states[at].whole || s.states[at].guessed
		for _, e := range s.states[at].edges {
			mayEnd[own] = mayEnd[own] || s.endsTalk(at, e) || mayEnd[component[e.to]]
			leadsOut[own] = leadsOut[own] || e.to < 0 || component[e.to] != own
		}
	}
	firstLine := map[int32]Place{}
	for _, at := range order {
		if own := component[at]; !mayEnd[own] && !leadsOut[own] {
			place := s.place(s.states[at].pc)
			if first, known := firstLine[own]; !known || place.compare(first) < 0 {
				firstLine[own] = place
			}
		}
	}
	traps, claim := map[Place]int32{}, mark(make([]bool, len(s.states)))
	for _, doomed := range order {
		if mayEnd[component[doomed]] {
			continue
		}
		spread(doomed, s.successors, func(at int32) bool {
			if place, inLoop := firstLine[component[at]]; inLoop {
				if _, known := traps[place]; !known {
					traps[place] = doomed
				}
			}
			return claim(at)
		})
	}
	return traps
}
