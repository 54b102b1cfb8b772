package program

import "fmt"

// Local is a parameter or a local. Instructions name it by its place among those of its node.
type Local struct {
	// Name ends in [RestSuffix] for the items that a loop has yet to take.
	Name string
	// Source is the hash of what gives it its value. A save finds it by that once it has been renamed.
	Source uint32
	// Stmt declares it, and Scope is the code that can read it.
	Stmt  int32
	Scope Range
	// Init is code that gives it a first value without stopping, if there is any.
	Init Range
}

// RestSuffix follows the name of a loop's item in that of the rest of its list.
const RestSuffix = "..."

// Holds reports whether an index lies in the range.
func (r Range) Holds(index int32) bool { return r.Start <= index && index < r.End }

// LocalsOf returns the locals of a node, in written order.
func (p *Program) LocalsOf(node *Node) []Local { return p.Locals[node.Locals.Start:node.Locals.End] }

// LocalAt returns the place of the local that a name stands for at an instruction, or [None].
func (p *Program) LocalAt(pc int32, name string) int32 {
	stmt := p.StmtAt(pc)
	if stmt == None {
		return None
	}
	locals := p.LocalsOf(p.NodeOf(stmt))
	for i := len(locals) - 1; i >= 0; i-- {
		if locals[i].Name == name && locals[i].Scope.Holds(pc) {
			return int32(i)
		}
	}
	return None
}

// CheckArguments returns an error unless the node can be entered with this many.
func (n *Node) CheckArguments(count int) error {
	takes := fmt.Sprint(n.Params)
	switch {
	case int(n.Required) <= count && count <= int(n.Params):
		return nil
	case n.Required < n.Params:
		takes = fmt.Sprint(n.Required, " to ", n.Params)
	}
	return fmt.Errorf("the node `%s` takes %s argument(s), and was given %d", n.Name, takes, count)
}
