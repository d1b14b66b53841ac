package sheet

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A Cell is one value of a table.
type Cell struct {
	Text string // as it is displayed, after [Tidy]

	stored string // the number that a workbook stores, if its format displays something else
}

var (
	decimalPattern = regexp.MustCompile(`^[+-]?((\d+|\d{1,3}( \d{3})+)([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?$`)
	// 1.000 and 1,000 are a thousand in some countries, and one in the others.
	ambiguousPattern = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// Exact returns the cell's text, with any digits that its format hides.
// For example, a stored 0.505 that is displayed as "51%" gives "50.5%".
func (c Cell) Exact() string { return cmp.Or(c.stored, c.Text) }

// IsPercent reports whether the cell has a percent sign.
func (c Cell) IsPercent() bool { return strings.HasSuffix(width.Narrow.String(c.Exact()), "%") }

// IsNumber reports whether [Cell.Number] can read the cell.
func (c Cell) IsNumber() bool {
	_, ok := c.Number()
	return ok
}

// Number parses the cell as a number with a decimal point or a decimal comma. A percent sign is ignored:
// "60", "60.0", "60 %" and "60,00%" are all 60.
func (c Cell) Number() (float64, bool) {
	const maxLength = 100
	if len(c.Exact()) > maxLength || !strings.ContainsFunc(c.Exact(), unicode.IsDigit) {
		return 0, false
	}
	text := strings.ReplaceAll(width.Narrow.String(c.Exact()), "−", "-")
	text = strings.TrimSpace(strings.TrimSuffix(text, "%"))
	if !decimalPattern.MatchString(text) || strings.HasSuffix(text, ",") {
		return 0, false
	}
	text = strings.Replace(text, ",", ".", 1)
	text = strings.ReplaceAll(text, " ", "")
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// IsAmbiguous reports whether the cell is text such as 1,200, which means 1200 in some countries and 1.2 in others.
func (c Cell) IsAmbiguous() bool { return c.stored == "" && ambiguousPattern.MatchString(c.Text) }

// Whole parses the cell as an integer. Its error is written to follow a prefix such as `exp is "x"; `.
func (c Cell) Whole() (int, error) {
	number, ok := c.Number()
	switch {
	case c.IsAmbiguous():
		return 0, errors.New("the separator may be for thousands or for decimals, so write a whole number without it")
	case !ok || number != math.Trunc(number):
		return 0, errors.New("it must be a whole number")
	case math.Abs(number) > math.MaxInt32:
		return 0, errors.New("it must be far smaller")
	}
	return int(number), nil
}

// CountNumbers returns how many of the cells are numbers.
func CountNumbers(cells []Cell) int {
	count := 0
	for _, cell := range cells {
		if cell.IsNumber() {
			count++
		}
	}
	return count
}

// Tidy removes the invisible differences that copying and pasting adds to text. It replaces every kind of
// space with a plain one, composes accents (NFC), and trims spaces and invisible marks from both ends.
func Tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, text)
	return norm.NFC.String(strings.Trim(text, " \t\r\n\u200b\u200e\u200f\u2060\ufeff"))
}

func joinCells(cells []Cell, between string) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = cell.Text
	}
	return strings.Join(texts, between)
}
