package machine

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// Call is a detour, a call of a label, or a pick from a menu, that waits to come back.
type Call struct {
	// Back follows the instruction that made the call.
	Back int32
	// Block is the label or the offer that was entered, or [program.None] for a detour.
	Block int32
	// Locals is how many of [Position.Locals] belong to the caller, and to those before it.
	Locals int32
	// Rest is what a pick leaves of its menu. It is nil for any other call.
	Rest *Menu
}

func (r *Runner) wait(c Call) error {
	if limit := r.Story.options.DepthLimit; len(r.Calls) >= limit || len(r.Locals) > maxLocals {
		return value.Faultf("call-depth-limit", "%d detours or calls wait to come back; where none should, jump instead", len(r.Calls))
	}
	c.Locals = int32(len(r.Locals))
	r.Calls = append(r.Calls, c)
	return nil
}

func (r *Runner) popCall() Call {
	newest := r.Calls[len(r.Calls)-1]
	r.Calls = r.Calls[:len(r.Calls)-1]
	r.Locals = r.Locals[:newest.Locals]
	return newest
}

// waitsIn returns the node that made a call.
func (r *Runner) waitsIn(c Call) *program.Node {
	p := r.Story.Program
	return p.NodeOf(p.StmtAt(c.Back - 1))
}

func (r *Runner) unwind() {
	for len(r.Calls) > 0 && r.Story.Program.Files[r.waitsIn(r.Calls[len(r.Calls)-1]).File].SharesNodes {
		r.popCall()
	}
}

// comeBack resumes after the newest detour or call, or finishes.
func (r *Runner) comeBack() int32 {
	for len(r.Calls) > 0 {
		newest := r.popCall()
		if newest.Block == program.None {
			r.clearChoices() // pending choices end with their script
		}
		if newest.Rest == nil {
			return newest.Back
		}
	}
	r.Empty(Finished)
	return program.None
}

// endBlock goes back to the caller of a label, or to the menu of a picked body,
// which opens again if it has picks left. A block that play only fell into goes on.
func (r *Runner) endBlock(block, next int32) int32 {
	if len(r.Calls) == 0 || r.Calls[len(r.Calls)-1].Block != block {
		return next
	}
	newest := r.popCall()
	if rest := newest.Rest; rest != nil && rest.Picks > 0 && len(rest.Offers) > 0 {
		r.State, r.PC, r.Menu = AtChoices, newest.Back-1, rest
	}
	return newest.Back
}

// goTo calls a label or jumps to it. A jump ends the calls of the blocks that it leaves.
func (r *Runner) goTo(index int32, isCall bool, next int32) (int32, error) {
	p := r.Story.Program
	label := p.Labels[index]
	if isCall {
		return label.Entry, r.wait(Call{Back: next, Block: label.Stmt})
	}
	for len(r.Calls) > 0 {
		block := r.Calls[len(r.Calls)-1].Block
		if block == program.None || block < label.Stmt && p.Stmts[label.Stmt].Start < p.Stmts[block].End {
			break
		}
		r.popCall()
	}
	return label.Entry, nil
}

func (r *Runner) goToNamed(in *program.Instr, next int32) (int32, error) {
	target, err := r.read(in.B)
	if err != nil {
		return next, err
	}
	name, scopes := target.String(), r.Story.Program.Scopes
	for scope := in.C; scope != program.None; scope = scopes[scope].Outer {
		if label, ok := scopes[scope].Labels[name]; ok {
			return r.goTo(label, in.Alt(), next)
		}
	}
	var visible []string
	for scope := in.C; scope != program.None; scope = scopes[scope].Outer {
		for label := range scopes[scope].Labels {
			visible = append(visible, label)
		}
	}
	return next, value.Faultf("jump-unknown-node", "no label `%s` can be seen from here%s", name, diag.DidYouMean(name, visible))
}
