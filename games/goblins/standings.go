package goblins

import (
	"context"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A Standing is a tribe's place in a contest, and how much of that is luck.
type Standing struct {
	Rank     int        `json:"rank"` // from 1; equal totals share one
	Name     string     `json:"name"`
	Player   string     `json:"player,omitempty"`
	Total    float64    `json:"total"`
	Interval [2]float64 `json:"interval"` // 95%, for the total that it gets on average

	// These two say how it might fare if the contest were played again.
	ChanceFirst float64 `json:"chance_first"`
	RankRange   [2]int  `json:"rank_range"` // the best and worst of the middle 95%

	TiedWithNext bool               `json:"tied_with_next"` // its lead over the next tribe may be luck
	Worlds       map[string]float64 `json:"worlds"`         // its score in each
}

func (b scoreboard) standings(ctx context.Context, seed lab.Seed) ([]Standing, error) {
	prospects, err := b.resample(ctx, seed)
	if err != nil {
		return nil, err
	}
	perfect := float64(bestScore * b.games * len(b.worlds))
	standings := make([]Standing, len(b.order))
	for place, tribe := range b.order {
		s := Standing{
			Rank: place + 1, Name: b.entries[tribe].Name, Player: b.entries[tribe].Player,
			Total: b.totals[tribe], Worlds: map[string]float64{},
		}
		if place > 0 && s.Total == standings[place-1].Total {
			s.Rank = standings[place-1].Rank
		}
		for world, name := range b.worlds {
			s.Worlds[name] = b.sums[world][tribe]
		}

		low, high := b.estimate(lab.Confidence, func(scores []float64) float64 { return scores[tribe] })
		s.Interval = [2]float64{min(max(low, 0), s.Total), max(min(high, perfect), s.Total)}
		best, worst := prospects[tribe].ranks()
		s.ChanceFirst, s.RankRange = prospects[tribe].chanceFirst(), [2]int{min(best, s.Rank), max(worst, s.Rank)}
		s.TiedWithNext = place+1 < len(b.order) && !b.beats(tribe, b.order[place+1], lab.Confidence)
		standings[place] = s
	}
	return standings, nil
}
