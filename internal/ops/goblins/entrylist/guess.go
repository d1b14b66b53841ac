package entrylist

import (
	"strings"
	"unicode"

	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

// looksLikeEntry tells an entry, however faulty, from a title, a note or chatter.
func looksLikeEntry(row sheet.Row) bool {
	const longerThanPhoneNumber = 5
	cells := row.Filled()
	return longestRun(cells) >= 2 ||
		len(cells) >= entryWidth && sheet.CountNumbers(cells) > 0 ||
		longestRun(words(row.Text)) >= longerThanPhoneNumber
}

// doubtAbout says why a row that does not look like an entry is still worth a warning, if it is.
func doubtAbout(row sheet.Row) string {
	cells := row.Filled()
	digitRuns := strings.FieldsFunc(row.Text, func(r rune) bool { return !unicode.IsDigit(r) })
	switch {
	case len(cells) >= entryWidth && hasWords(row.Text):
		return "it is neither an entry nor a known header; with no header, the columns are " + entryOrder
	case sheet.CountNumbers(cells[1:]) > 0 || len(digitRuns) >= newEco || longestRun(words(row.Text)) >= fewestInTuple:
		return "if it is an entry, write it as " + entryOrder
	}
	return ""
}

// longestRun is the most numbers that stand side by side.
func longestRun(cells []sheet.Cell) int {
	longest, run := 0, 0
	for _, cell := range cells {
		if run++; !cell.IsNumber() {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// words splits text at everything that anyone puts between numbers. Dates and times stay whole.
func words(text string) (cells []sheet.Cell) {
	isBetween := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|%"`+openers+closers, r) }
	for word := range strings.FieldsFuncSeq(text, isBetween) {
		cells = append(cells, sheet.Cell{Text: word})
	}
	return cells
}

// hasWords is false for a ruled line, or a row of units such as "%".
func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
