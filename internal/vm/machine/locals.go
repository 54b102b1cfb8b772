package machine

import (
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// maxLocals bounds the parameters and locals of all the nodes that wait.
const maxLocals = 1 << 20

// LocalsAt returns the locals of the node that play is in while this many calls
// wait. The list ends at the last that has been written. One that is out of its
// scope may hold what an earlier node or block left there.
func (p *Position) LocalsAt(depth int) []value.Value {
	locals := p.Locals
	if depth < len(p.Calls) {
		locals = locals[:p.Calls[depth].Locals]
	}
	if depth > 0 {
		locals = locals[p.Calls[depth-1].Locals:]
	}
	return locals
}

// Local returns a local of the node that play is in. It may be unset.
func (p *Position) Local(index int32) value.Value {
	if locals := p.LocalsAt(len(p.Calls)); int(index) < len(locals) {
		return locals[index]
	}
	return value.Value{}
}

// SetLocal writes a local of the node that play is in.
func (p *Position) SetLocal(index int32, v value.Value) {
	for len(p.LocalsAt(len(p.Calls))) <= int(index) {
		p.Locals = append(p.Locals, value.Value{})
	}
	p.LocalsAt(len(p.Calls))[index] = v
}

func (r *Runner) readLocal(in *program.Instr) (value.Value, error) {
	v := r.Local(in.B)
	if !v.IsSet() {
		return v, value.Faultf("unknown-variable", "the local `$%s` has no value; if it is a parameter that a patch has added, give it a default", r.peek(in.C))
	}
	return v, nil
}

func (r *Runner) writeLocal(in *program.Instr) error {
	v, err := r.read(in.B)
	switch {
	case err != nil:
		return err
	case in.Alt() && v.Kind() != value.KindList:
		return value.Faultf("type-mismatch", "`for` needs a list, got %s; `keys(…)` makes one of a dict", v.Kind())
	}
	r.SetLocal(in.C, v)
	return nil
}

// nextItem starts a turn of a loop, and reports whether there was an item left for it.
func (r *Runner) nextItem(list int32) bool {
	item, rest, ok := value.Shift(r.Local(list))
	if ok {
		r.SetLocal(list, rest)
		r.SetLocal(list+1, item)
	}
	return ok
}

// pass makes the values on the stack the only locals of a node that is about
// to be entered. With a place to come back to, it first makes the call.
func (r *Runner) pass(back int32) error {
	if back != program.None {
		if err := r.wait(Call{Back: back, Block: program.None}); err != nil {
			return err
		}
	}
	outer := len(r.Locals) - len(r.LocalsAt(len(r.Calls)))
	r.Locals = append(r.Locals[:outer], r.Stack...)
	r.Stack = r.Stack[:0]
	return nil
}

// enter is pass for a node that only play could tell. It returns where the node starts.
func (r *Runner) enter(node *program.Node, back int32) (int32, error) {
	if err := node.CheckArguments(len(r.Stack)); err != nil {
		return program.None, value.Faultf("wrong-node-arity", "%v", err)
	}
	return r.Story.Program.Stmts[node.Stmt].Start, r.pass(back)
}

func (r *Runner) jumpNamed(in *program.Instr, next int32) (int32, error) {
	target, err := r.read(in.B)
	name, isName := target.AsString()
	switch {
	case err != nil:
		return next, err
	case !isName:
		return next, value.Faultf("type-mismatch", "a jump needs the name of a node, got %s", target.Kind())
	case name == "":
		return next, value.Faultf("unknown-node", "the name of the node to jump to is empty")
	}
	p := r.Story.Program
	node, err := p.NodeNamed(p.NodeOf(p.StmtAt(r.PC)), norm.NFC.String(name))
	if err != nil {
		return next, value.Faultf("unknown-node", "%v", err)
	}
	return r.enter(node, backIf(in, next))
}

// backIf returns where a detour comes back to, and [program.None] for a jump.
func backIf(in *program.Instr, next int32) int32 {
	if in.Alt() {
		return next
	}
	return program.None
}
