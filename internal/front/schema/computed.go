package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/graph"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
)

// readComputed parses each expression where it stands in the file, so that
// whatever is found in it later has a true line and column.
func (s *Schema) readComputed(table tomldoc.Item, written *source.File) {
	text := []byte(written.Text)
	var list []*tree.Computed
	var items []tomldoc.Item
	var spans []source.Span
	for name, item := range table.Table() {
		needName(name, item)
		if _, declared := s.Variables[name]; declared {
			item.Refusef("`%s` is computed, so it cannot also be in a table of variables; keep one", name)
		}
		if expression, ok := item.Text(); ok {
			list = append(list, &tree.Computed{Span: item.Span(), Name: name})
			items = append(items, item)
			spans = append(spans, spellOut(text, item.Quoted(), expression))
		}
	}
	if len(list) == 0 {
		return
	}
	s.Computed = &tree.File{Source: source.New(written.Path, string(text)), Computed: list}
	s.Formulas = make(map[string]*tree.Computed, len(list))
	for i, computed := range list {
		s.Formulas[computed.Name] = computed
		report := source.Report{File: s.Computed.Source}
		computed.Value = rep.ParseExpr(&report, spans[i])
		if errors := diag.Errors(report.Diagnostics); len(errors) > 0 {
			items[i].Refusef("in the expression for `%s`: %s", computed.Name, errors[0].Message)
		}
	}
	for _, i := range Cycles(list) {
		items[i].Refusef("`%s` reads itself, perhaps through other computed variables, and so has no value; remove a read on the way", list[i].Name)
	}
}

var escapedString = regexp.MustCompile(`\\"([^\\]*)\\"`)

// spellOut returns where a string's value stands in a TOML text. One that is written
// with escapes stands nowhere, so it is put in the place of what was written.
func spellOut(text []byte, quoted source.Span, value string) source.Span {
	start, written := int(quoted.Start), string(text[quoted.Start:quoted.End])
	if at := strings.Index(written[1:], value); at >= 0 {
		return source.SpanOf(start+1+at, start+1+at+len(value))
	}
	// For "$who == \"Old Tom\"", blanks can replace the backslashes, and every name keeps its column.
	if aligned := escapedString.ReplaceAllString(written, ` "$1" `); !strings.Contains(aligned, `\`) && !strings.HasPrefix(written, `"""`) {
		copy(text[start:], aligned)
		return source.Span{Start: quoted.Start + 1, End: quoted.End - 1}
	}
	// Escapes only shorten a string. It keeps as many lines as it had.
	value = strings.ReplaceAll(value, "\n", " ")
	lineEnds := strings.Repeat("\n", strings.Count(written, "\n"))
	padding := strings.Repeat(" ", len(written))
	copy(text[start:quoted.End], value+lineEnds+padding)
	return source.SpanOf(start, start+len(value))
}

// Cycles returns the index of one variable in each set of computed ones that read each other.
func Cycles(list []*tree.Computed) []int {
	byName := make(map[string]int32, len(list))
	for i, computed := range list {
		byName[computed.Name] = int32(i)
	}
	reads := make([][]int32, len(list))
	for i, computed := range list {
		tree.WalkElement(computed.Value, func(e tree.Element) bool {
			if v, ok := e.(*tree.Var); ok {
				if read, isComputed := byName[v.Name]; isComputed {
					reads[i] = append(reads[i], read)
				}
			}
			return true
		})
	}
	return onCycles(reads)
}

// onCycles returns the first vertex of each set that leads back to itself, given where each leads.
func onCycles(leadsTo [][]int32) (culprits []int) {
	component := graph.Components(len(leadsTo), func(from int32, to []int32) []int32 { return append(to, leadsTo[from]...) })
	blamed := map[int32]bool{}
	for i, own := range component {
		if !blamed[own] && slices.ContainsFunc(leadsTo[i], func(next int32) bool { return component[next] == own }) {
			blamed[own] = true
			culprits = append(culprits, i)
		}
	}
	return culprits
}
