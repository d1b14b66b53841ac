package goblins

import (
	"context"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Model returns a [lab.Model] that measures the score of an entry that joins the field.
// A trial is one game in each world.
//
// Eco is not a parameter, because it takes the rest of the budget.
// If tech and exp add up to more than 100, exp is reduced to fit.
func Model(field []Entry) lab.Model {
	return model{field: sortedByName(field)}
}

type model struct{ field []Entry }

func (model) Schema() lab.Schema {
	schema := lab.Schema{
		Name:    "goblins",
		Summary: "What a Goblin Wars entry scores against a field",
		Runs:    100,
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
		metric := lab.Metric{Name: world.Name, Help: "its score in that world, for " + world.Goal}
		schema.Metrics = append(schema.Metrics, metric)
	}
	return schema
}

func (m model) Bind(values lab.Values) (lab.Trial, error) {
	entries := append(slices.Clip(m.field), entryFromValues(values))
	worlds := Worlds()
	engine, err := newEngine("auto")
	trial := func(ctx context.Context, seed lab.Seed, metrics []float64) error {
		metrics[0] = 0
		for i, world := range worlds {
			results, err := world.playGame(ctx, engine, entries, seed, 0)
			if err != nil {
				return err
			}
			score := scoresOf(results)[len(m.field)]
			metrics[0] += score / float64(len(worlds))
			metrics[1+i] = score
		}
		return nil
	}
	return trial, errors.Join(err, checkAdviceInputs(m.field, minBudget))
}

func entryFromValues(values lab.Values) Entry {
	e := Entry{
		Tech:       values.Int("tech"),
		SwitchWeek: values.Int("switch_week"),
		NewTech:    values.Int("new_tech"),
	}
	e.Exp = min(values.Int("exp"), 100-e.Tech)
	e.Eco = 100 - e.Tech - e.Exp
	e.NewExp = min(values.Int("new_exp"), 100-e.NewTech)
	e.NewEco = 100 - e.NewTech - e.NewExp
	return e
}
