package schema

import (
	"fmt"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/tomldoc"
)

const stillInUse = "`%s` is an old name under [renamed], but %s; give that variable another name, or remove this entry"

func (s *Schema) readRenamed(table tomldoc.Item) {
	s.Renamed, s.renamedAt = map[string]string{}, map[string]tomldoc.Item{}
	var olds []string
	places := map[string]int32{}
	for old, item := range table.Table() {
		needName(old, item)
		if _, declared := s.Variables[old]; declared || s.Formulas[old] != nil {
			item.Refusef(stillInUse, old, "it is still declared")
		}
		if now, ok := item.Text(); ok {
			now = norm.NFC.String(now)
			needName(now, item)
			s.Renamed[old], s.renamedAt[old] = now, item
			places[old] = int32(len(olds))
			olds = append(olds, old)
		}
	}
	leadsTo := make([][]int32, len(olds))
	for i, old := range olds {
		if next, isOld := places[s.Renamed[old]]; isOld {
			leadsTo[i] = []int32{next}
		}
	}
	for _, i := range onCycles(leadsTo) {
		s.renamedAt[olds[i]].Refusef("[renamed] leads from `%s` back to `%[1]s`; remove the entry for the name that the variable has today", olds[i])
	}
}

// StillUsed returns the refusal of an old name under [renamed] that a script uses at a place.
func (s *Schema) StillUsed(old string, at diag.Place) diag.Diagnostic {
	return diag.Diagnostic{
		Place: s.renamedAt[old].Place(), Severity: diag.Error, Code: "invalid-schema",
		Message: fmt.Sprintf(stillInUse, old, fmt.Sprintf("%s:%d still uses it", at.File, at.Line)),
	}
}
