package runner

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// call is a detour, a call of a label, or a pick from a menu, that waits to come back.
type call struct {
	// back follows the instruction that made the call.
	back int32
	// block is the label or the offer that was entered, or [program.None] for a detour.
	block int32
	// rest is what a pick leaves of its menu. It is nil for any other call.
	rest *menu
}

func (r *Runner) wait(c call) error {
	if limit := r.story.options.DepthLimit; len(r.calls) >= limit {
		return value.Faultf("call-depth-limit", "%d detours or calls wait to come back; where none should, jump instead", limit)
	}
	r.calls = append(r.calls, c)
	return nil
}

func (r *Runner) popCall() call {
	newest := r.calls[len(r.calls)-1]
	r.calls = r.calls[:len(r.calls)-1]
	return newest
}

// comeBack resumes after the newest detour or call, or finishes.
func (r *Runner) comeBack() int32 {
	for len(r.calls) > 0 {
		newest := r.popCall()
		if newest.block == program.None {
			r.stage.clear() // piled choices end with their script
		}
		if newest.rest == nil {
			return newest.back
		}
	}
	r.halt(Finished)
	return program.None
}

func (r *Runner) endBlock(block, next int32) int32 {
	if len(r.calls) == 0 || r.calls[len(r.calls)-1].block != block {
		return next
	}
	newest := r.popCall()
	if rest := newest.rest; rest != nil && rest.picks > 0 && len(rest.offers) > 0 {
		r.state, r.pc, r.stage.menu = AtChoices, newest.back-1, rest
	}
	return newest.back
}

func (r *Runner) goTo(index int32, isCall bool, next int32) (int32, error) {
	p := r.story.program
	label := p.Labels[index]
	if isCall {
		return label.Entry, r.wait(call{back: next, block: label.Stmt})
	}
	for len(r.calls) > 0 {
		block := r.calls[len(r.calls)-1].block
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
	name, scopes := target.String(), r.story.program.Scopes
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
