package entrylist

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

const (
	openingBrackets = "([{"
	closingBrackets = ")]}"

	// Brackets with fewer numbers than this hold a time, a date or a remark.
	minTupleNumbers = 3
)

// quotedName accepts every kind of quotation mark, because phones and word processors replace straight ones.
var quotedName = regexp.MustCompile(`^["'„“”‘’«»]+(.*?)["'“”‘’«»]+$`)

// smileys blanks out smileys, whose brackets have no partner. It keeps the text's length.
var smileys = strings.NewReplacer(":)", "  ", ";)", "  ", ":( ", "   ", ":(,", "   ")

// cutTuples returns the contents of each tuple in the text, and the remaining text. Names and messages may
// also have brackets, so it finds numbers before a closing bracket, and then searches back for the opening one.
func cutTuples(text string) (tuples []string, rest string) {
	var around []string
	done := 0
	lastBracket := -1
	for i, r := range text {
		if !strings.ContainsRune(openingBrackets+closingBrackets, r) {
			continue
		}
		if strings.ContainsRune(closingBrackets, r) &&
			sheet.CountNumbers(splitTuple(text[lastBracket+1:i])) >= minTupleNumbers {
			before := text[done:i]
			if open := findOpeningBracket(before); open >= 0 {
				tuples = append(tuples, before[open+1:])
				before = before[:open]
			}
			around = append(around, before)
			done = i + 1
		}
		lastBracket = i
	}
	return tuples, strings.Join(append(around, text[done:]), " ")
}

// findOpeningBracket returns the index of the bracket that is still open at the end of the text.
// If the brackets do not balance, it returns the last opening bracket, or -1 if there is none.
func findOpeningBracket(text string) int {
	text = smileys.Replace(text)
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		if strings.IndexByte(closingBrackets, text[i]) >= 0 {
			depth++
		} else if strings.IndexByte(openingBrackets, text[i]) >= 0 {
			depth--
			if depth < 0 {
				return i
			}
		}
	}
	return strings.LastIndexAny(text, openingBrackets)
}

// opensBracket reports whether a name begins a bracket and does not end it, as the first cell of a tuple does.
func opensBracket(name string) bool {
	open := strings.LastIndexAny(name, openingBrackets)
	return open > strings.LastIndexAny(name, closingBrackets) && open < len(name)-1
}

// tupleSeparator returns a semicolon or a tab if the tuple uses those, as commas may then be decimal marks.
func tupleSeparator(tuple string) string {
	for _, separator := range []string{";", "\t"} {
		if strings.Count(tuple, separator) >= minTupleNumbers {
			return separator
		}
	}
	return ","
}

func splitTuple(tuple string) (cells []sheet.Cell) {
	for part := range strings.SplitSeq(strings.TrimRight(tuple, ",; "), tupleSeparator(tuple)) {
		cells = append(cells, sheet.Cell{Text: sheet.Tidy(part)})
	}
	return cells
}

// readTuple reads the last seven parts as the numbers. The rest is the name, which may contain commas.
func readTuple(tuple string) (f fields, problem string) {
	cells := splitTuple(tuple)
	nameParts := len(cells) - entryNumbers
	if nameParts < 1 {
		return f, fmt.Sprintf("has %d parts; a tuple has %d: %s", len(cells), entryWidth, entryOrder)
	}
	separator := tupleSeparator(tuple)
	f[name].Text = sheet.Tidy(strings.Join(strings.Split(tuple, separator)[:nameParts], separator))
	if quoted := quotedName.FindStringSubmatch(f[name].Text); quoted != nil {
		f[name].Text = sheet.Tidy(quoted[1])
	} else if last := cells[nameParts-1]; nameParts > 1 && (last.IsNumber() || last.Text == "") {
		return f, fmt.Sprintf("has %d parts and a tuple has %d; drop any decimals, "+
			"and put quotes around a name that ends in a comma and a number",
			len(cells), entryWidth)
	}
	copy(f[tech:], cells[nameParts:])
	return f, ""
}
