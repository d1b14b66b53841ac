package entrylist

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

// A tableReader classifies each row of a table as a header, an entry, tuples, or something to skip.
type tableReader struct {
	*list
	isText              bool          // the table is a text file, where an unquoted separator can shift cells
	header              *sheet.Header // the most recent header, or nil
	reportedHeaderLine  int           // the line of the last header whose problems were reported
	firstHeaderlessLine int           // the line of the first row that was read with no header
}

func readTable(table sheet.Table) *list {
	r := tableReader{list: &list{table: table}, isText: table.Sheet == ""}
	for _, row := range table.Rows {
		if r.hasTooManyEntries() {
			break
		}
		r.readRow(row)
	}
	return r.list
}

func (r *tableReader) readRow(row sheet.Row) {
	f := r.fieldsOf(row)
	// A row with all seven numbers is an entry, even if a note in it quotes a tuple.
	// But if its name has an unclosed bracket, the row is a tuple that was split at its commas.
	hasAllNumbers := f.countNumbers() == entryNumbers && !opensBracket(f[name].Text)
	if !hasAllNumbers && r.readTuples(row) {
		return
	}
	isEntry := looksLikeEntry(row)
	if !isEntry && r.tryHeader(row) {
		return
	}
	switch {
	case r.hasValidHeader() && (isEntry || f.countNumbers() > 0):
		r.readUnderHeader(row, f)
	case r.hasValidHeader() && hasWords(row.Text):
		r.skip(row, "it has no numbers in the columns for them")
	case !isEntry:
		if warning := skipWarning(row); warning != "" {
			r.skip(row, warning)
		}
	case r.header == nil:
		r.readWithoutHeader(row, f)
	case r.reportedHeaderLine != r.header.Line:
		// Report a header's problems only when a row needs that header.
		// Above tuples, it may be just a message that lists the columns.
		r.reportedHeaderLine = r.header.Line
		for _, problem := range r.header.Problems {
			r.faults.add(r.header.Line, problem)
		}
	}
}

func (r *tableReader) hasValidHeader() bool { return r.header != nil && len(r.header.Problems) == 0 }

func (r *tableReader) fieldsOf(row sheet.Row) (f fields) {
	if !r.hasValidHeader() {
		copy(f[:entryWidth], row.Filled())
		return f
	}
	for field, place := range r.header.Places {
		f[field] = row.Cell(place)
	}
	return f
}

// tryHeader reports whether the row is a header. If so, it applies to the rows that follow.
func (r *tableReader) tryHeader(row sheet.Row) bool {
	header := readHeader(row)
	if header.Known < 2 {
		return false
	}
	present := slices.DeleteFunc(slices.Clone(header.Places[:entryWidth]), func(place int) bool { return place < 0 })
	reordered := !slices.IsSorted(present)
	if opensBracket(row.Filled()[0].Text) { // this shows the format of a tuple, and is not a header
		if reordered {
			r.faults.add(row.Line, "tuples in this order cannot be read; the order must be ("+entryOrder+")")
		}
		return true
	}
	if reordered && r.firstHeaderlessLine > 0 {
		r.faults.add(r.firstHeaderlessLine,
			fmt.Sprintf("this row is above the header on line %d; move the header to the top", row.Line))
	}
	r.header = &header
	r.firstHeaderlessLine = 0
	return true
}

func (r *tableReader) readUnderHeader(row sheet.Row, f fields) {
	width := len(r.header.Cells)
	switch {
	case len(row.Filled()) == 1 && looksLikeEntry(row):
		r.reject(row.Line, row.Text, oneCellProblem)
	case r.isText && row.Cell(width).IsNumber():
		r.reject(row.Line, row.Text,
			fmt.Sprintf("has more cells than the header's %d; %s", width, quoteSeparatorHint))
	default:
		r.add(row.Line, f)
	}
}

func (r *tableReader) readWithoutHeader(row sheet.Row, f fields) {
	if r.firstHeaderlessLine == 0 {
		r.firstHeaderlessLine = row.Line
	}
	switch cells := row.Filled(); {
	case len(cells) == 1:
		r.reject(row.Line, row.Text, oneCellProblem)
	case opensBracket(f[name].Text):
		r.reject(row.Line, row.Text, "has a bracket that is not closed; write the whole tuple on one line")
	case len(cells) < entryWidth:
		r.reject(row.Line, row.Text,
			fmt.Sprintf("has %d cells; an entry has %d: %s", len(cells), entryWidth, entryOrder))
	case len(cells) > entryWidth && cells[entryWidth].IsNumber():
		r.reject(row.Line, row.Text,
			fmt.Sprintf("has %d cells and an entry has %d; add a header to name the columns, or %s",
				len(cells), entryWidth, quoteSeparatorHint))
	default:
		r.add(row.Line, f)
	}
}

const (
	oneCellProblem = "is all in one cell; split it into columns like the other rows, " +
		"or write it as a tuple, in brackets and with commas"
	quoteSeparatorHint = "put quotes around any name or number that contains the separator"
)

// readTuples reads the tuples in a row, and reports whether there were any.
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
				r.reject(line, tuple, problem)
			} else {
				r.add(line, f)
			}
		}
		if longestNumberRun(words(rest)) >= minTupleNumbers {
			r.reject(line, sheet.Tidy(rest),
				"has numbers outside brackets; write each entry on one line, as ("+entryOrder+")")
		}
	}
	return true
}

func (r *tableReader) skip(row sheet.Row, why string) {
	r.warnings.add(row.Line, "skipped "+fault.Quote(row.Text)+": "+why)
}

// looksLikeEntry reports whether a row is meant as an entry, even an invalid one, and not as a title or a note.
func looksLikeEntry(row sheet.Row) bool {
	const minNumbersInText = 5 // more groups of digits than a phone number has
	cells := row.Filled()
	return longestNumberRun(cells) >= 2 ||
		len(cells) >= entryWidth && sheet.CountNumbers(cells) > 0 ||
		longestNumberRun(words(row.Text)) >= minNumbersInText
}

// skipWarning returns the warning for skipping a row that does not look like an entry, or "" if none is needed.
func skipWarning(row sheet.Row) string {
	cells := row.Filled()
	digitRuns := strings.FieldsFunc(row.Text, func(r rune) bool { return !unicode.IsDigit(r) })
	switch {
	case len(cells) >= entryWidth && hasWords(row.Text):
		return "it is neither an entry nor a known header; with no header, the columns are " + entryOrder
	case sheet.CountNumbers(cells[1:]) > 0 || len(digitRuns) >= entryNumbers ||
		longestNumberRun(words(row.Text)) >= minTupleNumbers:
		return "if it is an entry, write it as " + entryOrder
	}
	return ""
}

// longestNumberRun returns the largest count of consecutive cells that hold numbers.
func longestNumberRun(cells []sheet.Cell) int {
	longest, run := 0, 0
	for _, cell := range cells {
		if cell.IsNumber() {
			run++
		} else {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// words splits text at spaces, separators and brackets. It does not split dates or times.
func words(text string) (cells []sheet.Cell) {
	isSeparator := func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`,;|%"`+openingBrackets+closingBrackets, r)
	}
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		cells = append(cells, sheet.Cell{Text: word})
	}
	return cells
}

// hasWords reports whether text has a letter or a digit. A row of dashes, or of units such as "%", has none.
func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
