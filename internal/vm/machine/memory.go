package machine

import "github.com/ebreplique/replique/internal/code/program"

// A cell has a content for the story, and one for each runner, which `per runner`
// asks for. Cell, Remember and a [Journal] name the runner's own by ^cell.

// Cell returns what a cell of the story's, or of the runner's own, holds.
func (r *Runner) Cell(cell int32) int64 {
	if cell < 0 {
		return r.OwnCells[^cell]
	}
	return r.Story.Cells[cell]
}

// Remember is the one place where play writes a cell.
func (r *Runner) Remember(cell int32, content int64) {
	if journal := r.Story.journal; journal != nil {
		journal.WritingCell(cell)
	}
	switch {
	case cell >= 0:
		r.Story.Cells[cell] = content
	case r.OwnCells == nil:
		r.OwnCells = map[int32]int64{^cell: content}
	default:
		r.OwnCells[^cell] = content
	}
}

// whose returns the name of the story's cell, or of the runner's own. The
// explorer has one runner, so for it the story's serve for both.
func (r *Runner) whose(cell int32, own bool) int32 {
	if own && r.Driver == nil {
		return ^cell
	}
	return cell
}

// spend marks a once, unless its cell already tells that it has played.
func (r *Runner) spend(cell int32, own bool) {
	if cell := r.whose(cell, own); r.Cell(cell) == 0 {
		r.Remember(cell, Spent)
	}
}

func (r *Runner) isSpent(cell int32, own bool) bool {
	// Only a save from before a patch added `per runner` marks the story's cell of
	// such a branch or choice. It does not tell who played it, so nobody does again.
	if p := r.Story.Program; own && p.OncePerRunner(p.Cells[cell]) && r.Story.Cells[cell] != 0 {
		return true
	}
	return r.Cell(r.whose(cell, own)) != 0
}

// Hides reports whether an unavailable choice is hidden too.
func (r *Runner) Hides(extra *program.Extra, blank bool) bool {
	return blank || extra.Hide || extra.Once != program.None && r.isSpent(extra.Once, extra.PerRunner)
}
