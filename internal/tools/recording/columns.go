package recording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

// Added is what people have written in columns of their own: the cells of each, by the name of their clip.
type Added struct {
	columns []string
	cells   map[[2]string]string
}

// AddedTo returns what has been added to some sheets.
func AddedTo(sheets []*sheet.Sheet) Added {
	a := Added{cells: map[[2]string]string{}}
	for _, s := range sheets {
		for column, name := range s.Added(isOwnColumn) {
			if !slices.Contains(a.columns, name) {
				a.columns = append(a.columns, name)
			}
			for _, row := range s.Rows {
				key := [2]string{name, clip.StemOf(row.Cell(s.Column("file")))}
				a.cells[key] = joinCells(a.cells[key], row.Cell(column))
			}
		}
	}
	return a
}

// joinCells keeps both where two branches have each written in one cell.
func joinCells(held, cell string) string {
	const between = " / "
	switch {
	case held == "":
		return cell
	case cell == "" || strings.Contains(between+held+between, between+cell+between):
		return held
	}
	return held + between + cell
}

// Keep returns the rows of a sheet, with each added column that has a cell for one of them.
func (a Added) Keep(rows [][]string) [][]string {
	rows = slices.Clone(rows)
	for _, name := range a.columns {
		cellOf := func(row []string) string { return a.cells[[2]string{name, clip.StemOf(row[0])}] }
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return cellOf(row) != "" }) {
			continue
		}
		column := slices.Index(rows[0], name)
		if column < 0 {
			column = len(rows[0])
		}
		for i, row := range rows {
			rows[i] = append(slices.Clone(row), make([]string, max(column+1-len(row), 0))...)
			rows[i][column] = cmp.Or(cellOf(row), rows[i][column])
		}
		rows[0][column] = name
	}
	return rows
}
