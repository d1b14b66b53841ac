package goblins

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// An audition has each candidate in turn join a field, for the same bouts. A bout is one game in each world.
// The candidate is dealt last, so in a bout all candidates have the same neighbours.
type audition struct {
	Field, Candidates []Entry
	Seed              lab.Seed
	Lo, Hi            int // the bouts
}

// play shows see each bout's scores, averaged over the worlds: the field's, and then the candidate's.
func (a audition) play(ctx context.Context, options Options, see func(candidate int, scores []float64)) error {
	bouts, trial := a.Hi-a.Lo, 0
	return auditionBouts(options.Kernel).Run(ctx, options.Executor, a, lab.Batch{Hi: len(a.Candidates) * bouts}, func(rows [][]float64) error {
		for _, scores := range rows {
			see(trial/bouts, scores)
			trial++
		}
		return nil
	})
}

// auditionBouts is the work of an audition. Its trials are bouts, candidate by candidate.
func auditionBouts(kernel string) lab.Kind[audition, [][]float64] {
	open := func(a audition) (lab.Runner[[][]float64], error) {
		engine, err := newEngine(kernel)
		worlds, bouts := Worlds(), a.Hi-a.Lo
		return func(ctx context.Context, lo, hi int) (rows [][]float64, _ error) {
			for trial := lo; trial < hi; trial++ {
				field := append(slices.Clip(a.Field), a.Candidates[trial/bouts])
				means := make([]float64, len(field))
				for _, world := range worlds {
					results, err := world.play(ctx, engine, field, a.Seed, a.Lo+trial%bouts)
					if err != nil {
						return nil, err
					}
					for tribe, score := range scoresOf(results) {
						means[tribe] += score / float64(len(worlds))
					}
				}
				rows = append(rows, means)
			}
			return rows, nil
		}, err
	}
	return lab.Kind[audition, [][]float64]{Name: "goblins.bouts", Open: open}
}
