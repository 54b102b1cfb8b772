package explore

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sort"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/tools/world"
)

const pageSize = 16

// novelValues is how many different values of one item make a state novel. With no limit, a counter would hold the search for ever.
const novelValues = 64

// page holds the values of pageSize items, each as its index in [memory.values]. 0 stands for the value that the item began with.
type page [pageSize]uint32

// item is something that a script reads: a variable, or a cell, which is the memory of a once, an option or a node's visits.
type item struct {
	// slot is 0 for a cell.
	slot, cell int32
	readDownTo height
	first      value.Value
	// most bounds a count of visits.
	most   int64
	values int
}

// memory turns a runner's variables and cells into a few bytes, and back. It
// keeps each distinct page once, so a state costs little more than what changed.
type memory struct {
	*code
	probe *probe
	// items is sorted so that what is read latest in the story comes first. Those that still matter are then always a prefix.
	items              []item
	slotPage, cellPage []int32
	// writes marks the instructions that may write a variable or a cell.
	writes []bool

	pages        []page
	pageNumbers  map[page]uint32
	values       []value.Value
	valueNumbers map[itemValue]uint32

	// current gives the pages that the machine now holds. stale lists those that it may have written to since.
	current []uint32
	stale   []int32
	isStale []bool
	// picks lists those whose cells have changed.
	picks []*recall
	// bytes counts the size of the values and the picks that have been read back.
	bytes int
}

type itemValue struct {
	item     int
	spelling string
}

func newMemory(c *code, probe *probe) *memory {
	m := &memory{
		code: c, probe: probe, slotPage: filled(len(c.slotRead), int32(program.None)), cellPage: filled(len(c.cellRead), int32(program.None)),
		pages: []page{{}}, pageNumbers: map[page]uint32{{}: 0}, values: []value.Value{{}}, valueNumbers: map[itemValue]uint32{},
	}
	for slot, at := range c.slotRead {
		if at != neverRead {
			m.items = append(m.items, item{slot: int32(slot), readDownTo: at, first: probe.LookUp(int32(slot))})
		}
	}
	most := slices.Repeat([]int64{math.MaxInt64}, len(c.Cells))
	toldOfAny := c.visitsTold(c.visitsRead[program.None])
	for _, node := range c.Nodes {
		most[node.Cell] = max(toldOfAny, c.visitsTold(c.visitsRead[node.Cell]))
	}
	for cell, at := range c.cellRead {
		if at != neverRead {
			m.items = append(m.items, item{cell: int32(cell), readDownTo: at, first: value.Int(0), most: most[cell]})
		}
	}
	slices.SortStableFunc(m.items, func(a, b item) int { return cmp.Compare(a.readDownTo, b.readDownTo) })
	for i, it := range m.items {
		if it.slot != 0 {
			m.slotPage[it.slot] = int32(i / pageSize)
		} else {
			m.cellPage[it.cell] = int32(i / pageSize)
		}
	}
	m.writes = make([]bool, len(c.Code))
	for pc, in := range c.Code {
		m.writes[pc] = written(in) >= program.Temps || c.cellsUsed(int32(pc)).Len() > 0
	}
	count := (len(m.items) + pageSize - 1) / pageSize
	m.current, m.isStale = make([]uint32, count), make([]bool, count)
	return m
}

// touch notes what an instruction is about to write.
func (m *memory) touch(pc int32) {
	in := m.Code[pc]
	m.markStale(m.slotPage[written(in)])
	cells := m.cellsUsed(pc)
	if (in.Op == program.OpDraw || in.Op == program.OpDrawPool) && cells.Len() > 0 {
		m.picks = append(m.picks, m.recalls[pc])
		m.bytes += cells.Len()
	}
	for _, at := range m.cellPage[cells.Start:cells.End] {
		m.markStale(at)
	}
}

func (m *memory) markStale(at int32) {
	if at != program.None && !m.isStale[at] {
		m.isStale[at] = true
		m.stale = append(m.stale, at)
	}
}

