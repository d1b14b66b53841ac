package goblins

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Meta shows what a field of clever entrants would come to. In each round it advises an entry,
// in a budget of games, and that takes the place of the field's worst: the last of its Rivals.
// A round's Lead is how far its field could be exploited.
func Meta(ctx context.Context, field []Entry, seed lab.Seed, rounds, budget int, options Options) ([]*Advice, error) {
	err := checkAdvice(field, budget)
	if rounds < 1 {
		err = errors.Join(err, fault.Newf("rounds is %d; it must be at least 1", rounds))
	}
	if err != nil {
		return nil, err
	}
	const freshShare = 5 // one part in so many: more than advice takes, as the worst must be known too
	bouts := budget / len(Worlds())
	a := adviser{field: byName(field), options: options, total: rounds * bouts}
	var history []*Advice
	for round := range rounds {
		a.seed, a.played = seed.Stream("meta").Trial(round), round*bouts
		advice, err := a.advise(ctx, bouts, bouts/freshShare)
		if err != nil {
			return nil, err
		}
		advice.Best.Name = unusedName(fmt.Sprint("Round ", round+1), a.field)
		a.field[slices.Index(a.field, advice.Rivals[len(advice.Rivals)-1].Entry)] = advice.Best
		a.field, history = byName(a.field), append(history, advice)
	}
	return history, nil
}
