package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// WriteTable writes rows as "csv" or "xlsx".
func WriteTable(w io.Writer, format, name string, columns []string, rows [][]any) error {
	if err := CheckRows(format, len(rows)); err != nil {
		return err
	}
	return StreamTable(w, format, name, columns, slices.Values(rows))
}

// CheckRows returns an input error if a table in the format cannot have that many rows below its header.
func CheckRows(format string, rows int) error {
	if maxRows := excelize.TotalRows - 1; format == "xlsx" && rows > maxRows {
		return fault.Newf("the table has %d rows, and a workbook holds %d; save it as .csv", rows, maxRows)
	}
	return nil
}

// StreamTable is like [WriteTable], but keeps only one row in memory. Call [CheckRows] first.
func StreamTable(w io.Writer, format, name string, columns []string, rows iter.Seq[[]any]) error {
	page := Page{Sheet: name}
	for _, column := range columns {
		page.Fields = append(page.Fields, Field{Name: column, Width: float64(max(len(column), 12) + 2)})
	}
	if format == "xlsx" {
		return streamXLSX(w, page, rows)
	}
	if _, err := w.Write(page.CSV()); err != nil {
		return err
	}
	return streamCSV(w, rows)
}

func streamCSV(w io.Writer, rows iter.Seq[[]any]) error {
	out := bufio.NewWriter(w)
	for row := range rows {
		if _, err := out.Write(appendCSVRow(out.AvailableBuffer(), row)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// streamXLSX has excelize write a workbook with only the header, and inserts the rows while it copies that workbook.
// Excelize's own StreamWriter puts the rows in a temporary file, which a killed process would leave behind.
func streamXLSX(w io.Writer, header Page, rows iter.Seq[[]any]) error {
	const sheetPath = "xl/worksheets/sheet1.xml"
	var empty bytes.Buffer
	if err := header.WriteXLSX(&empty); err != nil {
		return err
	}
	source, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	if err != nil {
		return err
	}
	sheetXML, err := fs.ReadFile(source, sheetPath)
	if err != nil {
		return err
	}
	book := zip.NewWriter(w)
	for _, file := range source.File {
		if file.Name == sheetPath {
			continue
		}
		if err := book.Copy(file); err != nil {
			return err
		}
	}
	sheet, err := book.Create(sheetPath)
	if err != nil {
		return err
	}
	if err := insertRows(sheet, sheetXML, len(header.Fields), rows); err != nil {
		return err
	}
	return book.Close()
}

// dimensionPattern matches the optional element that states a sheet's size, which adding rows would make wrong.
var dimensionPattern = regexp.MustCompile(`<dimension [^>]*>(</dimension>)?`)

// insertRows writes a sheet's XML, with the rows added from line 2 on.
func insertRows(w io.Writer, sheetXML []byte, columns int, rows iter.Seq[[]any]) error {
	sheetXML = dimensionPattern.ReplaceAll(sheetXML, nil)
	end := bytes.Index(sheetXML, []byte("</sheetData>"))
	if end < 0 {
		return errors.New("the workbook's sheet has no data element")
	}
	letters := make([]string, columns)
	for i := range letters {
		letters[i], _ = excelize.ColumnNumberToName(i + 1) // the header has the same columns, and was accepted
	}
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.Write(sheetXML[:end]) // the next write repeats any error
	line := 1
	var text []byte
	for row := range rows {
		line++
		number := strconv.Itoa(line)
		text = append(text[:0], `<row r="`+number+`">`...)
		for i, cell := range row {
			text = appendCell(text, letters[i]+number, cell)
		}
		text = append(text, "</row>"...)
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	_, _ = out.Write(sheetXML[end:]) // Flush reports any error
	return out.Flush()
}

// escapeLookalike matches the start of text that Excel would read as an escaped character, such as _x0041_.
var escapeLookalike = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

func appendCell(text []byte, reference string, cell any) []byte {
	text = append(text, `<c r="`+reference...)
	switch cell := cell.(type) {
	case int:
		text = strconv.AppendInt(append(text, `"><v>`...), int64(cell), 10)
		return append(text, "</v></c>"...)
	case float64:
		if !math.IsInf(cell, 0) && !math.IsNaN(cell) {
			text = strconv.AppendFloat(append(text, `"><v>`...), truncateDigits(cell), 'f', -1, 64)
			return append(text, "</v></c>"...)
		}
	}
	content := fault.Truncate(fmt.Sprint(cell), excelize.TotalCellChars-1)
	escaped := bytes.NewBuffer(append(text, `" t="inlineStr"><is><t xml:space="preserve">`...))
	_ = xml.EscapeText(escaped, escapeLookalike.ReplaceAll([]byte(content), []byte("_x005F_$1"))) // a buffer cannot fail
	return append(escaped.Bytes(), "</t></is></c>"...)
}

// truncateDigits keeps the 15 significant digits that Excel keeps, as excelize does in other workbooks.
func truncateDigits(x float64) float64 {
	const maxLength = len("1.23456789012345")
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	if len(digits) <= maxLength {
		return x
	}
	short, _ := strconv.ParseFloat(digits[:maxLength]+"e"+exponent, 64) // it is a valid number
	return math.Copysign(short, x)
}
