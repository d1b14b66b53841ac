package dice

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
	"github.com/ludoprobe/ludoprobe/odds/dice"
)

// maxFractionDigits limits the total length of the fractions in one JSON document.
const maxFractionDigits = 100_000_000

type result struct {
	in    input
	rolls []rollResult
}

// A rollResult is the distribution of one expression.
type rollResult struct {
	Expression string  `json:"expression"`
	CutOff     float64 `json:"cut_off"`
	Note       string  `json:"note,omitempty"`
	distribution.Summary

	dist odds.Dist[int]
}

// newRollResult includes the outcomes' fractions only if they are short. Long ones are left
// to MarshalJSON, because reducing them takes longer than everything else.
func newRollResult(expression string, evaluated dice.Result) rollResult {
	outcomes := make([]lab.Outcome, 0, evaluated.Dist.Len())
	for value, chance := range evaluated.Dist.Floats() {
		outcomes = append(outcomes, lab.Outcome{Value: float64(value), Chance: chance})
	}
	r := rollResult{
		Expression: strings.Join(strings.Fields(expression), " "),
		CutOff:     evaluated.CutOff,
		Summary:    distribution.Of(outcomes),
		dist:       evaluated.Dist,
	}
	r.MeanFraction.Rat = odds.Mean(r.dist)
	r.Mean, _ = r.MeanFraction.Float64()
	if r.dist.Total().IsInt64() {
		r.addFractions()
	}
	return r
}

// addFractions replaces the slice of outcomes instead of modifying it, because copies of r may share it.
func (r *rollResult) addFractions() {
	withFractions := make([]distribution.Outcome, 0, len(r.Outcomes))
	for _, chance := range r.dist.Chances() {
		outcome := r.Outcomes[len(withFractions)]
		outcome.Fraction.Rat = chance
		withFractions = append(withFractions, outcome)
	}
	r.Outcomes = withFractions
}

// fractionDigits estimates the length of all fractions: each has two numbers, and a bit is about 0.3 digits.
func (r *rollResult) fractionDigits() int { return r.dist.Len() * r.dist.Total().BitLen() * 6 / 10 }

// A rollList is the JSON form of a result with several expressions.
type rollList struct {
	Rolls []rollResult `json:"rolls"`
}

// Shapes implements op.Shaped.
func (*result) Shapes() []any { return []any{rollResult{}, rollList{}} }

// MarshalJSON encodes a single expression as a rollResult, and several as a rollList.
func (r *result) MarshalJSON() ([]byte, error) {
	rolls := slices.Clone(r.rolls)
	if !r.in.Brief {
		digitsLeft := maxFractionDigits
		for i := range rolls {
			if digits := rolls[i].fractionDigits(); digits <= digitsLeft {
				rolls[i].addFractions()
				digitsLeft -= digits
			} else {
				rolls[i].Note = "the fractions are left out, as they would pass the limit of 100 million digits"
			}
		}
	}
	var document any = rollList{Rolls: rolls}
	if len(rolls) == 1 {
		document = rolls[0]
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(document)
	return text.Bytes(), err
}

func (r *result) view() distribution.View {
	view := distribution.View{Label: "Result", All: r.in.All}
	for _, roll := range r.rolls {
		view.Names = append(view.Names, roll.Expression)
		view.Summaries = append(view.Summaries, roll.Summary)
	}
	return view
}

func (r *result) Text() string {
	view := r.view()
	parts := []string{view.Statistics(), view.Table()}
	var notes string
	if view.HasMergedRows() {
		notes = "Some rows cover several results; --all gives each result its own row.\n"
	}
	for _, roll := range r.rolls {
		if roll.CutOff > 0 {
			notes += fmt.Sprintf("%s: --depth %d cuts off an explosion in %s of rolls.\n",
				roll.Expression, r.in.Depth, formatChance(roll.CutOff))
		}
	}
	if notes != "" {
		parts = append(parts, notes)
	}
	return strings.Join(parts, "\n")
}

// formatChance formats a probability as a percentage. A tiny one keeps two significant digits.
func formatChance(chance float64) string {
	if chance < 1e-4 {
		return fmt.Sprintf("%.2g%%", 100*chance)
	}
	return render.Percent(chance, 2)
}

func (r *result) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	if slices.Contains(render.DrawingFormats(), format) {
		return r.view().Chart().Save(w, format)
	}
	var rows [][]any
	for _, roll := range r.rolls {
		for _, o := range roll.Outcomes {
			rows = append(rows, []any{roll.Expression, o.Value, o.Chance, o.AtLeast, o.AtMost})
		}
	}
	columns := []string{"expression", "value", "probability", "at_least", "at_most"}
	return sheet.WriteTable(w, format, "Dice", columns, rows)
}
