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
	Text string // as a person sees it, made tidy

	stored string // the number that a workbook holds, if its format shows something else
}

var (
	decimal = regexp.MustCompile(`^[+-]?((\d+|\d{1,3}( \d{3})+)([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?$`)
	// 1.000 and 1,000 are a thousand in some countries, and one in the others.
	grouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// Exact is the cell's text, unless a format hides digits: a stored 0.505 shown as "51%" is "50.5%".
func (c Cell) Exact() string { return cmp.Or(c.stored, c.Text) }

// IsPercent reports whether the cell has a percent sign.
func (c Cell) IsPercent() bool { return strings.HasSuffix(width.Narrow.String(c.Exact()), "%") }

// IsNumber reports whether [Cell.Number] can read the cell.
func (c Cell) IsNumber() bool {
	_, ok := c.Number()
	return ok
}

// Number reads a number with a decimal point or comma. A percent sign does not scale it:
// "60", "60.0", "60 %" and "60,00%" are all 60.
func (c Cell) Number() (float64, bool) {
	const longest = 100
	if len(c.Exact()) > longest || !strings.ContainsFunc(c.Exact(), unicode.IsDigit) {
		return 0, false
	}
	text := strings.ReplaceAll(width.Narrow.String(c.Exact()), "−", "-")
	text = strings.TrimSpace(strings.TrimSuffix(text, "%"))
	if !decimal.MatchString(text) || strings.HasSuffix(text, ",") {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(strings.Replace(text, ",", ".", 1), " ", ""), 64)
	return number, err == nil
}

// IsAmbiguous reports whether the cell is text such as 1,200, which means a thousand times more in some countries.
func (c Cell) IsAmbiguous() bool { return c.stored == "" && grouped.MatchString(c.Text) }

// Whole reads a whole number. Its error says what would be right, to follow `exp is "x"; `.
func (c Cell) Whole() (int, error) {
	number, ok := c.Number()
	switch {
	case c.IsAmbiguous():
		return 0, errors.New("that mark may be for thousands or for decimals, so write a whole number without it")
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

// Tidy undoes what copying does to text unseen. It makes every kind of space a plain one,
// composes accents (NFC), and trims spaces and invisible marks from both ends.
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
