package resolve_test

import (
	"slices"
	"testing"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
)

// all resolves a script, and returns its elements of one type in written order.
func all[T tree.Element](t *testing.T, path, text string, declared *schema.Schema) (found []T) {
	t.Helper()
	file, problems := syntax.Of(path).Parse(source.New(path, text), declared)
	if problems := append(problems, resolve.File(file, declared)...); len(problems) > 0 {
		t.Fatal(problems)
	}
	for _, node := range file.Nodes {
		tree.WalkElement(node, func(e tree.Element) bool {
			if wanted, ok := e.(T); ok {
				found = append(found, wanted)
			}
			return true
		})
	}
	return found
}

func TestTheUsesOfAVariableShareABinding(t *testing.T) {
	declared := &schema.Schema{Variables: map[string]value.Variable{"gold": {Name: "gold", Default: value.Int(5)}}}
	lets := all[*tree.Let](t, "a.rep", ":= a\n[let $gold = $hour]\n---\n:= b\n[let $hour = $gold]\n---", declared)
	gold, hour := lets[0].Var.Binding, lets[1].Var.Binding
	if lets[0].Value.(*tree.Var).Binding != hour || lets[1].Value.(*tree.Var).Binding != gold {
		t.Error("a read and a write of one variable have different bindings")
	}
	if gold.Index != 0 || hour.Index != 1 || !gold.InSchema || hour.InSchema {
		t.Errorf("got %+v and %+v", gold, hour)
	}
}

func TestTheSchemaMakesAFunctionTheGames(t *testing.T) {
	const script = ":= a\n[len($x)] [price()] [visits(a)] [visits(\"b.rep#c\")]\n---"
	calls := all[*tree.Call](t, "a.rep", script, &schema.Schema{})
	if calls[0].Builtin == nil || calls[1].Builtin != nil {
		t.Error("len must be a builtin, and price the game's")
	}
	if here, away := calls[2].Visited, calls[3].Visited; here.Here.Name != "a" || away.File != "b.rep" || away.Node != "c" || away.Here != nil {
		t.Errorf("the visits lead to %+v and %+v", here, away)
	}
	calls = all[*tree.Call](t, "a.rep", script, &schema.Schema{Functions: map[string]schema.Arity{"visits": {Min: 1, Max: 1}}})
	if calls[2].Builtin != nil || calls[2].Visited != nil {
		t.Error("the game's visits was taken for the builtin")
	}
}

func TestAJumpFindsANodeOfItsOwnFileOnly(t *testing.T) {
	jumps := all[*tree.Jump](t, "a.rep", ":= a\n<=> b\n<=> other.rep#b\n=> c\n---\n:= b\nHi.\n---", &schema.Schema{})
	if jumps[0].Target.Here.Name != "b" || jumps[1].Target.Here != nil || jumps[2].Target.Here != nil {
		t.Errorf("got %+v, %+v and %+v", jumps[0].Target, jumps[1].Target, jumps[2].Target)
	}
}

func TestAGotoFindsTheNearestLabel(t *testing.T) {
	const script = "jump a\nif 1:\n  jump a\n  jump b\n  label a:\nlabel a:\nlabel b:\n  jump (door)\n"
	var lines []int
	for _, g := range all[*tree.Goto](t, "a.rumor", script, &schema.Schema{}) {
		if g.Label != nil {
			lines = append(lines, source.New("", script).LineOf(g.Label.Start))
		} else if len(g.Scope.Labels) != 2 {
			t.Errorf("the computed jump sees %d labels, want the two at the top", len(g.Scope.Labels))
		}
	}
	if !slices.Equal(lines, []int{6, 5, 7}) {
		t.Errorf("the labels are on the lines %v", lines)
	}
}

func TestALocalHidesANameToTheEndOfItsBlock(t *testing.T) {
	const script = `:= a($x, $y = $x)
[storylet inn if $x]
[if $x]
    [local $x = $x]
    [$x]
[for $x in $x]
    [$x]
-> [$x] [for $x in $x if $x]
    [$x]
-> [$x]
---
:= b
[$x]
---`
	var lines []int
	for _, v := range all[*tree.Var](t, "a.rep", script, &schema.Schema{}) {
		line := 0
		if v.IsLocal() {
			line = source.New("", script).LineOf(v.Binding.Declaration.Start)
		}
		lines = append(lines, line)
	}
	if want := []int{0, 1, 1, 1, 4, 1, 6, 8, 1, 8, 8, 1, 0}; !slices.Equal(lines, want) {
		t.Errorf("the reads are of what the lines %v declare, want %v", lines, want)
	}
}
