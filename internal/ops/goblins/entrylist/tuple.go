package entrylist

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
)

const (
	openers = "([{"
	closers = ")]}"

	// Brackets with fewer numbers hold a time, a date or an aside.
	fewestInTuple = 3
)

// quotedName allows for every kind of quote, since phones and word processors replace them.
var quotedName = regexp.MustCompile(`^["'„“”‘’«»]+(.*?)["'“”‘’«»]+$`)

// smileys blanks out brackets that pair with nothing, keeping the text's length.
var smileys = strings.NewReplacer(":)", "  ", ";)", "  ", ":( ", "   ", ":(,", "   ")

// cutTuples returns what each tuple of the text has between its brackets, and the text around them.
// It finds a tuple by its numbers and then looks back, as both a name and a message may have brackets.
func cutTuples(text string) (tuples []string, rest string) {
	var around []string
	done, lastBracket := 0, -1
	for i, r := range text {
		if !strings.ContainsRune(openers+closers, r) {
			continue
		}
		if strings.ContainsRune(closers, r) && sheet.CountNumbers(splitTuple(text[lastBracket+1:i])) >= fewestInTuple {
			before := text[done:i]
			if open := opening(before); open >= 0 {
				tuples, before = append(tuples, before[open+1:]), before[:open]
			}
			around, done = append(around, before), i+1
		}
		lastBracket = i
	}
	return tuples, strings.Join(append(around, text[done:]), " ")
}

// opening returns where the bracket is that would be closed after the text, or -1.
// If a stray bracket in the name upsets the count, that is the last one opened.
func opening(text string) int {
	text = smileys.Replace(text)
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		if strings.IndexByte(closers, text[i]) >= 0 {
			depth++
		} else if strings.IndexByte(openers, text[i]) >= 0 {
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return strings.LastIndexAny(text, openers)
}

// opensBracket reports whether a name begins a bracket and does not end it, as the first cell of a tuple does.
func opensBracket(name string) bool {
	open := strings.LastIndexAny(name, openers)
	return open > strings.LastIndexAny(name, closers) && open < len(name)-1
}

// tupleSeparator is a comma, unless semicolons or tabs have left that free for decimals.
func tupleSeparator(tuple string) string {
	for _, separator := range []string{";", "\t"} {
		if strings.Count(tuple, separator) >= fewestInTuple {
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

// readTuple takes the last seven parts for the numbers and the rest for the name, which may hold commas.
func readTuple(tuple string) (f fields, problem string) {
	cells := splitTuple(tuple)
	nameParts := len(cells) - newEco
	if nameParts < 1 {
		return f, fmt.Sprintf("has %d parts; a tuple has %d: %s", len(cells), entryWidth, entryOrder)
	}
	separator := tupleSeparator(tuple)
	f[name].Text = sheet.Tidy(strings.Join(strings.Split(tuple, separator)[:nameParts], separator))
	if quoted := quotedName.FindStringSubmatch(f[name].Text); quoted != nil {
		f[name].Text = sheet.Tidy(quoted[1])
	} else if last := cells[nameParts-1]; nameParts > 1 && (last.IsNumber() || last.Text == "") {
		return f, fmt.Sprintf("has %d parts and a tuple has %d; drop any decimals, and put quotes round a name that ends in a comma and a number",
			len(cells), entryWidth)
	}
	copy(f[tech:], cells[nameParts:])
	return f, ""
}
