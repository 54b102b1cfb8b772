// Package resolve works out what the names in one file stand for, and writes
// the answers into its tree. It runs on every tree straight after parsing, so
// that the checker, the compiler and the language server agree. In
//
//	[let $gold = max($gold, price(rope))]
//	=> shop
//
// both uses of $gold get the same [tree.Binding], max gets its builtin, price
// gets none and so is the game's, and the jump gets the node shop of this file.
//
// A name that leads into another file is left to the checker and the linker,
// so a file is resolved again only when it or the schema changes.
package resolve

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
)

// usualVariables is how many variables a long file has room for at first.
const usualVariables = 28

// File resolves a file, which may hold only what survived errors. It reports
// the labels that cannot be found.
func File(file *tree.File, declared *schema.Schema) []diag.Diagnostic {
	r := &resolver{
		file: file, schema: declared, report: source.Report{File: file.Source},
		variables: make(map[string]*tree.Binding, min(file.Source.Lines()/4, usualVariables)), visible: map[string]*tree.Binding{},
		computed: map[string]bool{}, labels: map[string]*tree.Label{},
	}
	r.walker = tree.Walker{Visit: r.visit, Block: r.block}
	for _, computed := range file.Computed {
		r.computed[computed.Name] = true
	}
	file.ByName = make(map[string]int, len(file.Nodes))
	for i, node := range file.Nodes {
		file.ByName[node.Name] = i
		r.scope = withLabels(node.Body, r.scope) // the top of a file is one block, though it is cut into nodes
	}
	for _, node := range file.Nodes {
		r.node(node)
	}
	for _, computed := range file.Computed {
		r.walker.Element(computed.Value)
	}
	for _, phrase := range file.Phrases {
		tree.WalkPhrase(phrase.Body, r.visit)
	}
	file.Bindings = len(r.variables)
	r.reportLostGotos()
	return r.report.Diagnostics
}

type resolver struct {
	file   *tree.File
	schema *schema.Schema
	report source.Report
	walker tree.Walker

	variables map[string]*tree.Binding
	bindings  block.Short[tree.Binding]
	// computed holds the names of the computed variables that the file itself defines.
	computed map[string]bool
	// inNode is the node being resolved. visible holds the locals that can be
	// seen, by name, and hidden what each of them hides, the newest last.
	inNode  *tree.Node
	visible map[string]*tree.Binding
	hidden  []hiddenName
	// scope is the innermost of those around the element being visited, or nil.
	scope *tree.Scope
	// labels holds the last label of each name, from any block.
	labels map[string]*tree.Label
	// lost holds the gotos whose label cannot be seen from where they stand.
	lost []*tree.Goto
}

// block resolves a nested block, whose own names are seen only inside it.
func (r *resolver) block(body []tree.Stmt) {
	outer := r.scope
	if own := withLabels(body, nil); own != nil {
		own.Outer = outer
		r.scope = own
	}
	declared := len(r.hidden)
	r.walker.Statements(body)
	r.forget(declared)
	r.scope = outer
}

func (r *resolver) visit(element tree.Element) bool {
	switch e := element.(type) {
	case *tree.Var:
		r.variable(e)
	case *tree.Let:
		if e.Local {
			r.walker.Element(e.Value) // which still sees any outer variable of that name
			r.declare(e.Var)
			return false
		}
		r.variable(e.Var)
	case *tree.For:
		r.each(&e.Each, func() { r.block(e.Body) })
		return false
	case *tree.Choice:
		if e.Each != nil {
			one := *e
			one.Each = nil
			r.each(e.Each, func() { r.walker.Element(&one) })
			return false
		}
	case *tree.Assign:
		r.variable(e.Var)
	case *tree.Choose:
		if e.Picked != nil {
			r.variable(e.Picked)
		}
	case *tree.Call:
		r.call(e)
	case *tree.Jump:
		if e.Computed == nil {
			r.target(&e.Target)
		}
	case *tree.Label:
		r.labels[e.Name] = e
	case *tree.Goto:
		r.goTo(e)
	}
	return true
}

func (r *resolver) variable(v *tree.Var) {
	v.Binding = nil
	if len(r.hidden) > 0 {
		v.Binding = r.visible[v.Name]
	}
	if v.Binding == nil {
		v.Binding = r.variables[v.Name]
	}
	if v.Binding == nil {
		v.Binding = r.bindings.New()
		v.Binding.Index = int32(len(r.variables))
		v.Binding.InSchema = r.schema.Variables[v.Name].Default.IsSet()
		v.Binding.Computed = r.computed[v.Name] || r.schema.Formulas[v.Name] != nil
		r.variables[v.Name] = v.Binding
	}
}

func (r *resolver) call(call *tree.Call) {
	call.Builtin = nil
	if _, isGames := r.schema.Functions[call.Name]; isGames {
		call.Visited = nil
		return
	}
	call.Builtin = call.Library.Lookup(call.Name)
	if call.Visited != nil {
		r.target(call.Visited)
	}
	if call.Builtin == nil || call.Name != "visits" || len(call.Args) != 1 {
		return
	}
	if name, ok := tree.Word(call.Args[0]); ok {
		at := call.Args[0].Where()
		call.Visited = &tree.Target{Node: name, FileSpan: at, NodeSpan: at}
		if file, node, _ := strings.Cut(name, "#"); syntax.IsScript(file) {
			call.Visited.File, call.Visited.Node = file, node
		}
		r.target(call.Visited)
	}
}

func (r *resolver) target(to *tree.Target) {
	at, found := r.file.ByName[to.Node]
	if to.Node == "" {
		at, found = r.file.Entry, len(r.file.Nodes) > 0
	}
	if found && to.File == "" {
		to.Here = r.file.Nodes[at]
	}
}
