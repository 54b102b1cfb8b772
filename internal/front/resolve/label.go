package resolve

import (
	"fmt"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Looking for the closest name reads every label, so only the first mistakes get one.
const maxSuggestions = 100

// withLabels adds the labels of a block to a scope, which it makes if need be.
// That is done before the block is resolved, since a goto may name a label further down.
func withLabels(body []tree.Stmt, scope *tree.Scope) *tree.Scope {
	for _, stmt := range body {
		if label, ok := stmt.(*tree.Label); ok {
			if scope == nil {
				scope = &tree.Scope{ByName: map[string]*tree.Label{}}
			}
			scope.Labels = append(scope.Labels, label)
			scope.ByName[label.Name] = label
		}
	}
	return scope
}

func (r *resolver) goTo(g *tree.Goto) {
	for scope := r.scope; scope != nil; scope = scope.Outer {
		if label := scope.ByName[g.Spelled]; label != nil {
			g.Label, g.Name = label, nil
			return
		}
	}
	g.Scope = r.scope
	if g.NeedsLabel {
		r.lost = append(r.lost, g)
	}
}

func (r *resolver) reportLostGotos() {
	for i, g := range r.lost {
		d := r.report.Errorf(g.LabelSpan, "jump-unknown-node", "no label `%s` can be seen from here", g.Spelled)
		if nested := r.labels[g.Spelled]; nested != nil {
			d.Message += "; move it out of the block that hides it"
			d.Related = []diag.Note{{Place: r.file.Source.Place(nested.NameSpan), Message: "this one is in another block"}}
			continue
		}
		var visible []string
		for scope := g.Scope; scope != nil && i < maxSuggestions; scope = scope.Outer {
			for _, label := range scope.Labels {
				visible = append(visible, label.Name)
			}
		}
		d.Replacement = diag.Closest(g.Spelled, visible)
		d.Message += diag.Suggest(d.Replacement)
		if d.Replacement == "" {
			d.Message += fmt.Sprintf("; add it, or write `(%s)` for a variable that the game sets", g.Spelled)
		}
	}
}
