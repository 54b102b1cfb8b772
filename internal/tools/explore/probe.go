package explore

import (
	"encoding/binary"
	"iter"
	"slices"
	"strconv"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/runner"
)

// newProbe hands a runner to a driver for good.
func newProbe(c *code, r *runner.Runner, driver machine.Driver) *probe {
	m := &probe{
		Runner: machine.Of(r), code: c,
		marks: map[position]bookmark{}, links: map[link]*link{}, menus: map[string]*machine.Menu{}, frames: map[string]*frame{},
	}
	m.Driver = driver
	return m
}

// probe marks where a runner stands, and puts it back there. It keeps one copy
// of each position, and of each part of one, so that positions compare as pointers.
type probe struct {
	*machine.Runner
	code *code

	positions []position
	marks     map[position]bookmark
	links     map[link]*link
	menus     map[string]*machine.Menu
	frames    map[string]*frame
	// bytes counts the size of the values that have been told apart.
	bytes int
	// chain holds the links of the calls last marked or returned to.
	chain []*link
	key   []byte
}

// bookmark stands for a position. Equal positions have equal bookmarks.
type bookmark int32

// position is what of a [machine.Position] can make a difference to later play.
type position struct {
	state  machine.State
	pc     int32
	calls  *link
	locals *frame
	// pending uses only the offers of its menu.
	pending, menu *machine.Menu
}

// link is a call, on top of those that were waiting already.
type link struct {
	machine.Call
	// locals are those of the caller.
	locals *frame
	below  *link
	depth  int
}

func (m *probe) mark() bookmark {
	m.dropDeadLocals()
	now := position{state: m.State, pc: m.PC, calls: m.markCalls(), locals: m.markFrame(len(m.Calls)), menu: m.markMenu(m.Menu, true)}
	if len(m.Pending) > 0 {
		// Only a menu can hand a choice's text back to the script.
		now.pending = m.markMenu(&machine.Menu{Offers: m.Pending}, m.State != machine.AtChoices || m.Menu != nil)
	}
	number, known := m.marks[now]
	if !known {
		number = bookmark(len(m.positions))
		m.marks[now] = number
		m.positions = append(m.positions, now)
	}
	return number
}

// markCalls returns the one link that stands for the calls. Those that it shares with the last chain cost no lookup.
func (m *probe) markCalls() (top *link) {
	shared := 0
	for ; shared < min(len(m.chain), len(m.Calls)) && m.chain[shared].Call == m.Calls[shared] && m.chain[shared].locals.equals(m.LocalsAt(shared)); shared++ {
		top = m.chain[shared]
	}
	m.chain = m.chain[:shared]
	for _, c := range m.Calls[shared:] {
		c.Rest = m.markMenu(c.Rest, true)
		next := link{c, m.markFrame(len(m.chain)), top, len(m.chain)}
		top = m.links[next]
		if top == nil {
			top = new(next)
			m.links[next] = top
		}
		m.chain = append(m.chain, top)
	}
	return top
}

func (m *probe) markMenu(offered *machine.Menu, withText bool) *machine.Menu {
	if offered == nil {
		return nil
	}
	key := strconv.AppendBool(binary.AppendUvarint(m.key[:0], uint64(offered.Picks)), withText)
	for _, o := range offered.Offers {
		key = strconv.AppendBool(strconv.AppendBool(binary.AppendUvarint(key, uint64(o.PC)), o.Available), o.Hidden)
		if o.With.IsSet() {
			key = append(append(key, world.Spell(o.With)...), 0)
		}
		for i := 0; withText && i < len(o.Values); i++ {
			key = append(value.Append(key, o.Values[i]), 0)
		}
	}
	m.key = key
	m.bytes += len(key)
	kept := m.menus[string(key)]
	if kept == nil {
		kept = &machine.Menu{Offers: slices.Clone(offered.Offers), Picks: offered.Picks}
		for i := range kept.Offers {
			kept.Offers[i].Values = slices.Clone(kept.Offers[i].Values)
		}
		m.menus[string(key)] = kept
	}
	return kept
}

func (m *probe) restore(number bookmark) { m.moveTo(m.positions[number]) }

// restoreToPick is restore for a group, but may leave out all choices save one, so
// that a wide group costs no more. It gives that one's new index, and its instruction.
func (m *probe) restoreToPick(number bookmark, index int) (newIndex int, pc int32) {
	to := m.positions[number]
	if to.menu == nil {
		to.pending = &machine.Menu{Offers: to.pending.Offers[index : index+1]}
		index = 0
	}
	m.moveTo(to)
	return index, m.Offers()[index].PC
}

func (m *probe) moveTo(to position) {
	m.Empty(to.state)
	m.PC, m.Menu = to.pc, to.menu
	if to.pending != nil {
		m.Pending = append(m.Pending, to.pending.Offers...)
	}
	if to.calls != nil {
		m.restoreCalls(to.calls)
	}
	m.Locals = to.locals.appendTo(m.Locals)
}

func (m *probe) restoreCalls(top *link) {
	known, depth := len(m.chain), top.depth+1
	m.chain = slices.Grow(m.chain, max(depth-known, 0))[:depth]
	for l := top; l != nil && (l.depth >= known || m.chain[l.depth] != l); l = l.below {
		m.chain[l.depth] = l
	}
	for _, l := range m.chain {
		m.Calls = append(m.Calls, l.Call)
		m.Locals = l.locals.appendTo(m.Locals)
	}
}

// enter makes the runner Ready at an instruction, with nothing waiting.
func (m *probe) enter(pc int32, args []value.Value) {
	m.Empty(machine.Ready)
	m.Locals = append(m.Locals, args...)
	m.PC = pc - 1
}

// here returns the instruction of the stop or the error or, if the runner is Ready, the next.
func (m *probe) here() int32 {
	if m.State == machine.Ready {
		return m.PC + 1
	}
	return m.PC
}

// waiting yields the instructions that calls and pending choices may go on from.
func (m *probe) waiting() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		bodies := func(offered *machine.Menu) bool {
			return offered == nil || !slices.ContainsFunc(offered.Offers, func(o machine.Offer) bool { return !yield(o.PC) })
		}
		for _, c := range m.Calls {
			from := c.Back
			if c.Rest != nil {
				from-- // the menu may open again
			}
			if !yield(from) || !bodies(c.Rest) {
				return
			}
		}
		_ = bodies(m.Menu) && bodies(&machine.Menu{Offers: m.Pending})
	}
}
