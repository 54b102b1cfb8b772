package machine

import (
	"math/rand/v2"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
)

// State says where a runner stands. Package runner lists the same states for games, in the same order.
type State uint8

// The states. In those that start with At, a dialogue waits at a stop.
const (
	Idle State = iota
	Finished
	// Stepping is in the middle of a move.
	Stepping
	AtLine
	AtChoices
	AtCommand
	AtPause
	AtClear
	// Ready is between two statements. The next instruction is the one after PC.
	Ready
)

// String returns the state's name, which saves hold too.
func (s State) String() string {
	return [...]string{"idle", "finished", "stepping", "line", "choices", "command", "pause", "clear", "ready"}[s]
}

// Position is all that a runner needs to go on, but for its variables.
type Position struct {
	State State
	// PC is the instruction of the stop or, during a move, the last that could fail or call the game.
	PC int32
	// Stack holds, at a stop, the line's inserts, the command's arguments or the pause's length.
	Stack []value.Value
	Calls []Call
	// Locals holds those of each node that waits, and then those of the node that play is in.
	Locals []value.Value
	// Pending holds the choices that have been evaluated and not yet picked from.
	Pending []Offer
	// Draws holds what the choices of a group drew, for when they are evaluated again.
	Draws []Drawn
	// DrawsUnknown says that the group comes from an old save, which lacks them.
	DrawsUnknown bool
	// Menu is set at the stop of a menu.
	Menu *Menu
	// Stage holds the lines that play has left and that are still on screen, the oldest first.
	Stage []Line
	// Passes holds the passed statements of the nodes that play is in, the outermost first.
	Passes []Pass
	// Ran lists, ascending, the passed statements of nodes that play has yet
	// to enter. The list is replaced, never changed.
	Ran []int32
	// Aside lists likewise what may have run, and lies out of play's way. Only a later patch reads it.
	Aside  []int32
	Random rand.PCG

	// values is memory for the inserts of Pending.
	values []value.Value
}

// Line is a line on the stage, with its inserts.
type Line struct {
	PC     int32
	Values []value.Value
}

// Running reports whether a dialogue has started and not ended.
func (p *Position) Running() bool { return p.State >= Stepping }

// CopyOf makes p a copy of another position, less the lines that are no longer on the
// stage. It reuses p's memory, so that keeping each stop for a rewind makes no garbage.
func (p *Position) CopyOf(from *Position, code *program.Program) {
	p.State, p.PC, p.Random = from.State, from.PC, from.Random
	p.DrawsUnknown, p.Menu, p.Ran, p.Aside = from.DrawsUnknown, from.Menu, from.Ran, from.Aside
	refill(&p.Stack, from.Stack)
	refill(&p.Calls, from.Calls)
	refill(&p.Locals, from.Locals)
	refill(&p.Passes, from.Passes)
	refill(&p.Draws, from.Draws)
	refill(&p.Pending, from.Pending)
	refill(&p.Stage, from.OnStage(code))
	p.values = p.values[:0]
	keep := func(values []value.Value) []value.Value {
		p.values = append(p.values, values...)
		return p.values[len(p.values)-len(values):]
	}
	for i := range p.Pending {
		p.Pending[i].Values = keep(p.Pending[i].Values)
	}
	for i := range p.Stage {
		p.Stage[i].Values = keep(p.Stage[i].Values)
	}
}

// refill makes a list a copy of another. Most of a position's are empty, and then cost no call.
func refill[T any](list *[]T, from []T) {
	*list = (*list)[:0]
	if len(from) > 0 {
		*list = append(*list, from...)
	}
}

// OnStage returns the earlier lines, unless the stop is a line that replaces them.
func (p *Position) OnStage(code *program.Program) []Line {
	if p.State == AtLine && !appends(code, p.PC) {
		return nil
	}
	return p.Stage
}

func appends(p *program.Program, pc int32) bool {
	in := &p.Code[pc]
	return in.Op == program.OpText && p.Templates[in.B].Extra.Append
}

// maxStagedSize bounds the values that the lines on the stage have inserted.
const maxStagedSize = 1 << 16

// LinesKept returns how many lines stay on the stage when the line of the stop
// joins them: all if it appends, unless the stage is full, and otherwise none.
// Even a full stage keeps the line that gives it its speaker.
func (r *Runner) LinesKept() int {
	stage, size := r.OnStage(r.Story.Program), 0
	for _, line := range stage {
		size += value.Size(line.Values)
	}
	switch {
	case len(stage) < save.MaxStaged && size <= maxStagedSize:
		return len(stage)
	case r.Story.Program.TemplateAt(r.PC).Extra.Continues:
		return 1
	}
	return 0
}

// Speaker returns who says a text that comes after some lines on the stage.
func (s *Story) Speaker(template *program.Template, values []value.Value, stage []Line) string {
	for template.Extra.Continues && len(stage) > 0 {
		last := stage[len(stage)-1]
		template, values, stage = new(s.Program.TemplateAt(last.PC)), last.Values, stage[:len(stage)-1]
	}
	return s.Printer.Speaker(s.Program, template, values)
}

// KeepLine moves the line of the stop, and its inserts, to the stage.
func (r *Runner) KeepLine() {
	if len(r.Stage) == 1 && r.Story.Program.Code[r.PC].Op == program.OpLine { // as for most lines
		r.Stage[0].PC, r.Stage[0].Values = r.PC, r.Stage[0].Values[:0]
		return
	}
	kept := 0
	if appends(r.Story.Program, r.PC) {
		kept = r.LinesKept()
	}
	if kept == cap(r.Stage) {
		r.Stage = append(r.Stage, Line{})
	}
	r.Stage = r.Stage[:kept+1]
	line := &r.Stage[kept]
	line.PC = r.PC
	line.Values = line.Values[:0]
	if len(r.Stack) > 0 {
		line.Values, r.Stack = r.Stack, line.Values // the stack takes the memory of the line that is replaced
	}
}
