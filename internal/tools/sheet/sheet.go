// Package sheet writes CSV and .xlsx files that spreadsheets open as plain text, and reads what they save.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
)

// CodeInvalid is the code of a sheet, or a row, that cannot be read.
const CodeInvalid diag.Code = "invalid-sheet"

// Write returns rows as CSV, with the byte-order mark that tells Excel it is UTF-8.
func Write(rows [][]string) []byte {
	out := bytes.NewBufferString("\uFEFF")
	w := csv.NewWriter(out)
	w.UseCRLF = true
	for _, row := range rows {
		cells := slices.Clone(row)
		for i, cell := range cells {
			if needsGuard(cell) {
				cells[i] = guard + cell
			}
		}
		_ = w.Write(cells) // a buffer takes anything
	}
	w.Flush()
	return out.Bytes()
}

// Sheet is a table with named columns.
type Sheet struct {
	source.Report
	// Header holds the names of the columns, trimmed.
	Header Row
	// Rows leaves out those that are empty.
	Rows []Row

	// failures holds the cells in which a formula has failed.
	failures []failure
}

type failure struct {
	row    Row
	column int
}

// Row is the cells of a row, and the first line that it takes in the file.
type Row struct {
	Cells []string
	At    source.Span
}

// Cell returns the cell in a column, or "" where the row is shorter or the column is -1.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Column returns the index of the column with a name, in any case, or -1.
func (s *Sheet) Column(name string) int { return s.Header.index(name) }

func (r Row) index(name string) int {
	return slices.IndexFunc(r.Cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
}

// Read reads a sheet whose header is the first row that names these columns.
// It may be a workbook, or text whose cells are set apart by commas, semicolons
// or tabs. With diagnostics, which are all errors, it must not be used.
func Read(path string, data []byte, columns ...string) *Sheet {
	if isWorkbook(path, data) {
		return readWorkbook(path, data, columns)
	}
	s := &Sheet{}
	s.File, s.Diagnostics = source.Decode(path, data)
	// A row holds several texts, each of which may be as long as a line can.
	s.Diagnostics = slices.DeleteFunc(s.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == "line-too-long" })
	if len(s.Diagnostics) > 0 {
		return s
	}
	// A Mac ends rows with CR, whatever ends the lines of a cell.
	s.File = source.New(path, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s.File.Text))
	for _, separator := range ",;\t" {
		r := csv.NewReader(strings.NewReader(s.File.Text))
		r.Comma = separator
		r.FieldsPerRecord = -1
		if s.readHeader(r, columns) {
			s.readRows(r)
			return s
		}
	}
	s.reportNoHeader(columns)
	return s
}

// ReadSides reads both versions of a CSV file in which git has left conflicts, and any other file as one.
func ReadSides(path string, data []byte, columns ...string) (sides []*Sheet) {
	if isWorkbook(path, data) {
		return []*Sheet{readWorkbook(path, data, columns)}
	}
	for _, side := range source.New(path, string(data)).Sides() {
		sides = append(sides, Read(path, []byte(side.Text), columns...))
	}
	return sides
}

func (s *Sheet) reportNoHeader(columns []string) {
	s.Errorf(source.Span{}, CodeInvalid, "no row names the columns `%s`; keep the sheet's first row, and save it as .xlsx or CSV", strings.Join(columns, "`, `"))
}

// mostTitles bounds the rows above a header.
const mostTitles = 50

func (s *Sheet) readHeader(r *csv.Reader, columns []string) bool {
	for range mostTitles {
		// An error comes of a title, or of another separator.
		if cells, err := r.Read(); err == nil && s.tryHeader(s.row(r, cells), columns) {
			return true
		}
	}
	return false
}

// tryHeader takes a row for the header if it names the columns.
func (s *Sheet) tryHeader(row Row, columns []string) bool {
	for i, cell := range row.Cells {
		row.Cells[i] = unguarded(strings.TrimSpace(strings.TrimPrefix(cell, "\uFEFF"))) // a conflict can push the mark down a line
	}
	if slices.ContainsFunc(columns, func(name string) bool { return row.index(name) < 0 }) {
		return false
	}
	s.Header = row
	named := map[string]bool{}
	for _, name := range row.Cells {
		if named[strings.ToLower(name)] && name != "" {
			s.Errorf(row.At, CodeInvalid, "two columns are named `%s`; rename one", name)
		}
		named[strings.ToLower(name)] = true
	}
	return true
}

func (s *Sheet) row(r *csv.Reader, cells []string) Row {
	line, _ := r.FieldPos(0)
	return Row{cells, s.File.LineSpan(line)}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (s *Sheet) readRows(r *csv.Reader) {
	for {
		cells, err := r.Read()
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			s.Errorf(s.File.LineSpan(malformed.StartLine), CodeInvalid,
				"a quote in this row is out of place; a cell that holds a `\"` must stand between quotes, with each inner one doubled")
			return
		}
		if errors.Is(err, io.EOF) {
			return
		}
		row := s.row(r, cells)
		if slices.ContainsFunc(cells[min(len(cells), len(s.Header.Cells)):], isFilled) {
			s.Errorf(row.At, CodeInvalid, "this row has more cells than there are columns; put quotes around a cell that holds `%c`", r.Comma)
		}
		s.addRow(row)
	}
}

func (s *Sheet) addRow(row Row) {
	for i, cell := range row.Cells {
		if failed(cell) {
			s.failures = append(s.failures, failure{row, i})
		}
		row.Cells[i] = unguarded(cell)
	}
	if slices.ContainsFunc(row.Cells, isFilled) {
		s.Rows = append(s.Rows, row)
	}
}

// RefuseFailures reports the cells in which a spreadsheet has saved an error, such as #NAME?, in the columns that count.
func (s *Sheet) RefuseFailures(counts func(name string) bool) {
	for _, f := range s.failures {
		if counts(strings.ToLower(s.Header.Cell(f.column))) {
			s.Errorf(f.row.At, CodeInvalid, "the spreadsheet took a text for a formula, and saved `%s` in its place; type it again with `%s` before it", f.row.Cell(f.column), guard)
		}
	}
}

// Added yields the index and the name of each column that someone has added.
// One that has cells and no name is called by its number.
func (s *Sheet) Added(isOurs func(name string) bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		width := len(s.Header.Cells)
		for _, row := range s.Rows {
			width = max(width, len(row.Cells))
		}
		for i := range width {
			name := strings.Join(strings.Fields(s.Header.Cell(i)), " ")
			if name == "" && slices.ContainsFunc(s.Rows, func(row Row) bool { return isFilled(row.Cell(i)) }) {
				name = "column " + strconv.Itoa(i+1)
			}
			if name != "" && !isOurs(strings.ToLower(name)) && !yield(i, name) {
				return
			}
		}
	}
}
