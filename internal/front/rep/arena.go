package rep

import (
	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/front/tree"
)

// arena allocates the common parts of a tree in batches.
type arena struct {
	nodes    block.Of[tree.Node]
	lines    block.Of[tree.Line]
	commands block.Of[tree.Command]
	lets     block.Of[tree.Let]
	ifs      block.Of[tree.If]
	branches block.Of[tree.Branch]
	groups   block.Of[tree.Group]
	choices  block.Of[tree.Choice]
	jumps    block.Of[tree.Jump]
	riches   block.Of[tree.Rich]
	literals block.Of[tree.Literal]
	vars     block.Of[tree.Var]
	calls    block.Of[tree.Call]
	unaries  block.Of[tree.Unary]
	binaries block.Of[tree.Binary]

	bodies  lists[tree.Stmt]
	chains  lists[*tree.Branch]
	offered lists[*tree.Choice]
	args    lists[tree.Expr]
	parts   lists[tree.Part]
	markups lists[tree.Markup]
	tags    lists[tree.Tag]
}

// lists builds lists whose length is not known ahead. Those under way share
// one stack, so they must be finished innermost first.
type lists[T any] struct {
	stack    []T
	finished block.Of[T]
}

// begin returns the mark that finish needs.
func (l *lists[T]) begin() int { return len(l.stack) }

func (l *lists[T]) push(item T) { l.stack = append(l.stack, item) }

func (l *lists[T]) finish(mark int) []T {
	if mark == len(l.stack) {
		return nil
	}
	list := l.finished.Cut(len(l.stack) - mark)
	copy(list, l.stack[mark:])
	l.stack = l.stack[:mark]
	return list
}
