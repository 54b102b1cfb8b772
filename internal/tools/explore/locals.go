package explore

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/tools/world"
)

// frame holds the locals of one entry into a node. A nil frame has none.
type frame struct{ locals []value.Value }

func (f *frame) equals(locals []value.Value) bool {
	if f == nil {
		return len(locals) == 0
	}
	return slices.EqualFunc(f.locals, locals, value.Value.Equal)
}

func (f *frame) appendTo(locals []value.Value) []value.Value {
	if f == nil {
		return locals
	}
	return append(locals, f.locals...)
}

// markFrame returns the one frame that stands for the locals of the node above this many calls.
func (m *probe) markFrame(depth int) *frame {
	locals := m.LocalsAt(depth)
	if len(locals) == 0 {
		return nil
	}
	key := world.SpellCall("", locals)
	m.bytes += len(key)
	if m.frames[key] == nil {
		m.frames[key] = &frame{slices.Clone(locals)}
	}
	return m.frames[key]
}

// dropDeadLocals unsets each that no script can read any more, and ends each frame at the last that is left.
func (m *probe) dropDeadLocals() {
	if len(m.Locals) == 0 {
		return
	}
	kept, start := m.Locals[:0], int32(0)
	for i := range m.Calls {
		call := &m.Calls[i]
		kept = m.code.appendLive(kept, m.Locals[start:call.Locals], call.Back-1, call.Back)
		start, call.Locals = call.Locals, int32(len(kept))
	}
	m.Locals = m.code.appendLive(kept, m.Locals[start:], m.here(), m.here())
}

// appendLive appends the locals of the node that holds inNode, for play that goes on from pc.
func (c *code) appendLive(kept, locals []value.Value, inNode, pc int32) []value.Value {
	declared, end := c.Nodes[c.nodeAt[inNode]].Locals, len(kept)
	for i, v := range locals[:min(len(locals), declared.Len())] {
		local := int(declared.Start) + i
		if !c.Locals[local].Scope.Holds(pc) || c.localRead[local] > c.heights[pc] {
			v = value.Value{}
		}
		kept = append(kept, v)
		if v.IsSet() {
			end = len(kept)
		}
	}
	return kept[:end]
}
