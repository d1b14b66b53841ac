package goblins

import (
	"context"

	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	maxEffects = 2 * 7 // each of an entry's seven numbers is lowered and raised
	shareStep  = 10    // in percentage points
)

// An Effect is the change in an entry's score when one of its numbers changes (a one-at-a-time sensitivity
// analysis). A share changes by ten percentage points, and the other two shares make up the difference in
// proportion to their sizes. The switch week is halved or doubled.
type Effect struct {
	Number   string // the number's JSON key, such as "new_exp"
	From, To int
	Change   lab.Estimate
}

// measureEffects plays the same game sets with an entry and with each of its variants, and compares them set by set.
func (a *adviser) measureEffects(ctx context.Context, entry Entry, sets int) ([]Effect, error) {
	effects, variants := variantsOf(entry)
	candidates := append([]Entry{entry}, variants...)
	var baseline []float64 // the entry's own score in each set
	changes := make([]lab.Sample, len(effects))
	trial := 0
	err := a.evaluate(ctx, candidates, a.seed.Stream("effects"), 0, sets, func(candidate int, scores []float64) {
		score := scores[len(a.field)]
		if candidate == 0 {
			baseline = append(baseline, score)
		} else {
			changes[candidate-1].Add(score - baseline[trial%sets])
		}
		trial++
	})
	for i := range effects {
		effects[i].Change = changes[i].Mean(lab.Confidence)
	}
	return effects, err
}

// variantsOf lowers and raises each of an entry's numbers, unless it is already at its limit.
// effects[i] describes variants[i], and has no Change yet.
func variantsOf(entry Entry) (effects []Effect, variants []Entry) {
	var v Entry // the variant that is being made
	numbers := []struct {
		name          string
		value         *int
		second, third *int // the other two shares of the same budget; nil for the switch week
	}{
		{name: "tech", value: &v.Tech, second: &v.Exp, third: &v.Eco},
		{name: "exp", value: &v.Exp, second: &v.Eco, third: &v.Tech},
		{name: "eco", value: &v.Eco, second: &v.Tech, third: &v.Exp},
		{name: "switch_week", value: &v.SwitchWeek},
		{name: "new_tech", value: &v.NewTech, second: &v.NewExp, third: &v.NewEco},
		{name: "new_exp", value: &v.NewExp, second: &v.NewEco, third: &v.NewTech},
		{name: "new_eco", value: &v.NewEco, second: &v.NewTech, third: &v.NewExp},
	}
	for _, number := range numbers {
		for _, direction := range []int{-1, 1} {
			v = entry
			from := *number.value
			switch {
			case number.second != nil:
				moveShare(number.value, number.second, number.third, direction*shareStep)
			case direction < 0:
				v.SwitchWeek = max(from/2, 1)
			default:
				v.SwitchWeek = min(from*2, MaxSwitchWeek)
			}
			if to := *number.value; to != from {
				effects = append(effects, Effect{Number: number.name, From: from, To: to})
				variants = append(variants, v)
			}
		}
	}
	return effects, variants
}

// moveShare adds points to a share, and divides the rest of the budget between the other two in their current ratio.
func moveShare(share, second, third *int, points int) {
	*share = min(max(*share+points, 0), 100)
	rest := 100 - *share
	if *second+*third == 0 {
		*second = rest / 2
	} else {
		*second = rest * *second / (*second + *third)
	}
	*third = rest - *second
}
