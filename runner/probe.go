package runner

import (
	"encoding/binary"
	"iter"
	"slices"
	"strconv"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/probe"
)

// Probe hands a runner to this module's explorer for good. Games use package storytest.
func Probe(r *Runner, driver probe.Driver) probe.Machine {
	m := &machine{
		Runner: r, numbers: map[place]probe.Place{},
		links: map[link]*link{}, menus: map[string]*menu{},
	}
	r.record().driver, r.records.steer = driver, m.step
	return m
}

// machine keeps one copy of each place, and of each part of one, so that places compare as pointers.
type machine struct {
	*Runner

	places  []place
	numbers map[place]probe.Place
	links   map[link]*link
	menus   map[string]*menu
	// chain holds the links of the calls last marked or returned to.
	chain []*link
	key   []byte
}

type place struct {
	state State
	pc    int32
	calls *link
	// pile uses only the offers of its menu.
	pile, menu *menu
}

// link is a call, on top of those that were waiting already.
type link struct {
	call
	below *link
	depth int
}

func (m *machine) step(pc int32) int32 {
	if !m.records.driver.Step(pc) {
		return pc
	}
	m.state, m.pc = Ready, pc-1
	return program.None
}

func (m *machine) Mark() probe.Place {
	here := place{state: m.state, pc: m.pc, calls: m.markCalls(), menu: m.markMenu(m.stage.menu, true)}
	if len(m.stage.pile) > 0 {
		// Only a menu can hand a choice's text back to the script.
		here.pile = m.markMenu(&menu{offers: m.stage.pile}, m.state != AtChoices || m.stage.menu != nil)
	}
	number, known := m.numbers[here]
	if !known {
		number = probe.Place(len(m.places))
		m.numbers[here], m.places = number, append(m.places, here)
	}
	return number
}

func (m *machine) markCalls() (top *link) {
	shared := 0
	for ; shared < min(len(m.chain), len(m.calls)) && m.chain[shared].call == m.calls[shared]; shared++ {
		top = m.chain[shared]
	}
	m.chain = m.chain[:shared]
	for _, c := range m.calls[shared:] {
		c.rest = m.markMenu(c.rest, true)
		next := link{c, top, len(m.chain)}
		if top = m.links[next]; top == nil {
			top = new(next)
			m.links[next] = top
		}
		m.chain = append(m.chain, top)
	}
	return top
}

func (m *machine) markMenu(offered *menu, withText bool) *menu {
	if offered == nil {
		return nil
	}
	key := strconv.AppendBool(binary.AppendUvarint(m.key[:0], uint64(offered.picks)), withText)
	for _, o := range offered.offers {
		key = strconv.AppendBool(strconv.AppendBool(binary.AppendUvarint(key, uint64(o.pc)), o.available), o.hidden)
		for i := 0; withText && i < len(o.values); i++ {
			key = append(value.Append(key, o.values[i]), 0)
		}
	}
	m.key = key
	kept := m.menus[string(key)]
	if kept == nil {
		kept = &menu{offers: slices.Clone(offered.offers), picks: offered.picks}
		for i := range kept.offers {
			kept.offers[i].values = slices.Clone(kept.offers[i].values)
		}
		m.menus[string(key)] = kept
	}
	return kept
}

func (m *machine) Return(number probe.Place) { m.returnTo(m.places[number]) }

func (m *machine) ReturnToPick(number probe.Place, index int) (newIndex int, pc int32) {
	to := m.places[number]
	if to.menu == nil {
		to.pile, index = &menu{offers: to.pile.offers[index : index+1]}, 0
	}
	m.returnTo(to)
	return index, m.stage.offered()[index].pc
}

func (m *machine) returnTo(to place) {
	m.empty(to.state)
	m.pc, m.stage.menu = to.pc, to.menu
	if to.pile != nil {
		m.stage.pile = append(m.stage.pile, to.pile.offers...)
	}
	if to.calls == nil {
		return
	}
	known, depth := len(m.chain), to.calls.depth+1
	m.chain = slices.Grow(m.chain, max(depth-known, 0))[:depth]
	for l := to.calls; l != nil && (l.depth >= known || m.chain[l.depth] != l); l = l.below {
		m.chain[l.depth] = l
	}
	for _, l := range m.chain {
		m.calls = append(m.calls, l.call)
	}
}

func (m *machine) Enter(pc int32) {
	m.empty(Ready)
	m.pc = pc - 1
}

func (m *machine) PC() int32 {
	if m.state == Ready {
		return m.pc + 1
	}
	return m.pc
}

func (m *machine) Waiting() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		bodies := func(offered *menu) bool {
			return offered == nil || !slices.ContainsFunc(offered.offers, func(o offer) bool { return !yield(o.pc) })
		}
		for _, c := range m.calls {
			from := c.back
			if c.rest != nil {
				from-- // the menu may open again
			}
			if !yield(from) || !bodies(c.rest) {
				return
			}
		}
		_ = bodies(m.stage.menu) && bodies(&menu{offers: m.stage.pile})
	}
}

func (m *machine) Offers() iter.Seq2[int, probe.Offer] {
	return func(yield func(int, probe.Offer) bool) {
		for i, o := range m.stage.offered() {
			if !yield(i, probe.Offer{PC: o.pc, Available: o.available, Hidden: o.hidden}) {
				return
			}
		}
	}
}

func (m *machine) Slot(slot int32) value.Value       { return m.lookUp(slot) }
func (m *machine) SetSlot(slot int32, v value.Value) { m.write(slot, v) }
func (m *machine) Cells() []int64                    { return m.story.cells }

func (m *machine) Condense(pc int32, isOnce []bool) {
	in := m.story.program.Code[pc]
	cells := m.story.cells[in.B : in.B+in.C]
	if value.PickMode(in.A) == value.PickBest {
		order := slices.Compact(slices.Sorted(slices.Values(append([]int64{0}, cells...))))
		for i, content := range cells {
			rank, _ := slices.BinarySearch(order, content)
			cells[i] = int64(rank) << turnShift
		}
		return
	}
	last, _ := m.story.lastPlayed(program.Range{Start: in.B, End: in.B + in.C})
	for i, content := range cells {
		switch cell := in.B + int32(i); {
		case cell == last:
			cells[i] = 2*spent | content&hadTurn
		case content != 0 && isOnce[cell]:
			cells[i] = spent | content&hadTurn
		default:
			cells[i] = content & hadTurn
		}
	}
}
