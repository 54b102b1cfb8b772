// Package sheet writes CSV that spreadsheets open as plain text, and reads what they save.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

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

// guard starts a cell that a spreadsheet would otherwise run as a formula, or
// respell as a number, a time, a date or a truth value.
const guard = "'"

var converted = regexp.MustCompile(`(?i)^(true|false|[(\p{Sc}.]*\d[\d\s.,:/%\p{Sc})e+-]*([ap]m?)?|` +
	`(\d+[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]\d[\d ,-]*|\d+[ -](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)$`)

// needsGuard looks past guards, so that a text that starts with one comes back too.
func needsGuard(cell string) bool {
	const longestConverted = 32
	cell = strings.TrimSpace(strings.TrimLeftFunc(cell, func(r rune) bool { return string(r) == guard || unicode.IsSpace(r) }))
	switch {
	case cell == "":
		return false
	case strings.IndexByte("=+-@", cell[0]) >= 0 || failed(cell):
		return true
	}
	return len(cell) <= longestConverted && (len(cell) <= len("false") || strings.ContainsAny(cell, "0123456789")) && converted.MatchString(cell)
}

var formulaError = regexp.MustCompile(`^(#[¡¿]?[\p{Lu}/0]+[!?]|Err:\d{3})$`)

// failed reports whether a cell holds what a spreadsheet shows for a bad formula, such as #NAME?.
func failed(cell string) bool {
	return (strings.HasPrefix(cell, "#") || strings.HasPrefix(cell, "Err:")) && formulaError.MatchString(cell)
}

// Sheet is a table with named columns.
type Sheet struct {
	source.Report
	// Header holds the names of the columns, trimmed and in lower case.
	Header Row
	// Rows leaves out those that are empty.
	Rows []Row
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

// Column returns the index of the column with a name, or -1.
func (s *Sheet) Column(name string) int { return slices.Index(s.Header.Cells, name) }

// Read reads a sheet whose header is the first row that names these columns.
// Its cells may be set apart by commas, semicolons or tabs. With diagnostics,
// which are all errors, it must not be used.
func Read(path string, data []byte, columns ...string) *Sheet {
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
	s.Errorf(source.Span{}, CodeInvalid, "no row names the columns `%s`; keep the sheet's first row, and save it as CSV", strings.Join(columns, "`, `"))
	return s
}

func (s *Sheet) readHeader(r *csv.Reader, columns []string) bool {
	const mostTitles = 50
	for range mostTitles {
		cells, err := r.Read()
		if err != nil {
			continue // a title, or another separator
		}
		for i, cell := range cells {
			cells[i] = strings.ToLower(strings.TrimSpace(cell))
		}
		if slices.ContainsFunc(columns, func(name string) bool { return !slices.Contains(cells, name) }) {
			continue
		}
		s.Header = s.row(r, cells)
		named := map[string]bool{}
		for _, name := range cells {
			if named[name] && name != "" {
				s.Errorf(s.Header.At, CodeInvalid, "two columns are named `%s`; rename one", name)
			}
			named[name] = true
		}
		return true
	}
	return false
}

func (s *Sheet) row(r *csv.Reader, cells []string) Row {
	line, _ := r.FieldPos(0)
	return Row{cells, s.File.LineSpan(line)}
}

func (s *Sheet) readRows(r *csv.Reader) {
	isFilled := func(cell string) bool { return strings.TrimSpace(cell) != "" }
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
		for i, cell := range cells {
			if failed(cell) {
				s.Errorf(row.At, CodeInvalid, "the spreadsheet took a text for a formula, and saved `%s` in its place; type it again with `%s` before it", cell, guard)
			} else if strings.HasPrefix(strings.TrimSpace(cell), guard) && needsGuard(cell) {
				cells[i] = strings.Replace(cell, guard, "", 1)
			}
		}
		if slices.ContainsFunc(cells, isFilled) {
			s.Rows = append(s.Rows, row)
		}
	}
}
