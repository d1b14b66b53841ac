package goblins

import (
	"context"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Model returns the score of an entry that joins a field, for the laboratory. A trial is one game in each world.
// Its parameters leave eco out, which takes the rest of the budget; exp gives way if tech leaves too little.
func Model(field []Entry) lab.Model { return model{byName(field)} }

type model struct{ field []Entry }

func (model) Schema() lab.Schema {
	schema := lab.Schema{
		Name: "goblins", Summary: "What a Goblin Wars entry scores against a field", Runs: 100,
		Params: []lab.Param{
			lab.Integer("tech", "percent for military science", 0, 0, 100),
			lab.Integer("exp", "percent for expansion, as far as tech leaves any; eco gets the rest", 60, 0, 100),
			lab.Integer("switch_week", "the first week of the new shares", 200, 1, MaxSwitchWeek),
			lab.Integer("new_tech", "tech from then on", 30, 0, 100),
			lab.Integer("new_exp", "exp from then on", 30, 0, 100),
		},
		Metrics: []lab.Metric{{Name: "score", Help: "its mean game score, 0 to 100"}},
	}
	for _, world := range Worlds() {
		schema.Metrics = append(schema.Metrics, lab.Metric{Name: world.Name, Help: "its score in that world, for " + world.Goal})
	}
	return schema
}

func (m model) Bind(values lab.Values) (lab.Trial, error) {
	e := Entry{Tech: values.Int("tech"), SwitchWeek: values.Int("switch_week"), NewTech: values.Int("new_tech")}
	e.Exp, e.NewExp = min(values.Int("exp"), 100-e.Tech), min(values.Int("new_exp"), 100-e.NewTech)
	e.Eco, e.NewEco = 100-e.Tech-e.Exp, 100-e.NewTech-e.NewExp
	field, worlds := append(slices.Clip(m.field), e), Worlds()
	engine, err := newEngine("auto")
	return func(ctx context.Context, seed lab.Seed, metrics []float64) error {
		metrics[0] = 0
		for i, world := range worlds {
			results, err := world.play(ctx, engine, field, seed, 0)
			if err != nil {
				return err
			}
			metrics[1+i] = scoresOf(results)[len(m.field)]
			metrics[0] += metrics[1+i] / float64(len(worlds))
		}
		return nil
	}, errors.Join(err, checkAdvice(m.field, leastBudget))
}
