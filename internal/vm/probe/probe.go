// Package probe is how the explorer holds a runner: between any two
// statements, and with chance in its own hands. Games cannot name these types,
// so the functions that take them are no part of their API.
package probe

import (
	"iter"

	"github.com/ebreplique/replique/internal/base/value"
)

// Pass is the argument of a function that only this module may call.
type Pass struct{}

// Driver steers a runner.
type Driver interface {
	// Step sees each instruction before it runs. At the start of a statement it
	// may pause, which leaves the runner Ready.
	Step(pc int32) (pause bool)
	// Draw takes the place of chance, with an outcome from 0 to last.
	Draw(last uint64) uint64
}

// Place stands for where a runner is, what waits to come back and what is on
// offer. Equal places have equal numbers.
type Place int32

// Offer is one choice of a group.
type Offer struct {
	PC                int32
	Available, Hidden bool
}

// Machine is a runner laid open.
type Machine interface {
	// Mark returns the runner's place, and Return puts it back at one. Enter
	// makes it Ready at an instruction, with nothing waiting.
	Mark() Place
	Return(Place)
	// ReturnToPick is Return to a group, but may leave out all choices save one,
	// so that a wide group costs no more. It gives that one's new index, and its instruction.
	ReturnToPick(to Place, index int) (newIndex int, pc int32)
	Enter(pc int32)
	// PC returns the instruction of the stop or the error or, if Ready, the next.
	PC() int32
	// Waiting yields the instructions that returns and piled choices may go on from.
	Waiting() iter.Seq[int32]
	// Offers yields the choices of the stop, with their indexes.
	Offers() iter.Seq2[int, Offer]

	Slot(slot int32) value.Value
	SetSlot(slot int32, v value.Value)
	// Cells returns the story's memory itself.
	Cells() []int64
	// Condense rewrites the cells of the pick that draws at pc, so that histories
	// which it cannot tell apart are equal. It keeps the marks of onces.
	Condense(pc int32, isOnce []bool)
}
