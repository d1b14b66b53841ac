package sheet

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Page is a table to be written as an xlsx workbook or as CSV, for people to read or to fill in.
type Page struct {
	Sheet  string   // the sheet's name
	Notes  []string // lines above the header; the first is a title
	Fields []Field
	Rows   [][]any // of strings, ints and float64s; a string is never a formula
}

// A Field describes one column of a [Page].
type Field struct {
	Name  string
	Width float64 // in characters; 0 means the default
	// Text formats the column as text, so that entries such as 007 and =1+1 stay as they are typed.
	Text bool
	// If the upper limit is above 0, the column accepts only whole numbers in this range, or text of such a length.
	Least, Most int
	Hint        string // shown while filling in a column that has limits
}

// WriteXLSX writes the table as a workbook with one sheet.
func (p Page) WriteXLSX(w io.Writer) error {
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()

	var rows [][]any
	for _, note := range p.Notes {
		rows = append(rows, []any{note})
	}
	if len(rows) > 0 {
		rows = append(rows, nil)
	}
	rows = append(rows, p.header())
	headerLine := len(rows)
	if maxRows := excelize.TotalRows - headerLine; len(p.Rows) > maxRows {
		return fault.Newf("the table has %d rows, and a workbook holds %d; save it as .csv", len(p.Rows), maxRows)
	}

	errs := []error{book.SetSheetName(book.GetSheetName(0), p.Sheet)}
	for i, field := range p.Fields {
		errs = append(errs, field.format(book, p.Sheet, i+1, headerLine))
	}
	for i, row := range append(rows, p.Rows...) {
		errs = append(errs, book.SetSheetRow(p.Sheet, fmt.Sprint("A", i+1), &row))
	}
	errs = append(errs, p.formatHeader(book, headerLine))
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return book.Write(w)
}

// CSV returns the header and the rows; see [CSVFile]. Notes are left out, because they would confuse other programs.
func (p Page) CSV() []byte {
	return CSVFile(append([][]any{p.header()}, p.Rows...))
}

func (p Page) header() []any {
	names := make([]any, len(p.Fields))
	for i, field := range p.Fields {
		names[i] = field.Name
	}
	return names
}

// formatHeader styles the title and the header, and freezes them so that they do not scroll.
func (p Page) formatHeader(book *excelize.File, headerLine int) error {
	title, err1 := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true, Size: 14}})
	header, err2 := book.NewStyle(&excelize.Style{
		Font:      &excelize.Font{Bold: true, Color: "FFFFFF"},
		Fill:      excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"2F5233"}},
		Alignment: &excelize.Alignment{Horizontal: "center"},
	})
	corner, err3 := excelize.CoordinatesToCellName(len(p.Fields), headerLine)
	return errors.Join(err1, err2, err3,
		book.SetCellStyle(p.Sheet, "A1", "A1", title),
		book.SetCellStyle(p.Sheet, fmt.Sprint("A", headerLine), corner, header),
		book.SetPanes(p.Sheet, &excelize.Panes{
			Freeze: true, YSplit: headerLine, TopLeftCell: fmt.Sprint("A", headerLine+1), ActivePane: "bottomLeft",
		}))
}

func (f Field) format(book *excelize.File, sheet string, index, headerLine int) error {
	column, err := excelize.ColumnNumberToName(index)
	errs := []error{err}
	if f.Width > 0 {
		errs = append(errs, book.SetColWidth(sheet, column, column, f.Width))
	}
	kind := excelize.DataValidationTypeWhole
	if f.Text {
		const textFormat = 49 // "@"
		style, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
		errs = append(errs, err, book.SetColStyle(sheet, column, style))
		kind = excelize.DataValidationTypeTextLength
	}
	if f.Most > 0 {
		rule := excelize.NewDataValidation(true)
		rule.SetSqref(fmt.Sprintf("%s%d:%s%d", column, headerLine+1, column, excelize.TotalRows))
		rule.SetInput(f.Name, f.Hint)
		rule.SetError(excelize.DataValidationErrorStyleStop, f.Name, f.Hint)
		errs = append(errs, rule.SetRange(f.Least, f.Most, kind, excelize.DataValidationOperatorBetween))
		errs = append(errs, book.AddDataValidation(sheet, rule))
	}
	return errors.Join(errs...)
}

// formulaPattern matches text that a spreadsheet would run as a formula (CSV injection). It also matches such text
// after apostrophes, so that the apostrophe added by [CSV] can always be distinguished from the user's own.
var formulaPattern = regexp.MustCompile(`^'*[\s\p{Z}\p{Cf}]*` + formulaSign + `|^'*[\t\r]`)

// formulaSign matches the signs that start a formula, with their full-width and small forms.
const formulaSign = `[=+\-@＝＋－＠﹦﹢﹣﹫]`

// A spreadsheet that splits lines at semicolons or tabs does not see the quotes around a field in the middle of a line.
// So a formula may also start after any of those characters inside a field, or after a line break.
const (
	otherSeparators = ";\t\r\n"
	innerFormula    = `('*["\p{Z}\p{Cf}]*` + formulaSign + `)`
)

var (
	innerFormulaPattern   = regexp.MustCompile(`([` + otherSeparators + `])` + innerFormula)
	escapedFormulaPattern = regexp.MustCompile(`([` + otherSeparators + `])'` + innerFormula)
)

// ByteOrderMark at the start of a CSV file makes Excel read it as UTF-8.
const ByteOrderMark = "\uFEFF"

// CSVFile is like [CSV] for the start of a file, and so adds a [ByteOrderMark].
func CSVFile(rows [][]any) []byte { return append([]byte(ByteOrderMark), CSV(rows)...) }

// CSV writes rows of strings, ints and float64s as UTF-8 with LF line ends. Wherever a spreadsheet
// in any locale would see a formula start in a string, it adds an apostrophe, which [Read] removes again.
func CSV(rows [][]any) (text []byte) {
	for _, row := range rows {
		text = appendCSVRow(text, row)
	}
	return text
}

// appendCSVRow does its own quoting, because encoding/csv cannot be made to quote a field for a semicolon or a tab.
func appendCSVRow(text []byte, row []any) []byte {
	for i, cell := range row {
		if i > 0 {
			text = append(text, ',')
		}
		field := csvField(cell)
		if strings.ContainsAny(field, `,"`+otherSeparators) || strings.HasPrefix(field, " ") {
			field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
		}
		text = append(text, field...)
	}
	return append(text, '\n')
}

func csvField(cell any) string {
	switch cell := cell.(type) {
	case int:
		return strconv.Itoa(cell)
	case float64:
		return strconv.FormatFloat(cell, 'f', -1, 64)
	case string:
		return escapeFormula(cell)
	}
	text := fmt.Sprint(cell)
	if decimalPattern.MatchString(text) {
		return text
	}
	return escapeFormula(text)
}

func escapeFormula(text string) string {
	if strings.ContainsAny(text, otherSeparators) {
		text = innerFormulaPattern.ReplaceAllString(text, "$1'$2")
	}
	if formulaPattern.MatchString(text) {
		return "'" + text
	}
	return text
}

// unescapeFormula removes the apostrophes that escapeFormula adds.
func unescapeFormula(field string) string {
	if !strings.Contains(field, "'") {
		return field
	}
	if strings.HasPrefix(field, "'") && formulaPattern.MatchString(field) {
		field = field[1:]
	}
	return escapedFormulaPattern.ReplaceAllString(field, "$1$2")
}
