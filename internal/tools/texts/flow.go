package texts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/project"
)

// flow knows what the scripts give to each variable, so that a [search] can go
// back from a text to the strings that it can show. From
//
//	<=> sell(rope)
//	:= sell($item)
//	Ida: A fine [$item].
//
// it goes from the line to the parameter, and from there to "rope".
type flow struct {
	// declared holds the defaults and the enums.
	declared map[string]value.Variable
	given    map[variable][]gift
	// isList remembers the answers of mayBeList.
	isList map[variable]bool
}

// variable is one of the story's by its name, or a local.
type variable struct {
	name  string
	local *tree.Binding
}

func variableOf(v *tree.Var) variable {
	if v.Binding != nil && v.IsLocal() {
		return variable{v.Name, v.Binding}
	}
	return variable{name: v.Name}
}

// gift is a value for a variable, or for a place inside it.
type gift struct {
	steps []tree.Step
	value tree.Expr
}

func newFlow(files *project.Project, linked *program.Program) *flow {
	f := &flow{declared: map[string]value.Variable{}, given: map[variable][]gift{}, isList: map[variable]bool{}}
	for _, v := range linked.Variables {
		f.declared[v.Name] = v
	}
	for name, formula := range files.Schema.Formulas {
		f.given[variable{name: name}] = []gift{{value: formula.Value}}
	}
	var nodes []*tree.Node
	// A computed jump may lead to any node. Those with as many arguments all pass through one relay, which passes to each.
	relays := map[int]*tree.Node{}
	for _, file := range playable(files) {
		for _, formula := range file.Tree().Computed {
			f.given[variable{name: formula.Name}] = []gift{{value: formula.Value}}
		}
		for _, node := range file.Tree().Nodes {
			nodes = append(nodes, node)
			tree.WalkElement(node, func(element tree.Element) bool {
				if jump, isJump := element.(*tree.Jump); !isJump {
					f.note(element)
				} else if jump.Computed != nil {
					f.pass(jump.Args, relayFor(relays, len(jump.Args)))
				} else if len(jump.Args) > 0 {
					f.pass(jump.Args, targetOf(files, file, jump.Target))
				}
				return true
			})
		}
	}
	for _, count := range slices.Sorted(maps.Keys(relays)) {
		var args []tree.Expr
		for _, param := range relays[count].Params {
			args = append(args, param.Var)
		}
		for _, node := range nodes {
			f.pass(args, node)
		}
	}
	return f
}

// relayFor returns a made-up node with so many parameters, which have no names.
func relayFor(relays map[int]*tree.Node, count int) *tree.Node {
	if relays[count] == nil {
		relays[count] = &tree.Node{Params: make([]tree.Param, count)}
		for i := range count {
			local := &tree.Var{}
			local.Binding = &tree.Binding{Declaration: local}
			relays[count].Params[i].Var = local
		}
	}
	return relays[count]
}

func targetOf(files *project.Project, from *project.File, target tree.Target) *tree.Node {
	file := files.Resolve(from.Path, target.File).Tree()
	if index, found := file.ByName[target.Node]; found && target.Node != "" {
		return file.Nodes[index]
	}
	return file.Nodes[file.Entry]
}

func (f *flow) give(to *tree.Var, steps []tree.Step, e tree.Expr) {
	f.given[variableOf(to)] = append(f.given[variableOf(to)], gift{steps, e})
}

func (f *flow) pass(args []tree.Expr, to *tree.Node) {
	if len(args) > len(to.Params) {
		return
	}
	for i, arg := range args {
		f.give(to.Params[i].Var, nil, arg)
	}
}

func (f *flow) note(element tree.Element) {
	switch e := element.(type) {
	case *tree.Node:
		for _, param := range e.Params {
			f.give(param.Var, nil, param.Default)
		}
	case *tree.Let:
		f.give(e.Var, e.Keys, e.Value)
	case *tree.Assign:
		f.give(e.Var, nil, e.Value)
	case *tree.For:
		f.give(e.Var, nil, &tree.Index{Of: e.List})
	case *tree.Choice:
		if e.Each != nil {
			f.give(e.Each.Var, nil, &tree.Index{Of: e.Each.List})
		}
	}
}

// mayBeList tells `$bag + rope`, which holds "rope", from `$name + "son"`, which does not hold "son".
func (f *flow) mayBeList(e tree.Expr) bool {
	switch e := e.(type) {
	case *tree.List, *tree.Field, *tree.Index:
		return true
	case *tree.Binary:
		return f.mayBeList(e.Left)
	case *tree.Var:
		v := variableOf(e)
		if _, asked := f.isList[v]; !asked {
			f.isList[v] = f.declared[v.name].Default.Kind() == value.KindList
			f.isList[v] = f.isList[v] || slices.ContainsFunc(f.given[v], func(g gift) bool { return f.mayBeList(g.value) })
		}
		return f.isList[v]
	}
	return false
}

// search collects strings. A path says where in a value they are wanted, as
// ".name" does for `[$hero.name]`. It passes through lists, whose items all count.
type search struct {
	*flow
	// strings gives the variable that each was found in.
	strings map[string]string
	seen    map[visit]bool
}

type visit struct {
	variable
	path string
}

// The steps of a path that are no key: any entry of a dict, and its keys themselves.
const anyKey, theKeys = "*", "#"

