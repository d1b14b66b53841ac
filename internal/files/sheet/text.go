package sheet

import (
	"regexp"
	"strings"
)

// separatorLine is the first line by which a file tells Excel its separator.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([\t -~])"?[,;\t ]*\n`)

func readText(text string) (Table, error) {
	if hint := separatorLine.FindStringSubmatch(text); hint != nil {
		return split("\n"+text[len(hint[0]):], hint[1][0])
	}
	return split(text, likeliestSeparator(text))
}

// likeliestSeparator is the one that makes the most rows and numbers of the text's beginning.
// Counting the marks themselves would not do: "60,00%;40,00%" has more commas than semicolons.
func likeliestSeparator(text string) byte {
	text = strings.TrimLeft(text, "\n")
	sample := text[:min(len(text), maxRowText)]
	likeliest, best := byte(','), 0
	for _, separator := range []byte("\t;|, ") {
		table, _ := split(sample, separator) // a sample is within every limit
		score := 0
		for _, row := range table.Rows {
			if len(row.Cells) < 2 {
				continue
			}
			score += CountNumbers(row.Cells)
			if separator != ' ' { // any sentence has spaces
				score++
			}
		}
		if score > best {
			likeliest, best = separator, score
		}
	}
	return likeliest
}

func split(text string, separator byte) (Table, error) {
	var table Table
	var spent budget
	for line := 1; text != ""; {
		// The row is cut from a window just over the limit, so no line takes more memory than that.
		cells, length := cutRow(text[:min(len(text), maxRowText+1)], separator)
		row := Row{Line: line, Text: text[:length], Cells: cells}
		if len(row.Filled()) > 0 || length > maxRowText {
			if err := spent.spend(line, len(cells), length); err != nil {
				return Table{}, err
			}
			row.Text = Tidy(row.Text)
			table.Rows = append(table.Rows, row)
		}
		line += 1 + strings.Count(text[:length], "\n")
		text = strings.TrimPrefix(text[length:], "\n")
	}
	return table, nil
}

// cutRow returns the cells of the text's first row, and the row's length in bytes.
func cutRow(text string, separator byte) (cells []Cell, length int) {
	rest := text
	for more := rest[0] != '\n'; more; {
		var field string
		field, rest = cutField(rest, separator)
		cells = append(cells, Cell{Text: Tidy(unguard(field))})
		rest, more = strings.CutPrefix(rest, string(separator))
	}
	if separator == ' ' {
		cells = joinWords(cells)
	}
	return cells, len(text) - len(rest)
}

// cutField cuts the text before the separator or line end that closes its first field.
// A quote counts only if its partner ends the field. In encoding/csv a stray one,
// as in a pasted message, would either fail the file or swallow the rows after it.
func cutField(text string, separator byte) (field, rest string) {
	ends := string(separator) + "\n"
	text = strings.TrimLeft(text, " ")
	if inside, after, ok := cutQuoted(text); ok {
		if separator != ' ' {
			after = strings.TrimLeft(after, " ")
		}
		if after == "" || strings.Contains(ends, after[:1]) {
			return inside, after
		}
	}
	if end := strings.IndexAny(text, ends); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// cutQuoted cuts off the text's beginning, if that is in quotes. Within them, "" stands for one.
func cutQuoted(text string) (inside, after string, ok bool) {
	after, ok = strings.CutPrefix(text, `"`)
	for ok {
		if _, after, ok = strings.Cut(after, `"`); ok && !strings.HasPrefix(after, `"`) {
			return strings.ReplaceAll(text[1:len(text)-len(after)-1], `""`, `"`), after, true
		}
		after = strings.TrimPrefix(after, `"`)
	}
	return "", "", false
}

// joinWords mends what splitting at spaces broke in a row of data: "Żółte Kły" and "60 %".
// A row with no numbers is left alone, as it may be a header.
func joinWords(words []Cell) []Cell {
	if CountNumbers(words) == 0 {
		return words
	}
	var cells []Cell
	for start, end := 0, 1; start < len(words); end++ {
		if end < len(words) && (words[end].Text == "%" || !words[start].IsNumber() && !words[end].IsNumber()) {
			continue
		}
		cells = append(cells, Cell{Text: Tidy(joinCells(words[start:end], " "))})
		start = end
	}
	return cells
}
