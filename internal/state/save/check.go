package save

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
)

const (
	// randomSize is the number of bytes in a generator's state.
	randomSize = 16
	// MaxStaged bounds [Runner.Stage].
	MaxStaged = 64
	// maxCount keeps visits and plays far from overflowing.
	maxCount = 1 << 53
)

// check refuses what no story could have saved, so that loading can trust every index. It also gives each [Ref] its outline.
func (f *file) check() error {
	for _, node := range f.Nodes {
		if !node.Sketch.is(program.StmtNode) || !validCounts(node.Visits, node.Recency.Played, node.Plays.Played) || !validBlocks(node.Blocks, false) {
			return fmt.Errorf("the memory of the node %.80q makes no sense", node.Name)
		}
	}
	if !validBlocks(f.Unplaced, false) {
		return errors.New("the unplaced memory makes no sense")
	}
	if slices.ContainsFunc(f.Outlines, func(o *Outline) bool { return o == nil || len(o.Statements) == 0 }) {
		return errors.New("an outline is empty")
	}
	keys := make(map[Text]bool, len(f.Runners))
	for _, runner := range f.Runners {
		if runner == nil || keys[runner.Key] {
			return errors.New("a runner is empty, or has another's key")
		}
		keys[runner.Key] = true
		if err := runner.check(f.Outlines); err != nil {
			return fmt.Errorf("the runner %.80q %w", runner.Key, err)
		}
	}
	return nil
}

func (s Sketch) is(kinds ...program.StmtKind) bool {
	return s.Sketch != nil && slices.Contains(kinds, s.Kind)
}

func validCounts(counts ...int64) bool {
	return !slices.ContainsFunc(counts, func(count int64) bool { return count < 0 || count > maxCount })
}

// validBlocks reports whether each block is a once or a pick, or with areOptions an option of a pick.
func validBlocks(blocks []Block, areOptions bool) bool {
	for _, b := range blocks {
		var valid bool
		switch {
		case !validCounts(b.Played):
		case !areOptions && b.Sketch.is(program.StmtPick):
			valid = b.IsBlank() && validBlocks(b.Options, true)
		case !areOptions && b.Sketch.is(program.StmtBranch, program.StmtChoice), b.Sketch.is(program.StmtOption):
			valid = len(b.Options) == 0
		}
		if !valid {
			return false
		}
	}
	return true
}

// stops gives the kinds of statement at which a runner can be in each state of a stop.
var stops = map[State][]program.StmtKind{
	AtLine: {program.StmtLine}, AtChoices: {program.StmtGroup, program.StmtMenu}, AtCommand: {program.StmtCommand},
	AtPause: {program.StmtPause}, AtClear: {program.StmtClear},
}

func (r *Runner) check(outlines []*Outline) error {
	for _, ref := range r.Refs() {
		if ref.Index < 0 || ref.Index >= len(outlines) || ref.Statement < 1 || int(ref.Statement) >= len(outlines[ref.Index].Statements) {
			return errors.New("names a statement that the save lacks")
		}
		ref.Outline = outlines[ref.Index]
	}
	ended := r.State == Idle || r.State == Finished
	switch {
	case slices.ContainsFunc(r.places(), func(place *Place) bool { return !place.valid() }):
		return errors.New("stands where none can")
	case slices.ContainsFunc(r.choices(), func(ref *Ref) bool { return ref.Kind() != program.StmtChoice && ref.Kind() != program.StmtOffer }):
		return errors.New("offers what is no choice")
	case len(r.Random) != randomSize, r.Menu != nil && slices.ContainsFunc(r.Menu.Choices, Choice.lacksRandom):
		return errors.New("has no random state")
	case r.Start != nil && r.Start.Sketch.Sketch != nil && !r.Start.Sketch.is(program.StmtNode):
		return errors.New("starts at what is no node")
	case !validCounts(slices.Collect(maps.Values(r.Memory))...):
		return errors.New("has a memory that makes no sense")
	case len(r.Stage) > MaxStaged, slices.ContainsFunc(r.Stage, func(line Line) bool { return line.Kind() != program.StmtLine }):
		return errors.New("has a stage that none can have")
	case slices.ContainsFunc(slices.Concat(r.Ran, r.Aside), func(ref Ref) bool { return ref.Kind() != program.StmtCommand && ref.Kind() != program.StmtLet }):
		return errors.New("has run what is no command and no assignment")
	case slices.ContainsFunc(r.menus(), func(m *Menu) bool { return m.Picks < 0 || m.Seconds < 0 || m.Default < 0 }):
		return errors.New("has a menu with a negative setting")
	case slices.ContainsFunc(r.Calls, func(c Call) bool { return c.Rest != nil && c.Rest.Picks > 0 && !c.Over }),
		ended != (r.At == nil), ended && len(r.Calls)+len(r.Pile)+len(r.Stage)+len(r.Ran)+len(r.Aside) > 0,
		!ended && r.State != Ready && !slices.Contains(stops[r.State], r.At.Kind()),
		!ended && r.State != Ready && r.State != AtCommand && r.At.Over,
		(r.State == AtChoices) != (r.Menu != nil), (r.State == AtCommand) != (r.Command != nil):
		return errors.New("has a state that does not fit its place")
	}
	return nil
}

func (c Choice) lacksRandom() bool {
	return slices.ContainsFunc(c.Draws, func(d Draw) bool { return len(d.Random) != randomSize })
}

// Kind returns the kind of the statement.
func (r *Ref) Kind() program.StmtKind { return r.Outline.Statements[r.Statement].Kind }

// valid reports whether play can stand at the statement, inside the label or the offer that the place names.
func (p *Place) valid() bool {
	stmts := p.Outline.Statements
	isStep := func(i int32) bool { return i > 0 && int(i) < len(stmts) && !align.IsArm(stmts[i].Kind) }
	if !isStep(p.Statement) || p.Within < 0 || p.Within >= p.Statement || !slices.IsSorted(p.Passed) ||
		slices.ContainsFunc(p.Passed, func(i int32) bool { return !isStep(i) || stmts[i].Kind == program.StmtEmpty }) {
		return false
	}
	block := stmts[p.Within]
	return p.Within == 0 || (block.Kind == program.StmtLabel || block.Kind == program.StmtOffer) &&
		!slices.ContainsFunc(stmts[p.Within+1:p.Statement+1], func(s align.Stmt) bool { return s.Depth <= block.Depth })
}
