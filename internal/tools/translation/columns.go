package translation

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/tools/gettext"
)

// The columns that a translator adds to a sheet are kept in the .po file, so that
// every later sheet has them. Its header lists them, and each cell is a comment:
//
//	# Column Reviewed by: Zoé
const columnsField, betweenColumns = "X-Replique-Columns", " | "

func cellPrefix(column string) string { return "Column " + column + ": " }

// addedColumns returns their names, in the order in which they came.
func addedColumns(header *po.Entry) []string {
	if listed := gettext.Field(header, columnsField); listed != "" {
		return strings.Split(listed, betweenColumns)
	}
	return nil
}

// addColumn returns the column's name as the header has it.
func addColumn(header *po.Entry, name string) string {
	name = strings.NewReplacer("|", "/", ": ", " ").Replace(name)
	columns := addedColumns(header)
	if i := slices.IndexFunc(columns, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 {
		return columns[i]
	}
	gettext.SetField(header, columnsField, strings.Join(append(columns, name), betweenColumns))
	return name
}

// takeCell removes the lines of a cell from some comments, and returns both.
func takeCell(comments []string, column string) (cell string, rest []string) {
	var lines []string
	for _, comment := range comments {
		if line, found := strings.CutPrefix(comment, cellPrefix(column)); found {
			lines = append(lines, line)
		} else {
			rest = append(rest, comment)
		}
	}
	return strings.Join(lines, "\n"), rest
}

// setCell leaves the entry as it is for an empty cell.
func setCell(e *po.Entry, column, cell string) {
	var lines []string
	for line := range strings.Lines(cell) {
		if line := strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	if old, rest := takeCell(e.Comments, column); len(lines) > 0 && old != strings.Join(lines, "\n") {
		for _, line := range lines {
			rest = append(rest, cellPrefix(column)+line)
		}
		e.Comments = rest
	}
}
