package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Column is one that a reader looks for.
type Column struct {
	Name     string
	Aliases  []string
	Optional bool
}

// A Header is a row, taken as the names of columns.
type Header struct {
	Row
	Places   []int    // where each Column stands, from 0, or -1
	Known    int      // how many Columns it has; a row with too few is no header
	Problems []string // each Column that is missing or named twice, and how to mend it
}

// HeaderReader returns a function that looks for the columns in a row. Names match by their
// letters and digits alone, whatever the case and accents: "%NewTech" and "new tech (%)" are new_tech.
// A remark in brackets, as in "week (1-3000)", is left out if the name does not match with it.
func HeaderReader(columns []Column) func(Row) Header {
	byKey := map[string]int{}
	for i, column := range columns {
		for _, name := range append([]string{column.Name}, column.Aliases...) {
			byKey[key(name)] = i
		}
	}
	return func(row Row) Header {
		header := Header{Row: row, Places: slices.Repeat([]int{-1}, len(columns))}
		var strangers []string
		for place, cell := range row.Cells {
			i, known := byKey[key(cell.Text)]
			if remark := strings.IndexAny(cell.Text, "(["); !known && remark > 0 {
				i, known = byKey[key(cell.Text[:remark])]
			}
			switch {
			case !known:
				strangers = append(strangers, cell.Text)
			case header.Places[i] < 0:
				header.Places[i] = place
				header.Known++
			default:
				header.Problems = append(header.Problems, fmt.Sprintf(
					"columns %d (%s) and %d (%s) both mean %s; rename or delete one",
					header.Places[i]+1, fault.Quote(row.Cell(header.Places[i]).Text), place+1, fault.Quote(cell.Text), columns[i].Name))
			}
		}
		for i, column := range columns {
			if header.Known > 0 && header.Places[i] < 0 && !column.Optional {
				header.Problems = append(header.Problems, missing(column.Name, strangers))
			}
		}
		return header
	}
}

func missing(name string, strangers []string) string {
	strangers = slices.DeleteFunc(slices.Clone(strangers), func(s string) bool { return s == "" || len(s) > longestName })
	if guess := fault.Nearest(name, strangers); guess != "" {
		return fmt.Sprintf("the header has no column %s; if %s is meant, rename it", name, fault.Quote(guess))
	}
	return fmt.Sprintf("the header has no column %s; add it, or give that name to the column that holds it", name)
}

const longestName = 100

// key is equal for the spellings of one name.
func key(name string) string {
	if len(name) > longestName {
		return ""
	}
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); {
		case r == 'ł': // Unicode does not take its stroke for an accent
			return 'l'
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return r
		}
		return -1
	}, norm.NFKD.String(name))
}
