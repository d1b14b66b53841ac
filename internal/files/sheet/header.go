package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Column describes a column to look for in a header.
type Column struct {
	Name     string
	Aliases  []string
	Optional bool
}

// A Header is a row that was matched against a list of Columns.
type Header struct {
	Row
	Places   []int    // the index of each Column in the row, or -1 if it is missing
	Known    int      // how many Columns were found; a row with too few is not a header
	Problems []string // a message for each Column that is missing or appears twice
}

// HeaderReader returns a function that looks for the columns in a row. Only letters and digits are
// compared, ignoring case and accents, so "%NewTech" and "new tech (%)" both match new_tech.
// If a name does not match, it is tried again without any remark in brackets, as in "week (1-3000)".
func HeaderReader(columns []Column) func(Row) Header {
	byKey := map[string]int{}
	for i, column := range columns {
		for _, name := range append([]string{column.Name}, column.Aliases...) {
			byKey[nameKey(name)] = i
		}
	}
	return func(row Row) Header {
		header := Header{Row: row, Places: slices.Repeat([]int{-1}, len(columns))}
		var unmatched []string
		for index, cell := range row.Cells {
			i, known := byKey[nameKey(cell.Text)]
			if remark := strings.IndexAny(cell.Text, "(["); !known && remark > 0 {
				i, known = byKey[nameKey(cell.Text[:remark])]
			}
			switch {
			case !known:
				unmatched = append(unmatched, cell.Text)
			case header.Places[i] < 0:
				header.Places[i] = index
				header.Known++
			default:
				first := header.Places[i]
				header.Problems = append(header.Problems, fmt.Sprintf(
					"columns %d (%s) and %d (%s) both mean %s; rename or delete one",
					first+1, fault.Quote(row.Cell(first).Text), index+1, fault.Quote(cell.Text), columns[i].Name))
			}
		}
		for i, column := range columns {
			if header.Known > 0 && header.Places[i] < 0 && !column.Optional {
				header.Problems = append(header.Problems, missingColumnMessage(column.Name, unmatched))
			}
		}
		return header
	}
}

func missingColumnMessage(name string, unmatched []string) string {
	unmatched = slices.DeleteFunc(slices.Clone(unmatched), func(s string) bool {
		return s == "" || len(s) > maxNameLength
	})
	if guess := fault.Nearest(name, unmatched); guess != "" {
		return fmt.Sprintf("the header has no column %s; if %s is meant, rename it", name, fault.Quote(guess))
	}
	return fmt.Sprintf("the header has no column %s; add it, or give that name to the column that holds it", name)
}

const maxNameLength = 100

// nameKey returns a name's letters and digits, in lower case and without accents.
func nameKey(name string) string {
	if len(name) > maxNameLength {
		return ""
	}
	return strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		switch {
		case r == 'ł': // Unicode does not decompose this into a letter and an accent
			return 'l'
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return r
		}
		return -1
	}, norm.NFKD.String(name))
}
