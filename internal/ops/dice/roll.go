package dice

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
	"github.com/ludoprobe/ludoprobe/odds/dice"
)

// mostDigits bounds the fractions of one JSON document.
const mostDigits = 100_000_000

type rolls struct {
	in   input
	list []roll
}

type roll struct {
	Expression string  `json:"expression"`
	CutOff     float64 `json:"cut_off"`
	Note       string  `json:"note,omitempty"`
	distribution.Summary

	dist odds.Dist[int]
}

// newRoll leaves long fractions for the JSON, since reducing them takes longer than all the rest.
func newRoll(expression string, result dice.Result) roll {
	outcomes := make([]lab.Outcome, 0, result.Dist.Len())
	for value, chance := range result.Dist.Floats() {
		outcomes = append(outcomes, lab.Outcome{Value: float64(value), Chance: chance})
	}
	r := roll{Expression: strings.Join(strings.Fields(expression), " "), CutOff: result.CutOff, Summary: distribution.Of(outcomes), dist: result.Dist}
	r.MeanFraction.Rat = odds.Mean(r.dist)
	r.Mean, _ = r.MeanFraction.Float64()
	if r.dist.Total().IsInt64() {
		r.addFractions()
	}
	return r
}

func (r *roll) addFractions() {
	withFractions := make([]distribution.Outcome, 0, len(r.Outcomes))
	for _, chance := range r.dist.Chances() {
		outcome := r.Outcomes[len(withFractions)]
		outcome.Fraction.Rat = chance
		withFractions = append(withFractions, outcome)
	}
	r.Outcomes = withFractions
}

type severalRolls struct {
	Rolls []roll `json:"rolls"`
}

// Shapes implements op.Shaped.
func (*rolls) Shapes() []any { return []any{roll{}, severalRolls{}} }

// MarshalJSON gives one roll by itself, and several as a list.
func (r *rolls) MarshalJSON() ([]byte, error) {
	list, room := slices.Clone(r.list), mostDigits
	for i, roll := range list {
		if r.in.Brief {
			break
		}
		if digits := roll.dist.Len() * roll.dist.Total().BitLen() * 6 / 10; digits <= room {
			list[i].addFractions()
			room -= digits
		} else {
			list[i].Note = "the fractions are left out, as they would pass the limit of 100 million digits"
		}
	}
	var document any = severalRolls{list}
	if len(list) == 1 {
		document = list[0]
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(document)
	return text.Bytes(), err
}
