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
				if cell := row.Cell(column); !strings.Contains(a.cells[key], cell) {
					a.cells[key] = strings.TrimPrefix(a.cells[key]+" / "+cell, " / ") // two branches have each written one
				}
			}
		}
	}
	return a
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
