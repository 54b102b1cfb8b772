package drift

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/vm/machine"
	"github.com/ebreplique/replique/internal/vm/resume"
)

// Adjustments returns what a load may have to do to the variables and the onces of
// a save from before. For the onces it loads that of a player who has had them all.
func Adjustments(before, after *program.Program) ([]resume.Adjustment, error) {
	story := resume.Story{Story: machine.NewStory(before, machine.Options{})}
	for cell, stmt := range before.Cells {
		if before.IsOnce(stmt) || before.NodeOf(stmt).Cell == int32(cell) {
			story.Cells[cell] = machine.Spent // or, for a node, visited
		}
	}
	if _, err := story.Reload(after); err != nil {
		return nil, err
	}
	onces := slices.DeleteFunc(story.Adjustments(), func(a resume.Adjustment) bool { return a.Variable != "" })
	return append(variables(before, after), onces...), nil
}

func variables(before, after *program.Program) (list []resume.Adjustment) {
	note := func(kind resume.AdjustmentKind, name string) {
		list = append(list, resume.Adjustment{Kind: kind, Variable: name, Stmt: program.None})
	}
	for _, name := range slices.Sorted(maps.Keys(before.Slots)) {
		if value.IsHidden(name) {
			continue
		}
		latest, _ := resume.LatestName(after, name)
		_, hadBoth := before.Slots[latest]
		slot, stays := after.Slots[latest]
		if !stays || hadBoth && latest != name {
			note(resume.VariableGone, name)
			continue
		}
		was, now := before.Variables[before.Slots[name]-program.Temps], after.Variables[slot-program.Temps]
		if resume.Retypes(was.Default, now.Default) {
			note(resume.VariableRetyped, latest)
		}
		if now.Shared && !was.Shared {
			note(resume.VariableMerged, latest)
		}
	}
	return list
}

// MovedCommands returns, ascending, the commands of the new program that stood in another node.
// A save from between the two may pass over one without knowing whether it has run.
func MovedCommands(before, after *program.Program) (stmts []int32) {
	c := compare(before, after)
	for i := range c.olds {
		departures := c.departuresFrom(i)
		for key := range departures {
			if stmt := c.now.Arrival(departures, key); stmt != align.None && after.Stmts[stmt].Kind == program.StmtCommand {
				stmts = append(stmts, stmt)
			}
		}
	}
	slices.Sort(stmts)
	return slices.Compact(stmts)
}
