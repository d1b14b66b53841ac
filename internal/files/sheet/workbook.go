package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const maxSheets = 100

func readWorkbook(data []byte) (tables []Table, err error) {
	defer func() {
		// excelize panics on some damaged files, and its errors speak of XML.
		if recover() != nil || err != nil && !fault.Is(err) {
			tables, err = nil, fault.Newf("this is not an xlsx workbook, or it is damaged; save it again as xlsx or CSV")
		}
	}()
	if err := checkArchive(data); err != nil {
		return nil, err
	}
	// With equal limits, excelize writes no temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped})
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()

	names := book.GetSheetList()
	if len(names) == 0 {
		return nil, excelize.ErrWorkbookFileFormat
	}
	if len(names) > maxSheets {
		return nil, fault.Newf("the workbook has %d sheets; the most is %d", len(names), maxSheets)
	}
	var spent budget
	for _, name := range names {
		rows, err := readSheet(book, name, &spent)
		if err != nil {
			return nil, err
		}
		tables = append(tables, Table{Sheet: name, Rows: rows})
	}
	return tables, nil
}

// readSheet walks a sheet twice in step, since a name is what a cell shows and a number is what it stores.
func readSheet(book *excelize.File, name string, spent *budget) ([]Row, error) {
	shownRows, err1 := book.Rows(name)
	storedRows, err2 := book.Rows(name)
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	var rows []Row
	for line := 1; shownRows.Next() && storedRows.Next(); line++ {
		shown, err1 := shownRows.Columns()
		stored, err2 := storedRows.Columns(excelize.Options{RawCellValue: true})
		if err := errors.Join(err1, err2); err != nil {
			return nil, err
		}
		row := Row{Line: line, Cells: make([]Cell, len(stored))}
		shown = append(shown, make([]string, max(0, len(stored)-len(shown)))...)
		for i := range stored {
			row.Cells[i] = formattedCell(shown[i], stored[i])
		}
		row.Text = joinCells(row.Filled(), "\t")
		if err := spent.spend(line, len(row.Cells), len(row.Text)); err != nil {
			return nil, err
		}
		if row.Text != "" {
			rows = append(rows, row)
		}
	}
	return rows, shownRows.Error()
}

func formattedCell(shown, stored string) Cell {
	cell := Cell{Text: Tidy(cmp.Or(shown, stored))}
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil || shown == stored || shown == "TRUE" || shown == "FALSE" {
		return cell
	}
	sign := ""
	if strings.Contains(shown, "%") {
		sign = "%"
		// The format 0% shows a hundred times what is stored, but 0"%" only adds the sign.
		if seen, ok := cell.Number(); !ok || math.Abs(seen-100*number) <= math.Abs(seen-number) {
			number *= 100
		}
	}
	// Spreadsheets keep 15 digits; 100 × 0.07 is 7 only to as many.
	cell.stored = strconv.FormatFloat(number, 'g', 15, 64) + sign
	return cell
}
