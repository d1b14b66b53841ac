package entrylist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

// A tableReader goes down a table, and decides what each row is.
type tableReader struct {
	*list
	isText    bool          // only there can a stray separator move a row's cells
	header    *sheet.Header // the last one met, if any
	blamed    int           // the line of the last header whose problems were reported
	firstBare int           // the line of the first row that was read with no header
}

func readTable(table sheet.Table) *list {
	r := tableReader{list: &list{table: table}, isText: table.Sheet == ""}
	for _, row := range table.Rows {
		if r.overfull() {
			break
		}
		r.readRow(row)
	}
	return r.list
}

func (r *tableReader) readRow(row sheet.Row) {
	f := r.fieldsOf(row)
	// A whole row may quote a tuple in its remarks, but a name that opens a bracket starts one.
	isWhole := f.numbers() == newEco && !opensBracket(f[name].Text)
	if !isWhole && r.readTuples(row) {
		return
	}
	isEntry := looksLikeEntry(row)
	if !isEntry && r.takeHeader(row) {
		return
	}
	switch {
	case r.hasGoodHeader() && (isEntry || f.numbers() > 0):
		r.readUnderHeader(row, f)
	case r.hasGoodHeader() && hasWords(row.Text):
		r.skip(row, "it has no numbers in the columns for them")
	case !isEntry:
		if doubt := doubtAbout(row); doubt != "" {
			r.skip(row, doubt)
		}
	case r.header == nil:
		r.readWithoutHeader(row, f)
	case r.blamed != r.header.Line:
		// A faulty header matters only now that a row needs it. Above tuples, it is just talk of the rules.
		r.blamed = r.header.Line
		for _, problem := range r.header.Problems {
			r.faults.add(r.header.Line, problem)
		}
	}
}

func (r *tableReader) hasGoodHeader() bool { return r.header != nil && len(r.header.Problems) == 0 }

func (r *tableReader) fieldsOf(row sheet.Row) (f fields) {
	if !r.hasGoodHeader() {
		copy(f[:entryWidth], row.Filled())
		return f
	}
	for field, place := range r.header.Places {
		f[field] = row.Cell(place)
	}
	return f
}

// takeHeader reports whether the row is a header. If so, it holds for the rows that follow.
func (r *tableReader) takeHeader(row sheet.Row) bool {
	header := readHeader(row)
	if header.Known < 2 {
		return false
	}
	present := slices.DeleteFunc(slices.Clone(header.Places[:entryWidth]), func(place int) bool { return place < 0 })
	reordered := !slices.IsSorted(present)
	if opensBracket(row.Filled()[0].Text) { // not a table's header, but the pattern of a tuple
		if reordered {
			r.faults.add(row.Line, "tuples in this order cannot be read; theirs is always ("+entryOrder+")")
		}
		return true
	}
	if reordered && r.firstBare > 0 {
		r.faults.add(r.firstBare, fmt.Sprintf("this row is above the header on line %d; move the header to the top", row.Line))
	}
	r.header, r.firstBare = &header, 0
	return true
}

func (r *tableReader) readUnderHeader(row sheet.Row, f fields) {
	width := len(r.header.Cells)
	switch {
	case len(row.Filled()) == 1 && looksLikeEntry(row):
		r.refuse(row.Line, row.Text, oneCell)
	case r.isText && row.Cell(width).IsNumber():
		r.refuse(row.Line, row.Text, fmt.Sprintf("has more cells than the header's %d; %s", width, straySeparator))
	default:
		r.add(row.Line, f)
	}
}

func (r *tableReader) readWithoutHeader(row sheet.Row, f fields) {
	if r.firstBare == 0 {
		r.firstBare = row.Line
	}
	switch cells := row.Filled(); {
	case len(cells) == 1:
		r.refuse(row.Line, row.Text, oneCell)
	case opensBracket(f[name].Text):
		r.refuse(row.Line, row.Text, "has a bracket that is not closed; write the whole tuple on one line")
	case len(cells) < entryWidth:
		r.refuse(row.Line, row.Text, fmt.Sprintf("has %d cells; an entry has %d: %s", len(cells), entryWidth, entryOrder))
	case len(cells) > entryWidth && cells[entryWidth].IsNumber():
		r.refuse(row.Line, row.Text, fmt.Sprintf("has %d cells and an entry has %d; add a header to name the columns, or %s",
			len(cells), entryWidth, straySeparator))
	default:
		r.add(row.Line, f)
	}
}

const (
	oneCell        = "is all in one cell; split it into columns like the other rows, or write it as a tuple, in brackets and with commas"
	straySeparator = "put quotes round any name or number that holds the separator"
)

// readTuples reports whether the row holds any tuples, and reads them.
func (r *tableReader) readTuples(row sheet.Row) bool {
	if tuples, _ := cutTuples(row.Text); tuples == nil {
		return false
	}
	for i, text := range strings.Split(row.Text, "\n") {
		line := row.Line
		if r.isText {
			line += i
		}
		tuples, rest := cutTuples(text)
		for _, tuple := range tuples {
			if f, problem := readTuple(tuple); problem != "" {
				r.refuse(line, tuple, problem)
			} else {
				r.add(line, f)
			}
		}
		if longestRun(words(rest)) >= fewestInTuple {
			r.refuse(line, sheet.Tidy(rest), "has numbers outside brackets; write each entry on one line, as ("+entryOrder+")")
		}
	}
	return true
}

func (r *tableReader) skip(row sheet.Row, why string) {
	r.warnings.add(row.Line, "skipped "+fault.Quote(row.Text)+": "+why)
}
