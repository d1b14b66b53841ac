package distribution

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A View is one distribution, or several side by side.
type View struct {
	Label     string   // what the values are, such as "Total"
	Names     []string // one for each summary
	Summaries []Summary
	All       bool // every value gets a row, however many there are
}

// Figures returns the mean, deviation and quartiles: in a line for one distribution, and in a table for several.
func (v View) Figures() string {
	table := render.NewTable("<", "Mean", "Deviation", "Least", "Lower quartile", "Median", "Upper quartile", "Most")
	for i, s := range v.Summaries {
		if len(s.Outcomes) == 0 {
			continue
		}
		mean, deviation := rounded(s.Mean), rounded(s.Deviation)
		least, most := number(s.Outcomes[0].Value), number(s.Outcomes[len(s.Outcomes)-1].Value)
		lower, median, upper := number(s.Quartiles[0]), number(s.Quartiles[1]), number(s.Quartiles[2])
		if len(v.Summaries) == 1 {
			if fraction := s.MeanFraction.short(); fraction != "" && !s.MeanFraction.IsInt() {
				mean += " (" + fraction + ")"
			}
			return fmt.Sprintf("%s: mean %s, deviation %s, quartiles %s / %s / %s, from %s to %s\n",
				v.Names[i], mean, deviation, lower, median, upper, least, most)
		}
		table.Add(v.Names[i], mean, deviation, least, lower, median, upper, most)
	}
	return table.String()
}

func rounded(x float64) string {
	if math.Abs(x) < 1 {
		return fmt.Sprintf("%.4g", x)
	}
	return strings.TrimSuffix(strings.TrimRight(render.Number(x, 3), "0"), ".")
}

// short returns "" for a fraction that is unknown, or too long to take in.
func (f Fraction) short() string {
	if f.Rat == nil || f.Denom().BitLen() > 24 {
		return ""
	}
	return f.RatString()
}

// Table returns each value's chance, and its chance of at least that, with bars.
func (v View) Table() string {
	rows, titles := v.rows(), []string{v.Label}
	cells := make([][]any, len(rows))
	for i, r := range rows {
		cells[i] = []any{r}
	}
	chances, atLeast, tallest := make([][]float64, len(v.Summaries)), make([][]float64, len(v.Summaries)), 0.0
	for n, s := range v.Summaries {
		chances[n], atLeast[n] = s.inRows(rows)
		tallest = max(tallest, slices.Max(append(chances[n], 0)))
	}
	barWidth := map[int]int{1: 40, 2: 20, 3: 8}[len(v.Summaries)]
	for n, name := range v.Names {
		if len(v.Summaries) == 1 {
			name = "Chance"
		}
		titles = append(titles, " "+name, "At least", "<") // the space keeps a name from being read as an alignment
		for i := range rows {
			if chances[n][i] == 0 {
				cells[i] = append(cells[i], "", "", "")
				continue
			}
			cells[i] = append(cells[i], render.Percent(chances[n][i], 2), render.Percent(atLeast[n][i], 2), render.Bar(chances[n][i]/tallest, barWidth))
		}
	}
	if fractions := v.fractions(len(rows)); fractions != nil {
		titles = slices.Insert(titles, 1, "Exactly")
		for i := range cells {
			cells[i] = slices.Insert(cells[i], 1, any(fractions[i]))
		}
	}
	table := render.NewTable(titles...)
	for _, row := range cells {
		table.Add(row...)
	}
	return table.String()
}

// fractions returns nil unless there is one distribution, with a short fraction for each row.
func (v View) fractions(rows int) (fractions []string) {
	if len(v.Summaries) != 1 || len(v.Summaries[0].Outcomes) != rows {
		return nil
	}
	for _, o := range v.Summaries[0].Outcomes {
		if fractions = append(fractions, o.Fraction.short()); fractions[len(fractions)-1] == "" {
			return nil
		}
	}
	return fractions
}

// Folded reports whether the table has rows that stand for several values.
func (v View) Folded() bool { return len(v.rows()) < len(v.values()) }
