package goblins

import (
	"context"

	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	mostEffects = 2 * 7
	shareNudge  = 10 // percentage points
)

// An Effect is what moving one of an entry's numbers does to its score. A share moves
// by ten points, which the other two give or take in proportion. The week is halved or doubled.
type Effect struct {
	Number   string // such as "new_exp"
	From, To int
	Change   lab.Estimate
}

func (a *adviser) effects(ctx context.Context, best Entry, bouts int) ([]Effect, error) {
	effects, nudged := nudges(best)
	var unchanged []float64
	changes, trial := make([]lab.Sample, len(effects)), 0
	err := a.play(ctx, append([]Entry{best}, nudged...), a.seed.Stream("effects"), 0, bouts, func(candidate int, scores []float64) {
		if score := scores[len(a.field)]; candidate == 0 {
			unchanged = append(unchanged, score)
		} else {
			changes[candidate-1].Add(score - unchanged[trial%bouts])
		}
		trial++
	})
	for i := range effects {
		effects[i].Change = changes[i].Mean(lab.Confidence)
	}
	return effects, err
}

// nudges moves each of an entry's numbers down and up, where there is room.
func nudges(entry Entry) (effects []Effect, nudged []Entry) {
	for number, name := range [...]string{"tech", "exp", "eco", "switch_week", "new_tech", "new_exp", "new_eco"} {
		for _, way := range [...]int{-1, 1} {
			e := entry
			numbers := [...]*int{&e.Tech, &e.Exp, &e.Eco, &e.SwitchWeek, &e.NewTech, &e.NewExp, &e.NewEco}
			from := *numbers[number]
			switch triple := numbers[number/4*4:]; {
			case name != "switch_week":
				moveShare(triple[number%4], triple[(number%4+1)%3], triple[(number%4+2)%3], way*shareNudge)
			case way < 0:
				e.SwitchWeek = max(from/2, 1)
			default:
				e.SwitchWeek = min(from*2, MaxSwitchWeek)
			}
			if to := *numbers[number]; to != from {
				effects, nudged = append(effects, Effect{Number: name, From: from, To: to}), append(nudged, e)
			}
		}
	}
	return effects, nudged
}

func moveShare(share, one, other *int, points int) {
	*share = min(max(*share+points, 0), 100)
	if rest := 100 - *share; *one+*other == 0 {
		*one = rest / 2
	} else {
		*one = rest * *one / (*one + *other)
	}
	*other = 100 - *share - *one
}