// catchUp reads back what a run has written, and reports whether an item has a value that it never had before.
func (m *memory) catchUp() (novel bool) {
	for _, pick := range slices.Compact(m.picks) {
		pick.condense(m.probe.Story.Cells, m.isOnce)
	}
	for _, at := range m.stale {
		held := m.pages[m.current[at]]
		for i := int(at) * pageSize; i < min(int(at+1)*pageSize, len(m.items)); i++ {
			if v := m.read(&m.items[i]); !v.Equal(m.valueOf(i, held[i%pageSize])) {
				known := len(m.values)
				held[i%pageSize] = m.numberValue(i, v)
				novel = novel || len(m.values) > known && m.items[i].values <= novelValues
			}
		}
		m.current[at], m.isStale[at] = m.numberPage(held), false
	}
	m.picks, m.stale = m.picks[:0], m.stale[:0]
	return novel
}

func (m *memory) read(it *item) value.Value {
	if it.slot != 0 {
		return m.probe.LookUp(it.slot)
	}
	cell := &m.probe.Story.Cells[it.cell]
	*cell = min(*cell, it.most)
	return value.Int(*cell)
}

func (m *memory) valueOf(item int, number uint32) value.Value {
	if number == 0 {
		return m.items[item].first
	}
	return m.values[number]
}

func (m *memory) numberValue(item int, v value.Value) uint32 {
	if v.Equal(m.items[item].first) {
		return 0
	}
	key := itemValue{item, world.Spell(v)}
	number, known := m.valueNumbers[key]
	m.bytes += len(key.spelling)
	if !known {
		number = uint32(len(m.values))
		m.valueNumbers[key] = number
		m.values = append(m.values, v)
		m.items[item].values++
	}
	return number
}

func (m *memory) numberPage(p page) uint32 {
	number, known := m.pageNumbers[p]
	if !known {
		number = uint32(len(m.pages))
		m.pageNumbers[p] = number
		m.pages = append(m.pages, p)
	}
	return number
}

// appendPages appends the items that can still be read from a height.
func (m *memory) appendPages(key []byte, from height) []byte {
	live := sort.Search(len(m.items), func(i int) bool { return m.items[i].readDownTo > from })
	key = appendNumbers(key, m.current[:live/pageSize]...)
	if live%pageSize > 0 {
		last := m.pages[m.current[live/pageSize]]
		clear(last[live%pageSize:])
		key = appendNumbers(key, m.numberPage(last))
	}
	return key
}

// restore gives the machine what appendPages wrote. The other items cannot be read, and stay as they are.
func (m *memory) restore(key []byte) {
	for at := 0; len(key) > 0; at++ {
		m.restorePage(at, takeNumber(&key))
	}
}

func (m *memory) restorePage(at int, number uint32) {
	if number == m.current[at] {
		return
	}
	held := &m.pages[m.current[at]]
	for offset, wanted := range m.pages[number] {
		if i := at*pageSize + offset; wanted != held[offset] {
			m.write(&m.items[i], m.valueOf(i, wanted))
		}
	}
	m.current[at] = number
}

// keepCarried gives each item that does not carry over to the next talk its first value, so that talks that begin alike are one state.
func (m *memory) keepCarried() {
	carried := m.appendPages(nil, alwaysRead)
	for at := range m.current {
		var number uint32
		if len(carried) > 0 {
			number = takeNumber(&carried)
		}
		m.restorePage(at, number)
	}
}

func (m *memory) write(it *item, v value.Value) {
	if it.slot != 0 {
		m.probe.Write(it.slot, v)
	} else {
		m.probe.Story.Cells[it.cell], _ = v.AsInt()
	}
}

func appendNumbers(key []byte, numbers ...uint32) []byte {
	for _, number := range numbers {
		key = binary.AppendUvarint(key, uint64(number))
	}
	return key
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

func takeNumber(key *[]byte) uint32 {
	number, size := binary.Uvarint(*key)
	*key = (*key)[size:]
	return uint32(number)
}
