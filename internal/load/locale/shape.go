package locale

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// shape is a text without what an edit may change and leave its translation and
// its recording good: markup, spacing, and the names of variables. These two have the same words:
//
//	You have [$gold] coins.
//	You have<pause/> <b>[$coins]</b> coins.
type shape struct {
	words string
	// variables is in written order.
	variables []*tree.Var
	markup    string
}

func shapeOf(text string) (s shape) {
	var words strings.Builder
	rich := richOf(ParseSource(text))
	for _, part := range rich.Parts {
		words.WriteString(part.Plain)
		if part.Fork != tree.NoFork {
			words.WriteString("\x00" + strconv.Itoa(int(part.Fork)))
		}
		if part.Expr != nil {
			own := variablesIn(part.Expr)
			s.variables = append(s.variables, own...)
			unnamed := respell(text, part.Expr.Where(), own, func(string) string { return "" })
			words.WriteString("\x00[" + unnamed + "]")
		}
	}
	s.words = strings.Join(strings.Fields(norm.NFC.String(words.String())), " ")
	for _, mark := range rich.Markup {
		s.markup += fmt.Sprintln(mark.Name, mark.Value, mark.Attrs, mark.From, mark.To, lengthOf(rich.Parts[:mark.From]), lengthOf(rich.Parts[:mark.To]))
	}
	return s
}

// richOf returns a text's parts and markup. A plain text is one part.
func richOf(text tree.Text) *tree.Rich {
	if text.Rich == nil {
		return &tree.Rich{Parts: []tree.Part{{Plain: text.Source}}}
	}
	return text.Rich
}

func (s shape) reads(name string) bool {
	return slices.ContainsFunc(s.variables, func(v *tree.Var) bool { return v.Name == name })
}

func lengthOf(parts []tree.Part) (length int) {
	for _, part := range parts {
		length += len(part.Plain)
	}
	return length
}

func variablesIn(e tree.Expr) (variables []*tree.Var) {
	tree.WalkElement(e, func(element tree.Element) bool {
		if v, isVariable := element.(*tree.Var); isVariable {
			variables = append(variables, v)
		}
		return true
	})
	slices.SortFunc(variables, func(a, b *tree.Var) int { return int(a.Start - b.Start) })
	return variables
}

// respell returns a stretch of a text, with other names for the variables in it.
func respell(text string, stretch source.Span, variables []*tree.Var, rename func(string) string) string {
	var out strings.Builder
	for _, v := range variables {
		out.WriteString(text[stretch.Start:v.Start] + "$" + rename(v.Name))
		stretch.Start = v.End
	}
	return out.String() + text[stretch.Start:stretch.End]
}

// SameWords reports whether two texts differ only in markup, spacing and the names of variables.
func SameWords(a, b string) bool { return a == b || shapeOf(a).words == shapeOf(b).words }

// Rename returns a text with the new name of each variable that has one.
func Rename(text string, names map[string]string) string {
	if len(names) == 0 {
		return text
	}
	return respell(text, source.SpanOf(0, len(text)), shapeOf(text).variables, func(name string) string { return cmp.Or(names[name], name) })
}

// Change is how a line differs from the one that was translated.
type Change struct {
	// Reworded and Recast each make the translation stale. Recast says that another speaker has the line now.
	Reworded, Recast bool
	// Markup says that only the markup differs, or that and the variables in Renamed.
	Markup  bool
	Renamed map[string]string
}

// IsStale reports whether the translation may not be shown.
func (c Change) IsStale() bool { return c.Reworded || c.Recast }

// Compare returns how a target has changed since it had this text and this speaker.
func (t *Targets) Compare(text, speaker string, to *Target) (c Change) {
	c.Recast = t.locale.IsRecast(speaker, to.Speaker)
	if text == to.Source {
		return c
	}
	old, now := shapeOf(text), shapeOf(to.Source)
	if old.words != now.words || len(old.variables) != len(now.variables) {
		return Change{Reworded: true, Recast: c.Recast}
	}
	c.Markup, c.Renamed = old.markup != now.markup, map[string]string{}
	for i, v := range old.variables {
		name, seen := now.variables[i].Name, c.Renamed[v.Name]
		// If the old variable is still in use, or the line had the new one too, it now speaks of another thing.
		if seen != "" && seen != name || name != v.Name && (now.reads(v.Name) || old.reads(name) || t.isInUse(v.Name, to)) {
			return Change{Reworded: true, Recast: c.Recast}
		}
		c.Renamed[v.Name] = name
	}
	return c
}

func (t *Targets) isInUse(name string, to *Target) bool {
	p := t.program
	if p.LocalAt(to.PCs[0], name) != program.None {
		return true
	}
	if t.inserted == nil {
		t.inserted = map[string]bool{}
		for _, read := range p.Reads {
			if read.Kind == program.ReadsVariable {
				t.inserted[p.Slice(read.Name)] = true
			}
		}
	}
	_, isGlobal := p.Slots[name]
	return isGlobal && t.inserted[name]
}
