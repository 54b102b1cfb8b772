package resume

import (
	"errors"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// assignNew runs the assignments that a patch has written above a frame, if their
// variables have no value. Otherwise the first read would end the dialogue:
//
//	A: Hi.   (saved)      [let $price = 5]
//	A: It costs 5.        A: Hi.
//	                      A: It costs [$price].
//
// A variable that one of them has given a value takes the later ones too, as in unbroken play.
func (r *Runner) assignNew(way *route, f *frame) error {
	p, report := way.program, way.report
	defer func(pc int32) { r.PC = pc }(r.PC)
	for _, index := range f.newAssignments {
		stmt := &p.Stmts[index]
		if stmt.Assigns < program.Temps {
			continue
		}
		name := p.Variables[stmt.Assigns-program.Temps].Name
		isAssigned := slices.Contains(report.Assigned, name)
		if !isAssigned && r.hasValue(int32(stmt.Assigns), f.newAssignments) {
			continue
		}
		err := r.Replay(stmt.Start, stmt.End)
		if errors.Is(err, machine.ErrInterrupted) {
			return err
		}
		r.State, r.Stack = machine.Ready, r.Stack[:0]
		if err != nil { // play may never read the variable, so it goes on
			r.Story.Logger().Warn("an assignment that is new above a saved stop has failed", "variable", name, "error", err)
		} else if !isAssigned {
			report.Assigned = append(report.Assigned, name)
		}
	}
	return nil
}

// hasValue does not count an inferred default, where only new assignments could have changed it.
func (r *Runner) hasValue(slot int32, newAssignments []int32) bool {
	p, held := r.Story.Program, r.LookUp(slot)
	if variable := &p.Variables[slot-program.Temps]; !variable.Inferred || !held.Equal(variable.Default) {
		return held.IsSet()
	}
	for i := range p.Stmts {
		if int32(p.Stmts[i].Assigns) == slot && !slices.Contains(newAssignments, int32(i)) {
			return true
		}
	}
	return false
}
