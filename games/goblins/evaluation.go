package goblins

import (
	"context"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// An evaluation scores candidate entries against a field. Each candidate in turn joins the field and plays
// the same game sets. A game set is one game in each world.
//
// The candidate is always the last entry, so within a game set every candidate gets the same starting cell
// and the same neighbours (common random numbers).
type evaluation struct {
	Field, Candidates []Entry
	Worlds            []string `json:",omitempty"` // empty means all three
	Seed              lab.Seed
	Lo, Hi            int // the game sets to play: Lo to Hi − 1
}

// A scoreVisitor receives the scores of one game set, averaged over the worlds.
// The field's scores come first, and the candidate's score is last.
type scoreVisitor func(candidate int, scores []float64)

// run plays the evaluation. It visits all game sets of the first candidate in order, then those of the next.
func (e evaluation) run(ctx context.Context, options Options, visit scoreVisitor) error {
	sets := e.Hi - e.Lo
	batch := lab.Batch{Hi: len(e.Candidates) * sets}
	trial := 0
	return evaluationKind(options.Kernel).Run(ctx, options.Executor, e, batch, func(rows [][]float64) error {
		for _, scores := range rows {
			visit(trial/sets, scores)
			trial++
		}
		return nil
	})
}

// evaluationKind describes an evaluation's work to an executor. A trial is one game set of one candidate.
func evaluationKind(kernel string) lab.Kind[evaluation, [][]float64] {
	open := func(e evaluation) (lab.Runner[[][]float64], error) {
		worlds, worldErr := selectWorlds(e.Worlds)
		engine, engineErr := newEngine(kernel)
		run := func(ctx context.Context, lo, hi int) ([][]float64, error) {
			var rows [][]float64
			for trial := lo; trial < hi; trial++ {
				scores, err := e.playTrial(ctx, engine, worlds, trial)
				if err != nil {
					return nil, err
				}
				rows = append(rows, scores)
			}
			return rows, nil
		}
		return run, errors.Join(worldErr, engineErr)
	}
	return lab.Kind[evaluation, [][]float64]{Name: "goblins.bouts", Open: open}
}

// playTrial plays one game set, and returns each tribe's mean score over the worlds.
func (e evaluation) playTrial(ctx context.Context, engine engine, worlds []World, trial int) ([]float64, error) {
	sets := e.Hi - e.Lo
	entries := append(slices.Clip(e.Field), e.Candidates[trial/sets])
	means := make([]float64, len(entries))
	for _, world := range worlds {
		results, err := world.playGame(ctx, engine, entries, e.Seed, e.Lo+trial%sets)
		if err != nil {
			return nil, err
		}
		for tribe, score := range scoresOf(results) {
			means[tribe] += score / float64(len(worlds))
		}
	}
	return means, nil
}
