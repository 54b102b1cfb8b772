package check

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// noteOldName keeps the first use of each name that the schema says is no longer a variable's.
func (c *checker) noteOldName(v *tree.Var) {
	if c.schema.Renamed[v.Name] != "" && !v.IsLocal() && !slices.ContainsFunc(c.oldNames, func(m mention) bool { return m.name == v.Name }) {
		c.oldNames = append(c.oldNames, mention{v.Span, v.Name})
	}
}

// Refusals returns what the script shows to be wrong with the schema. A save
// cannot tell a variable that has been renamed from a new one with its old name.
func (f *Facts) Refusals(declared *schema.Schema) (refusals []diag.Diagnostic) {
	for _, use := range f.oldNames {
		refusals = append(refusals, declared.StillUsed(use.name, f.source.Place(use.Span)))
	}
	return refusals
}
