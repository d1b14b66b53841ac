package sheet

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// formula matches text that a spreadsheet would run. It looks past apostrophes,
// so that the one that CSV adds can always be told from the user's own.
var formula = regexp.MustCompile(`^'*\s*[=+\-@]|^'*[\t\r]`)

// CSV writes rows of strings, ints and float64s as UTF-8 with LF line ends. Text that a
// spreadsheet would take for a formula gets a leading apostrophe, which reading takes off again.
func CSV(rows [][]any) []byte {
	records := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			records[i] = append(records[i], csvField(cell))
		}
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(records) // a Buffer takes every write
	return out.Bytes()
}

func csvField(cell any) string {
	switch cell := cell.(type) {
	case string:
		if formula.MatchString(cell) {
			return "'" + cell
		}
		return cell
	case float64:
		return strconv.FormatFloat(cell, 'f', -1, 64)
	}
	return fmt.Sprint(cell)
}

// unguard takes off the apostrophe that keeps a field from being a formula.
func unguard(field string) string {
	if strings.HasPrefix(field, "'") && formula.MatchString(field) {
		return field[1:]
	}
	return field
}
