package explore

import "slices"

const (
	// maxLaps bounds how often one dive comes to one spot.
	maxLaps = 4 * novelValues
	// maxTrapProbe bounds the states opened to prove that a loop has no way out.
	maxTrapProbe = 200
)

// guide spends the budget of a story that is too large for breadth first
// search, which would never get past its first scenes.
//
// It sends waves through the story. A wave dives along one path, as a player
// would, preferring what is new; then it backs up, and dives into each side path
// until that meets a spot where the wave has been. So one wave costs about one
// state for each spot, and reaches each spot with variables that it may not have had there.
type guide struct {
	spots       []spot
	spotNumbers map[[2]int32]int32
	wave, dive  int32
}

// spot is a point of the script, whatever the variables: one instruction, reached from one detour.
type spot struct {
	// waiting holds its states that are not yet opened, and some that are, until they are noticed. opened counts all that are.
	waiting []int32
	opened  int
	// dive is the last that came here, and laps how often it did.
	dive, laps int32
	probed     bool
}

func (g *guide) addToSpot(state, pc, caller int32) int32 {
	at, known := g.spotNumbers[[2]int32{pc, caller}]
	if !known {
		at = int32(len(g.spots))
		g.spotNumbers[[2]int32{pc, caller}] = at
		g.spots = append(g.spots, spot{})
	}
	g.spots[at].waiting = append(g.spots[at].waiting, state)
	return at
}

// roam sends waves until every state is opened or the budget is spent: in turn
// from the start, and from the spot that has been tried least.
func (s *search) roam() {
	for fromStart := true; !s.spent(); {
		before, rare := len(s.states), s.rarest()
		if rare == unknown {
			return
		}
		if !fromStart {
			s.sendWave(rare)
			// A wave from the start crosses every spot, which is dear. So the less this one has found, the less likely that is next.
			fromStart = s.random.IntN(len(s.spots)) <= len(s.states)-before
			continue
		}
		s.sendWave(s.roots...)
		fromStart = false
	}
}

// rarest returns an unopened state of the spot that has been tried least, or unknown if all are opened.
func (s *search) rarest() int32 {
	var best *spot
	for i := range s.spots {
		if at := &s.spots[i]; len(at.waiting) > 0 && (best == nil || at.opened < best.opened) {
			at.waiting = dropOpened(at.waiting, s.states)
			if len(at.waiting) > 0 {
				best = at
			}
		}
	}
	s.work += len(s.spots) / 8
	if best == nil {
		return unknown
	}
	last, drawn := len(best.waiting)-1, s.random.IntN(len(best.waiting))
	best.waiting[drawn], best.waiting[last] = best.waiting[last], best.waiting[drawn]
	if s.states[best.waiting[last]].opened {
		best.waiting = dropOpened(best.waiting, s.states)
	}
	return best.waiting[len(best.waiting)-1]
}

// dropOpened removes the opened states from the end of a list.
func dropOpened(list []int32, states []state) []int32 {
	for len(list) > 0 && states[list[len(list)-1]].opened {
		list = list[:len(list)-1]
	}
	return list
}

func (s *search) sendWave(starts ...int32) {
	s.wave++
	firstDive := s.dive + 1
	aside := slices.Clone(starts)
	slices.Reverse(aside) // so that the first start gets the first dive, which goes farthest
	for len(aside) > 0 && !s.spent() {
		at := aside[len(aside)-1]
		aside = aside[:len(aside)-1]
		s.dive++
		for at != unknown && !s.spent() && s.enter(at, firstDive) {
			if !s.states[at].opened {
				s.expand(at, 0)
			}
			at, aside = s.goOn(at, aside)
		}
	}
}

// enter reports whether the dive goes on into a state.
func (s *search) enter(at, firstDive int32) bool {
	s.work += 10
	state := &s.states[at]
	here := &s.spots[state.spot]
	if state.wave == s.wave || here.dive == s.dive && here.laps >= maxLaps {
		return false
	}
	if here.dive != s.dive {
		if here.dive >= firstDive && !state.novel {
			return false
		}
		here.dive, here.laps = s.dive, 0
	}
	state.wave = s.wave
	here.laps++
	return true
}

// goOn picks the state to dive on to, or unknown, and puts the others aside.
func (s *search) goOn(from int32, aside []int32) (int32, []int32) {
	first := len(aside)
	aside = s.successors(from, aside)
	leadsOn := len(aside) > first
	next := slices.DeleteFunc(aside[first:], func(to int32) bool { return s.states[to].wave == s.wave })
	s.work += len(aside) - first
	if len(next) == 0 {
		if leadsOn {
			s.probeForTrap(from)
		}
		return unknown, aside[:first]
	}
	last := len(next) - 1
	s.random.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
	if novel := slices.IndexFunc(next, func(to int32) bool { return s.states[to].novel }); novel >= 0 {
		next[novel], next[last] = next[last], next[novel]
	}
	return next[last], aside[:first+last]
}

// probeForTrap opens all that follows a state from which the wave could only go back.
// That may be a loop with no way out, which is only proved once every state of it is known.
func (s *search) probeForTrap(from int32) {
	here := &s.spots[s.states[from].spot]
	if here.probed {
		return
	}
	here.probed = true
	seen := map[int32]bool{}
	spread(from, s.successors, func(at int32) bool {
		if seen[at] || len(seen) >= maxTrapProbe || s.spent() {
			return false
		}
		seen[at] = true
		if !s.states[at].opened {
			s.expand(at, 0)
		}
		return true
	})
}
