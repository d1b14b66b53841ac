package entrylist

import (
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
)

// Text returns a list as editable text, without checking it. For a workbook, it returns the entries' sheet as CSV.
func Text(file op.File, encoding string) (text string, warnings []string, err error) {
	tables, err := sheet.Read(file.Data, encoding)
	if err != nil {
		return "", nil, fault.InFile(file.Name, err)
	}
	if tables[0].Sheet == "" {
		text, err = sheet.Decode(file.Data, encoding)
		return text, nil, err
	}
	l, err := findList(tables)
	if err != nil {
		return "", nil, fault.InFile(file.Name, err)
	}
	for _, warning := range l.warnings.kept {
		if warning.line == 0 { // this warning is about a sheet that the text leaves out
			warnings = append(warnings, warning.text)
		}
	}
	return l.csv(), warnings, nil
}

// csv returns the table as CSV. It keeps blank rows, so that line numbers match row numbers.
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
			// Use the displayed text for a name (007), and the stored value for a number (50.5%, displayed as 51%).
			isName := func(f parsedEntry) bool {
				return f.line == line && (f.Name == cell.Text || f.Player == cell.Text)
			}
			if cell.Exact() == cell.Text || slices.ContainsFunc(l.parsed, isName) {
				cells = append(cells, cell.Text)
			} else {
				cells = append(cells, cell.Exact())
			}
		}
		text.Write(sheet.CSV([][]any{cells}))
	}
	return text.String()
}
