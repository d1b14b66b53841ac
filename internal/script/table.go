package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
)

// readTable reads a designer's table: a header, and a row for each thing.
func readTable(named op.NamedFile, encoding string, warn func(string)) (engine.Table, error) {
	rows, err := rowsOf(named, encoding)
	if err != nil {
		return engine.Table{}, fault.InFile(named.File.Name, err)
	}
	header, body := rows[0], rows[1:]
	table := engine.Table{Name: named.Name, Rows: make([][]any, len(body))}
	var faults []error
	for column := range len(slices.MaxFunc(rows, func(a, b sheet.Row) int { return len(a.Cells) - len(b.Cells) }).Cells) {
		name := fieldName(header.Cell(column).Text)
		filled := slices.IndexFunc(body, func(row sheet.Row) bool { return row.Cell(column).Text != "" })
		switch {
		case name == "" && filled >= 0:
			faults = append(faults, fault.Atf("", body[filled].Line, "column %d has a value, but no name in the header on line %d", column+1, header.Line))
		case slices.Contains(table.Columns, name):
			faults = append(faults, fault.Atf("", header.Line, "two columns are called %s; rename one", name))
		case name != "":
			table.Columns = append(table.Columns, name)
			faults = append(faults, readColumn(&table, body, column)...)
			if blank := slices.IndexFunc(body, func(row sheet.Row) bool { return row.Cell(column).Text == "" }); blank >= 0 {
				warn(fmt.Sprintf("%s:%d: %s is blank; a script sees each blank cell as None", named.File.Name, body[blank].Line, name))
			}
		}
	}
	const mostFaults = 50
	return table, fault.InFile(named.File.Name, errors.Join(faults[:min(len(faults), mostFaults)]...))
}

// rowsOf returns the header and the rows below it, from the file's one sheet or the one that is named as the table is.
func rowsOf(named op.NamedFile, encoding string) ([]sheet.Row, error) {
	sheets, err := sheet.Read(named.File.Data, encoding)
	if err != nil {
		return nil, err
	}
	sheets = slices.DeleteFunc(sheets, func(t sheet.Table) bool { return len(t.Rows) == 0 })
	if len(sheets) > 1 {
		sheets = slices.DeleteFunc(sheets, func(t sheet.Table) bool { return !strings.EqualFold(t.Sheet, named.Name) })
		if len(sheets) == 0 {
			return nil, fault.Newf("it has several sheets; call the right one %s", fault.Quote(named.Name))
		}
	}
	if len(sheets) == 0 {
		return nil, fault.Newf("the table is empty")
	}

	// Titles and notes above the header are narrower than the table.
	rows, widest := sheets[0].Rows, 0
	for _, row := range rows {
		widest = max(widest, len(row.Filled()))
	}
	rows = rows[slices.IndexFunc(rows, func(row sheet.Row) bool { return 2*len(row.Filled()) > widest }):]
	if len(rows) == 1 {
		return nil, fault.Atf("", rows[0].Line, "the table needs a header and at least one row below it")
	}
	if sheet.CountNumbers(rows[0].Cells) > 0 {
		return nil, fault.Atf("", rows[0].Line, "the table needs a header that names its columns, and this row has numbers")
	}
	return rows, nil
}

// fieldName makes a heading a name in a script: "Hit points (HP)" is hit_points_hp.
func fieldName(heading string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
}

// readColumn adds a column to the table. It holds numbers if most of its cells do, and then any
// other cell is a slip; or True and False, if all do.
func readColumn(table *engine.Table, body []sheet.Row, column int) (faults []error) {
	lean := 0
	for _, row := range body {
		if cell := row.Cell(column); cell.IsNumber() {
			lean++
		} else if cell.Text != "" {
			lean--
		}
	}
	yesOrNo := !slices.ContainsFunc(body, func(row sheet.Row) bool {
		return !slices.Contains([]string{"true", "false", ""}, strings.ToLower(row.Cell(column).Text))
	})
	for i, row := range body {
		var value any
		if cell := row.Cell(column); cell.Text != "" && yesOrNo {
			value = strings.EqualFold(cell.Text, "true")
		} else if cell.Text != "" && lean <= 0 {
			value = cell.Text
		} else if cell.Text != "" {
			var err error
			if value, err = numberIn(cell); err != nil {
				faults = append(faults, fault.Atf("", row.Line, "%s is %s; %v", table.Columns[len(table.Columns)-1], fault.Quote(cell.Text), err))
			}
		}
		table.Rows[i] = append(table.Rows[i], value)
	}
	return faults
}

func numberIn(cell sheet.Cell) (any, error) {
	x, isNumber := cell.Number()
	switch {
	case !isNumber:
		return nil, errors.New("the rest of its column are numbers")
	case cell.IsAmbiguous():
		return nil, errors.New("that mark may be for thousands or for decimals, so leave it out, or add a 0 after the decimals")
	case cell.IsPercent():
		return strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e-2", 64) // dividing would make 2.9% a little less than 0.029
	case x == math.Trunc(x) && math.Abs(x) < 1<<53:
		return int(x), nil
	}
	return x, nil
}
