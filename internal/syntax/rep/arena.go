package rep

import "github.com/ebreplique/replique/internal/tree"

// arena allocates the common parts of a tree in batches.
type arena struct {
	nodes    slab[tree.Node]
	lines    slab[tree.Line]
	commands slab[tree.Command]
	lets     slab[tree.Let]
	ifs      slab[tree.If]
	branches slab[tree.Branch]
	groups   slab[tree.Group]
	choices  slab[tree.Choice]
	jumps    slab[tree.Jump]
	riches   slab[tree.Rich]
	literals slab[tree.Literal]
	vars     slab[tree.Var]
	calls    slab[tree.Call]
	unaries  slab[tree.Unary]
	binaries slab[tree.Binary]

	bodies  lists[tree.Stmt]
	chains  lists[*tree.Branch]
	offered lists[*tree.Choice]
	args    lists[tree.Expr]
	parts   lists[tree.Part]
	markups lists[tree.Markup]
	tags    lists[tree.Tag]
}

// recycleBodies reuses all that was taken for the bodies of nodes.
func (a *arena) recycleBodies() {
	for _, s := range [...]interface{ recycle() }{
		&a.lines, &a.commands, &a.lets, &a.ifs, &a.branches, &a.groups, &a.choices, &a.jumps,
		&a.riches, &a.literals, &a.vars, &a.calls, &a.unaries, &a.binaries,
		&a.bodies.finished, &a.chains.finished, &a.offered.finished, &a.args.finished,
		&a.parts.finished, &a.markups.finished, &a.tags.finished,
	} {
		s.recycle()
	}
}

// A slab's batches double up to this size, so a small file wastes little.
const largestBatch = 256

type slab[T any] struct {
	batch []T
	used  int
}

func (s *slab[T]) take(n int) []T {
	if s.used+n > len(s.batch) {
		s.batch, s.used = make([]T, max(n, min(2*len(s.batch), largestBatch))), 0
	}
	s.used += n
	return s.batch[s.used-n : s.used : s.used]
}

func (s *slab[T]) recycle() {
	clear(s.batch[:s.used])
	s.used = 0
}

// next returns a new zero item.
func (s *slab[T]) next() *T { return &s.take(1)[0] }

// lists builds lists whose length is not known ahead. Those under way share
// one stack, so they must be finished innermost first.
type lists[T any] struct {
	stack    []T
	finished slab[T]
}

// begin returns the mark that finish needs.
func (l *lists[T]) begin() int { return len(l.stack) }

func (l *lists[T]) push(item T) { l.stack = append(l.stack, item) }

func (l *lists[T]) finish(mark int) []T {
	if mark == len(l.stack) {
		return nil
	}
	list := l.finished.take(len(l.stack) - mark)
	copy(list, l.stack[mark:])
	l.stack = l.stack[:mark]
	return list
}
