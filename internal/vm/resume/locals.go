package resume

import (
	"errors"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// liveLocals returns the places of those of a node's locals that play can still read from
// a frame: the ones in scope, and the ones whose declaration has run and will be passed.
func liveLocals(p *program.Program, f *frame) (live []int) {
	stmt := &p.Stmts[f.stmt]
	for i, local := range p.LocalsOf(p.NodeOf(f.stmt)) {
		if p.Stmts[local.Stmt].Kind == program.StmtChoice && strings.HasSuffix(local.Name, program.RestSuffix) {
			continue // a choice's loop is over before its body plays
		}
		mayRunAgain := stmt.Await && local.Scope.Holds(stmt.Start) // a load may issue the command again
		if mayRunAgain || local.Scope.Holds(f.pc(p)) || slices.Contains(f.passed, local.Stmt) {
			live = append(live, i)
		}
	}
	return live
}

// saveLocals records the live ones among the locals of one entry into a node.
func saveLocals(p *program.Program, f *frame, values []value.Value) (saved []save.Local) {
	if len(values) == 0 {
		return nil
	}
	locals := p.LocalsOf(p.NodeOf(f.stmt))
	for _, i := range liveLocals(p, f) {
		if i < len(values) && values[i].IsSet() {
			saved = append(saved, save.Local{Name: save.TextOf(locals[i].Name), Source: locals[i].Source, Value: save.Value{Value: values[i]}})
		}
	}
	return saved
}

// matchLocals returns the saved value of each live local, or an unset one. It goes
// by name and source, then by name alone, and last, for one that has been renamed, by source alone.
func matchLocals(locals []program.Local, live []int, saved []save.Local) []value.Value {
	type key struct {
		name   save.Text
		source uint32
	}
	values, taken := make([]value.Value, len(locals)), make([]bool, len(saved))
	for _, reduce := range [...]func(key) key{
		func(k key) key { return k },
		func(k key) key { return key{name: k.name} },
		func(k key) key { return key{source: k.source} },
	} {
		free := map[key][]int{}
		for j, old := range saved {
			if k := reduce(key{old.Name, old.Source}); !taken[j] {
				free[k] = append(free[k], j)
			}
		}
		for _, i := range live {
			k := reduce(key{save.TextOf(locals[i].Name), locals[i].Source})
			if equal := free[k]; len(equal) > 0 && !values[i].IsSet() {
				values[i], taken[equal[0]], free[k] = saved[equal[0]].Value.Value, true, equal[1:]
			}
		}
	}
	return values
}

// restoreLocals gives the node that play has just been put in its locals. One that a patch has added
// is evaluated now: a default, a `[local]` above the place, or the first item of a `[for]` around it.
func (r *Runner) restoreLocals(way *route, depth int) error {
	p, f := way.program, &way.frames[depth]
	live := liveLocals(p, f)
	if len(live) == 0 {
		return nil
	}
	// A frame with no place of its own leads to a node that was cut from it, and shares that one's.
	var from save.Place
	if own := slices.IndexFunc(way.frames[depth:], func(f frame) bool { return f.place != nil }); own >= 0 {
		from = *way.frames[depth+own].place
	}
	locals := p.LocalsOf(p.NodeOf(f.stmt))
	for i, v := range matchLocals(locals, live, from.Locals) {
		if v.IsSet() {
			r.SetLocal(int32(i), v)
		}
	}
	defer func(pc int32) { r.PC = pc }(r.PC)
	for _, i := range live {
		local := &locals[i]
		if r.Local(int32(i)).IsSet() {
			continue
		}
		switch variable := r.Variable(local.Name); {
		case variable.IsSet() && (local.Init.Len() == 0 || way.wasThere(from.Outline, local.Stmt)):
			r.SetLocal(int32(i), variable) // the patch has made a local of that variable
		case local.Init.Len() == 0:
			way.report.Resumed = Nearby
		case local.Init.End <= f.pc(p):
			// If this fails, the local's first read says that it has no value.
			if err := r.Replay(local.Init.Start, local.Init.End); errors.Is(err, machine.ErrInterrupted) {
				return err
			}
			r.State, r.Stack = machine.Ready, r.Stack[:0]
			if r.Local(int32(i)).IsSet() && !slices.Contains(way.report.Assigned, local.Name) {
				way.report.Assigned = append(way.report.Assigned, local.Name)
			}
		}
	}
	return nil
}

// wasThere reports whether a statement of the program stands unchanged in a saved outline.
func (l *locator) wasThere(outline *save.Outline, stmt int32) bool {
	if outline == nil || l.tracker(outline) == nil {
		return true
	}
	node := l.index.Program.NodeOf(stmt)
	a := l.tracker(outline).Alignment(node)
	old := a.Old[stmt-node.Stmt]
	return old != align.None && a.Unchanged(old)
}

// declaresLocal reports whether a statement gives a local its first value, and does nothing else.
// One that a patch has moved to another node must run there, since its value stayed behind.
func declaresLocal(p *program.Program, stmt int32) bool {
	s := &p.Stmts[stmt]
	return s.Kind == program.StmtLet && slices.ContainsFunc(p.LocalsOf(p.NodeOf(stmt)), func(local program.Local) bool {
		return local.Init == program.Range{Start: s.Start, End: s.End}
	})
}
