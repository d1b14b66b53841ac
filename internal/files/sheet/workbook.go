package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const maxSheets = 100

func readWorkbook(data []byte) (tables []Table, err error) {
	defer func() {
		// excelize panics on some damaged files, and its errors about XML would not help a user.
		if recover() != nil || err != nil && !fault.Is(err) {
			tables = nil
			err = fault.Newf("this is not an xlsx workbook, or it is damaged; save it again as xlsx or CSV")
		}
	}()
	if err := checkArchive(data); err != nil {
		return nil, err
	}
	// With equal limits, excelize writes no temporary files.
	options := excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped}
	book, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()

	names := book.GetSheetList()
	if len(names) == 0 {
		return nil, excelize.ErrWorkbookFileFormat
	}
	if len(names) > maxSheets {
		return nil, fault.Newf("the workbook has %d sheets; the maximum is %d", len(names), maxSheets)
	}
	var limits readLimits
	for _, name := range names {
		rows, err := readSheet(book, name, &limits)
		if err != nil {
			return nil, err
		}
		tables = append(tables, Table{Sheet: name, Rows: rows})
	}
	return tables, nil
}

// readSheet reads each cell both as it is displayed and as it is stored.
// Names need the displayed text, such as 007, and numbers need the stored digits.
func readSheet(book *excelize.File, name string, limits *readLimits) ([]Row, error) {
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
		if err := limits.add(line, len(row.Cells), len(row.Text)); err != nil {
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
		percent := float64(100 * number)
		if seen, ok := cell.Number(); !ok || math.Abs(seen-percent) <= math.Abs(seen-number) {
			number = percent
		}
	}
	// Spreadsheets keep 15 digits; at that precision, 100 × 0.07 is exactly 7.
	cell.stored = strconv.FormatFloat(number, 'g', 15, 64) + sign
	return cell
}

// Limits on an unzipped workbook, which can be a thousand times the size of its file.
const (
	maxUnzipped = 32 << 20
	maxElements = 2 * maxCells
)

// checkArchive rejects a zip file that is not an xlsx workbook, or that would take too much memory to open.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	tooLarge := fault.Newf("the workbook is too large once unpacked; copy only the table to a new one, or save it as CSV")
	var size workbookSize
	remaining := uint64(maxUnzipped)
	for _, part := range archive.File {
		if part.Name == "content.xml" {
			return fault.Newf("this is an OpenDocument file, such as .ods; save it as xlsx or CSV")
		}
		if part.UncompressedSize64 > remaining {
			return tooLarge
		}
		remaining -= part.UncompressedSize64

		// Other parts, such as pictures, need not be XML. A broken sheet must be an error here,
		// because excelize would silently read only its first rows.
		if err := size.add(part); err != nil && strings.HasPrefix(part.Name, "xl/worksheets/sheet") {
			return err
		}
		if size.tooLarge() {
			return tooLarge
		}
	}
	return nil
}

// workbookSize measures what excelize uses memory for. It allocates a struct for each XML element,
// and a copy of a shared string for each cell of a row that uses the string.
type workbookSize struct{ elements, maxStringBytes, maxRowCells int64 }

func (s *workbookSize) tooLarge() bool {
	return s.elements > maxElements || s.maxStringBytes*s.maxRowCells > maxText
}

func (s *workbookSize) add(part *zip.File) error {
	contents, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = contents.Close() }()

	decoder := xml.NewDecoder(contents)
	var stringStart, cells int64
	for !s.tooLarge() {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			s.elements++
			switch token.Name.Local {
			case "si": // a shared string
				stringStart = decoder.InputOffset()
			case "row":
				cells = 0
			case "v": // a cell's value
				cells++
				s.maxRowCells = max(s.maxRowCells, cells)
			}
		case xml.EndElement:
			if token.Name.Local == "si" {
				s.maxStringBytes = max(s.maxStringBytes, decoder.InputOffset()-stringStart)
			}
		}
	}
	return nil
}
