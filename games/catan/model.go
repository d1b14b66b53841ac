package catan

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Model is Catan for the laboratory. A trial shuffles one board, with no house rules, and measures it.
func Model() lab.Model { return model{} }

type model struct{}

func (model) Schema() lab.Schema {
	params := []lab.Param{
		lab.Choice("map", "the island", builtInNames[0], builtInNames...),
		lab.Integer("players", "seats in the draft", usualPlayers, leastPlayers, builtIns()[0].mostPlayers()),
	}
	for r := Wood; r <= Ore; r++ {
		params = append(params, lab.Number(r.String(), "what "+r.String()+" is worth", usualWeights[r], 0, 1))
	}
	return lab.Schema{
		Name: "catan", Summary: "How fair a shuffled Catan board is",
		Params: append(params,
			lab.Number("look_ahead", "the weight of the corners two roads away", 1, 0, 4),
			lab.Choice("odds", "what a number is worth: 1/|7 − number|, or its chance on the dice", "distance", "distance", "dice")),
		Metrics: []lab.Metric{
			{Name: "variance", Help: "of the corners' totals"},
			{Name: "balance", Help: "of resources, numbers and harbours; lower is fairer"},
			{Name: "draft_gap", Help: "between the best and the worst seat, over their mean"},
			{Name: "best_corner", Help: "the highest total"},
			{Name: "first_seat_best", Help: "no seat drafts more than the first"},
		},
	}
}

func (model) Bind(values lab.Values) (lab.Trial, error) {
	m, err := BuiltIn(values.Text("map"))
	if err != nil {
		return nil, err
	}
	scoring := Scoring{
		Weights: map[string]float64{}, LookAhead: new(values.Float("look_ahead")),
		TrueOdds: values.Text("odds") == "dice", Players: values.Int("players"),
	}
	for r := Wood; r <= Ore; r++ {
		scoring.Weights[r.String()] = values.Float(r.String())
	}
	s, err := newScorer(m, scoring)
	if err != nil {
		return nil, err
	}
	boards := newShuffler(m.box)
	return func(_ context.Context, seed lab.Seed, metrics []float64) error {
		boards.start(seed)
		scores := s.score(boards.deal(), m.harbours)
		copy(metrics, scores[:])
		metrics[measures], metrics[measures+1] = slices.Max(s.totals), float64(oneIf(firstHighest(s.draft.sums) == 0))
		return nil
	}, nil
}
