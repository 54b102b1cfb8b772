package machine

import (
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// maxPrinted bounds the values that one stop inserts, as a number of the largest values.
const maxPrinted = 4

// CheckPrinted refuses inserts of this size in all, if one stop may not show so much.
func CheckPrinted(size int) error {
	if size > maxPrinted*value.MaxSize {
		return value.Faultf("value-too-large", "the values inserted here are over the limit of %d bytes together; insert less", maxPrinted*value.MaxSize)
	}
	return nil
}

// PlainLineAt returns the line at pc if it is only a speaker and words, as most are.
// Printing those as templates costs the benchmark's story 11% more instructions.
func PlainLineAt(p *program.Program, pc int32) (speaker, text string, ok bool) {
	if in := &p.Code[pc]; in.Op == program.OpLine {
		return p.Speakers[in.A], p.Text[in.B : in.B+in.C], true
	}
	return "", "", false
}

// CommandAt returns the command that stops at pc, and whether the script awaits it.
func CommandAt(p *program.Program, pc int32) (name string, await bool) {
	in := &p.Code[pc]
	return p.Callees[in.C].Name, in.Alt()
}

// Shuffles reports, at choices, whether the game may reorder them.
func (r *Runner) Shuffles() bool { return r.Story.Program.Code[r.PC].Alt() }

// Pause returns, at a pause, its length, and whether the player may not cut it short.
func (r *Runner) Pause() (seconds float64, unskippable bool) {
	seconds, _ = r.Stack[0].AsNumber()
	return max(seconds, 0), seconds > 0 && r.Story.Program.Code[r.PC].Alt()
}

// Cleared returns, at a clear, what it empties.
func (r *Runner) Cleared() value.Stage { return value.Stage(r.Story.Program.Code[r.PC].A) }