func (f *flow) search(into map[string]string) *search { return &search{f, into, map[visit]bool{}} }

func (s *search) found(text, in string) {
	if old := s.strings[text]; strings.TrimSpace(text) != "" && (old == "" || in != "" && in < old) {
		s.strings[text] = in
	}
}

// shown searches an expression that a text inserts. The words that it writes out belong to that text.
func (s *search) shown(e tree.Expr) {
	if _, forms := compile.Chooser(e); forms != nil {
		for _, entry := range forms.Entries {
			s.shown(entry.Value)
		}
		return
	}
	switch e := e.(type) {
	case *tree.Literal:
		return
	case *tree.Binary:
		if e.Op == value.Add {
			s.shown(e.Left)
			s.shown(e.Right)
			return
		}
	case *tree.Call:
		if e.Builtin != nil && builtin.Worded[e.Name] != nil && len(e.Args) > 0 {
			if e.Name == "term" {
				s.expr(e.Args[0], "", "")
			}
			s.shown(e.Args[0])
			return
		}
	}
	s.expr(e, "", "")
}

// expr searches the value of an expression, which is given to the variable named in.
func (s *search) expr(e tree.Expr, path, in string) {
	switch e := e.(type) {
	case *tree.Literal:
		s.value(e.Value, path, in)
	case *tree.Var:
		s.variable(variableOf(e), path, in)
	case *tree.Query: // Markdown tries its key as a variable
		name, _, _ := strings.Cut(e.Key, ".")
		s.variable(variable{name: name}, e.Key[len(name):]+path, in)
	case *tree.Assign:
		s.expr(e.Value, path, in)
	case *tree.Field:
		s.expr(e.Of, "."+e.Key.Name+path, in)
	case *tree.Index:
		s.expr(e.Of, path, in)
		s.expr(e.Of, "."+keyOf(tree.Step{Index: e.At})+path, in)
	case *tree.List:
		for _, item := range e.Items {
			s.expr(item, path, in)
		}
	case *tree.Dict:
		for _, entry := range e.Entries {
			if rest, leads := s.enter(entry.Key.Name, path, in); leads {
				s.expr(entry.Value, rest, in)
			}
		}
	case *tree.Unary:
		if e.Op == value.Text || e.Op == value.Brief { // these give a string back as it is
			s.expr(e.Of, path, in)
		}
	case *tree.Binary:
		if e.Op == value.OrElse || s.mayBeList(e.Left) {
			s.expr(e.Left, path, in)
			if e.Op == value.Add {
				s.expr(e.Right, path, in)
			}
		}
	case *tree.Call:
		s.call(e, path, in)
	}
}

func (s *search) call(e *tree.Call, path, in string) {
	switch {
	case e.Builtin == nil || e.Builtin.CheckCount(len(e.Args)) != nil:
	case IsChooser(e.Name):
		s.expr(e.Args[1], "."+anyKey+path, in)
	case e.Name == "keys" && path == "":
		s.expr(e.Args[0], "."+theKeys, in)
	case e.Name == "term":
		s.expr(e.Args[0], path, in)
	}
}

func keyOf(step tree.Step) string {
	word, _ := tree.Word(step.Index)
	return cmp.Or(step.Name, word, anyKey)
}

// enter reports whether a path leads through a dict's key, and returns the rest of it.
func (s *search) enter(key, path, in string) (rest string, leads bool) {
	wanted, _, _ := strings.Cut(strings.TrimPrefix(path, "."), ".")
	if wanted == theKeys && key != anyKey {
		s.found(key, in)
	}
	if wanted == "" || wanted == theKeys {
		return "", false
	}
	return path[1+len(wanted):], wanted == key || wanted == anyKey || key == anyKey
}

func (s *search) value(v value.Value, path, in string) {
	if text, isString := v.AsString(); isString && path == "" {
		s.found(text, in)
	}
	items, _ := v.AsList()
	for _, item := range items {
		s.value(item, path, in)
	}
	dict, _ := v.AsDict()
	for key, entry := range dict.All() {
		if rest, leads := s.enter(key, path, in); leads {
			s.value(entry, rest, in)
		}
	}
}

func (s *search) variable(v variable, path, in string) {
	const deepest = 4 // `[let $a = $a.next]` would make a path grow for ever
	if s.seen[visit{v, path}] || strings.Count(path, ".") > deepest {
		return
	}
	s.seen[visit{v, path}] = true
	if v.local == nil {
		s.value(s.declared[v.name].Default, path, v.name)
		for _, word := range s.declared[v.name].Enum {
			s.value(value.String(word), path, v.name)
		}
	}
	for _, g := range s.given[v] {
		s.gift(g, path, cmp.Or(v.name, in))
	}
}

func (s *search) gift(g gift, path, in string) {
	if len(g.steps) == 0 {
		s.expr(g.value, path, in)
		return
	}
	step, inner := g.steps[0], gift{g.steps[1:], g.value}
	if rest, leads := s.enter(keyOf(step), path, in); leads {
		s.gift(inner, rest, in)
	}
	if _, isKey := tree.Word(step.Index); step.Index != nil && !isKey {
		s.gift(inner, path, in) // it may be an item of a list
		if path == "."+theKeys {
			s.expr(step.Index, "", in)
		}
	}
}
