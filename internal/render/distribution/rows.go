package distribution

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

const (
	mostRows   = 120
	rangedRows = 50
	unlikely   = 1e-4 // a tail with less chance than this may share one row
)

// A row is the values from low to high.
type row struct {
	low, high float64
}

// values lists every value that any of the distributions has.
func (v View) values() (values []float64) {
	for _, s := range v.Summaries {
		for _, o := range s.Outcomes {
			values = append(values, o.Value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// likely returns the values between the unlikely tails.
func (v View) likely() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, s := range v.Summaries {
		low, high = min(low, s.quantile(unlikely)), max(high, s.quantile(1-unlikely))
	}
	return low, high
}

// rows gives each value a row. If they are too many it folds the tails up, and then joins values into round ranges.
func (v View) rows() (rows []row) {
	values := v.values()
	low, high, width := math.Inf(-1), math.Inf(1), 0.0
	if len(values) > mostRows && !v.All {
		low, high = v.likely()
		if slices.Index(values, high)-slices.Index(values, low) > mostRows {
			width = render.RoundStep(high-low, rangedRows)
		}
	}
	key := func(value float64) float64 {
		if width > 0 {
			return math.Floor(value / width)
		}
		return value
	}
	var last float64
	for _, value := range values {
		k := key(value)
		if k < key(low) || k > key(high) {
			k = math.Inf(cmp.Compare(k, key(low)))
		}
		if len(rows) == 0 || k != last {
			rows, last = append(rows, row{low: value}), k
		}
		rows[len(rows)-1].high = value
	}
	return rows
}

func (r row) String() string {
	if r.low == r.high {
		return number(r.low)
	}
	return number(r.low) + " to " + number(r.high)
}

func number(x float64) string {
	if x == math.Trunc(x) {
		return render.Number(x, 0)
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

// inRows returns the chance of each row, and of it or any later one. Rounding makes neither 0 nor 1 of a chance that is not.
func (s Summary) inRows(rows []row) (chances, atLeast []float64) {
	chances, atLeast = make([]float64, len(rows)), make([]float64, len(rows))
	left, sum := s.Outcomes, 0.0
	for i, r := range slices.Backward(rows) {
		for ; len(left) > 0 && left[len(left)-1].Value >= r.low; left = left[:len(left)-1] {
			chances[i] += max(left[len(left)-1].Chance, math.SmallestNonzeroFloat64)
		}
		sum += chances[i]
		atLeast[i] = min(sum, math.Nextafter(1, 0))
		if len(left) == 0 {
			atLeast[i] = s.ends()
		}
	}
	return chances, atLeast
}
