package resolve

import "github.com/ebreplique/replique/internal/front/tree"

// A local hides whatever has its name, from its declaration to the end of its block:
//
//	[let $n = 1]
//	[if $ready]
//	    [local $n = $n + 1]    reads the variable, and declares a local
//	    [$n]                   the local
//	[$n]                       the variable again

// hiddenName is the local that a name stood for before a declaration, or nil for none.
type hiddenName struct {
	name    string
	binding *tree.Binding
}

func (r *resolver) node(node *tree.Node) {
	r.inNode = node
	node.Locals = nil
	if node.Storylet != nil {
		r.walker.Element(node.Storylet)
	}
	for _, param := range node.Params {
		r.walker.Element(param.Default)
		r.declare(param.Var)
	}
	r.walker.Statements(node.Body)
	r.forget(0)
}

func (r *resolver) declare(v *tree.Var) {
	v.Binding = &tree.Binding{Index: int32(len(r.inNode.Locals)), Declaration: v}
	r.inNode.Locals = append(r.inNode.Locals, v.Binding)
	r.hidden = append(r.hidden, hiddenName{v.Name, r.visible[v.Name]})
	r.visible[v.Name] = v.Binding
}

// forget undoes all declarations but the first few.
func (r *resolver) forget(kept int) {
	for i := len(r.hidden) - 1; i >= kept; i-- {
		r.visible[r.hidden[i].name] = r.hidden[i].binding
	}
	r.hidden = r.hidden[:kept]
}

// each resolves a list, and then what is repeated for its items.
func (r *resolver) each(each *tree.Each, repeated func()) {
	r.walker.Element(each.List)
	declared := len(r.hidden)
	r.declare(each.Var)
	repeated()
	r.forget(declared)
}
