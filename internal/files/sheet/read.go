package sheet

import (
	"bytes"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Limits on a file's contents, far above any table that a person keeps.
const (
	maxCells   = 500_000
	maxText    = 32 << 20 // in bytes, of all rows
	maxRowText = 64 << 10
)

// A Table is a text file, or one sheet of a workbook.
type Table struct {
	Sheet string // the sheet's name; empty for text
	Rows  []Row  // without the blank ones
}

// A Row is one record of a table. Blank cells keep their places, so columns line up.
type Row struct {
	Line  int    // where it starts, from 1
	Text  string // as it was typed; in a workbook, its cells with tabs between them
	Cells []Cell
}

// Cell returns the row's cell in a column, from 0. Outside the row, cells are blank.
func (r Row) Cell(column int) Cell {
	if column < 0 || column >= len(r.Cells) {
		return Cell{}
	}
	return r.Cells[column]
}

// Filled returns the row's cells from the first that is not blank to the last.
func (r Row) Filled() []Cell {
	cells := r.Cells
	for len(cells) > 0 && cells[0].Text == "" {
		cells = cells[1:]
	}
	for len(cells) > 0 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Read returns each sheet of an xlsx workbook, or the one table of a text file, telling them
// apart by content. Text with no byte-order mark is in the named encoding; "" means UTF-8.
// Its faults name no file: see [fault.In].
func Read(data []byte, encoding string) ([]Table, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, fault.Newf("this is an old .xls file, or it has a password; save it as xlsx or CSV, with no password")
	}
	text, err := Decode(data, encoding)
	if err != nil {
		return nil, err
	}
	table, err := readText(text)
	if err != nil {
		return nil, err
	}
	return []Table{table}, nil
}

// A budget counts what has been read of one file, to hold it to the limits.
type budget struct{ cells, text int }

func (b *budget) spend(line, cells, text int) error {
	b.cells += cells
	b.text += text
	switch {
	case text > maxRowText:
		return fault.Atf("", line, "the row is longer than %d KiB; a table has one short row a line", maxRowText>>10)
	case b.cells > maxCells || b.text > maxText:
		return fault.Newf("the table is too large; the most is %d cells and %d MiB of text", maxCells, maxText>>20)
	}
	return nil
}
