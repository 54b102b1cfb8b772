package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/ebreplique/replique/internal/base/source"
)

// WriteWorkbook returns rows as an .xlsx file. Its columns are formatted as
// text, so that what is typed in them is taken for no formula, number or date.
func WriteWorkbook(rows [][]string) ([]byte, error) {
	const name, textFormat = "Sheet1", 49
	book := excelize.NewFile()
	defer book.Close()
	style := excelize.Style{NumFmt: textFormat, Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}}
	plain, plainErr := book.NewStyle(&style)
	style.Font = &excelize.Font{Bold: true}
	bold, boldErr := book.NewStyle(&style)
	err := errors.Join(plainErr, boldErr, book.SetDocProps(&excelize.DocProperties{Creator: "replique"}),
		book.SetPanes(name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	for i := range rows[0] {
		column, nameErr := excelize.ColumnNumberToName(i + 1)
		err = errors.Join(err, nameErr, book.SetColStyle(name, column, plain), book.SetColWidth(name, column, column, widthOf(rows, i)))
	}
	for i, row := range rows {
		cells := slices.Clone(row)
		for j, cell := range cells {
			if len(cell) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell))) > excelize.TotalCellChars {
				return nil, fmt.Errorf("row %d has a text of over %d characters, which no .xlsx cell holds; use CSV", i+1, excelize.TotalCellChars)
			}
			if failed(cell) || isGuarded(cell) {
				cells[j] = guard + cell
			}
		}
		err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+1), &cells))
	}
	if err := errors.Join(err, book.SetRowStyle(name, 1, 1, bold)); err != nil {
		return nil, err
	}
	out, err := book.WriteToBuffer()
	return out.Bytes(), err
}

// widthOf returns a column's width in characters. An empty one is there to be written in.
func widthOf(rows [][]string, column int) float64 {
	const widest = 50
	longest := 0
	for _, row := range rows[1:] {
		longest = max(longest, utf8.RuneCountInString(row[column]))
	}
	name := rows[0][column]
	if strings.Contains(name, "(") { // the translation's, which has its language in brackets
		return widest
	}
	return float64(min(max(longest, len(name))+3, widest))
}

// isWorkbook also takes the kinds that cannot be read, so that they get a fitting message.
func isWorkbook(path string, data []byte) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || extension == ".xlsx" || extension == ".xls"
}

// readWorkbook reads the one tab that has the columns.
func readWorkbook(path string, data []byte, columns []string) *Sheet {
	found := &Sheet{Report: source.Report{File: source.New(path, "")}}
	names, tabs, err := tabsOf(data)
	if err != nil {
		found.Errorf(source.Span{}, CodeInvalid, "this cannot be read as a workbook (%v); save it as .xlsx with no password, or as CSV", err)
		return found
	}
	for i, rows := range tabs {
		s := readTab(path, rows, columns)
		switch {
		case s.Header.Cells == nil:
		case found.Header.Cells == nil:
			found = s
		default:
			found.Errorf(found.Header.At, CodeInvalid, "the tab `%s` has these columns too; move its rows to the first, or remove it", names[i])
		}
	}
	if found.Header.Cells == nil {
		found.reportNoHeader(columns)
	}
	return found
}

func tabsOf(data []byte) (names []string, tabs [][][]string, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	const most = 4 * source.MaxFileSize
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: most, UnzipXMLSizeLimit: most})
	if err != nil {
		return nil, nil, err
	}
	defer book.Close()
	names = book.GetSheetList()
	if len(names) == 0 {
		return nil, nil, errors.New("it is of another kind")
	}
	for _, name := range names {
		rows, err := book.GetRows(name)
		if err != nil {
			return nil, nil, err
		}
		tabs = append(tabs, rows)
	}
	return names, tabs, nil
}

// readTab spells each row as a line of text, for diagnostics to point at.
func readTab(path string, rows [][]string, columns []string) *Sheet {
	var text strings.Builder
	for _, cells := range rows {
		text.WriteString(strings.Join(strings.Fields(strings.Join(cells, " | ")), " ") + "\n")
	}
	s := &Sheet{Report: source.Report{File: source.New(path, text.String())}}
	for i, cells := range rows {
		row := Row{cells, s.File.LineSpan(i + 1)}
		if s.Header.Cells != nil {
			s.addRow(row)
		} else if i < mostTitles {
			s.tryHeader(row, columns)
		}
	}
	return s
}
