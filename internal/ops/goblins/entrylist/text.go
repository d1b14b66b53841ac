package entrylist

import (
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Text returns a list as text to be edited, faults and all. Of a workbook it gives the sheet with the entries, as CSV.
func Text(file op.File, encoding string) (text string, warnings []string, err error) {
	tables, err := sheet.Read(file.Data, encoding)
	if err != nil {
		return "", nil, fault.InFile(file.Name, err)
	}
	if tables[0].Sheet == "" {
		text, err = sheet.Decode(file.Data, encoding)
		return text, nil, err
	}
	l, err := onlyList(tables)
	if err != nil {
		return "", nil, fault.InFile(file.Name, err)
	}
	for _, warning := range l.warnings.kept {
		if warning.line == 0 { // it is about another sheet, of which the text will have no trace
			warnings = append(warnings, warning.text)
		}
	}
	return l.csv(), warnings, nil
}

// csv keeps blank rows, so that lines have their rows' numbers.
func (l *list) csv() string {
	var text strings.Builder
	line := 0
	for _, row := range l.table.Rows {
		text.WriteString(strings.Repeat("\n", row.Line-line-1))
		line = row.Line
		if tuples, _ := cutTuples(row.Text); tuples != nil && len(row.Filled()) == 1 {
			text.WriteString(row.Text + "\n")
			continue
		}
		var cells []any
		for _, cell := range row.Cells {
			// A name is what its cell shows, and a number is what it stores.
			isName := func(f found) bool { return f.line == line && (f.Name == cell.Text || f.Player == cell.Text) }
			if cell.Exact() == cell.Text || slices.ContainsFunc(l.found, isName) {
				cells = append(cells, cell.Text)
			} else {
				cells = append(cells, cell.Exact())
			}
		}
		text.Write(sheet.CSV([][]any{cells}))
	}
	return text.String()
}
