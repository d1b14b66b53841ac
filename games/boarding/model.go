package boarding

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Model returns a raid by marines of equal skill as a [lab.Solver], so it can be sampled or solved exactly.
func Model() lab.Solver { return model{} }

type model struct{}

func (model) Schema() lab.Schema {
	return lab.Schema{
		Name:    "boarding",
		Summary: "A raid on a ship in X3: Terran Conflict, by marines of equal skill",
		Params: []lab.Param{
			lab.Integer("marines", "the squad's size; those for whom the ship has no room stay behind", 21, 1, 21),
			lab.Integer("skill", "each marine's fighting skill", MaxSkill, 0, MaxSkill),
			lab.Choice("class", "the ship's class", "M2", classNames()...),
			lab.Choice("race", "the ship's race", "Xenon", races...),
			lab.Choice("lasers", "whether it has internal sentry lasers", "no", "no", "yes"),
			lab.Integer("enemy_skill", "the sum of its own marines' skills; they fight on every deck", 0, 0, 20*MaxSkill),
		},
		Metrics: []lab.Metric{
			{Name: "survivors", Help: "how many marines reach the bridge"},
			{Name: "reaches_bridge", Help: "whether any does"},
		},
	}
}

func shipAndSquad(values lab.Values) (Ship, []int, error) {
	ship, err := NewShip(values.Text("class"), values.Text("race"))
	if err != nil {
		return Ship{}, nil, err
	}
	ship.Lasers = values.Text("lasers") == "yes"
	ship.EnemySkill = values.Int("enemy_skill")
	size := min(values.Int("marines"), ship.Room())
	return ship, slices.Repeat([]int{values.Int("skill")}, size), nil
}

func (model) Bind(values lab.Values) (lab.Trial, error) {
	ship, squad, err := shipAndSquad(values)
	if err != nil {
		return nil, err
	}
	var alive []int
	return func(_ context.Context, seed lab.Seed, metrics []float64) error {
		random := seed.Rand()
		alive = append(alive[:0], squad...)
		for deck := 1; deck <= ship.Decks; deck++ {
			alive = ship.simulateDeck(random, deck, alive)
		}
		metrics[0] = float64(len(alive))
		metrics[1] = float64(min(len(alive), 1))
		return nil
	}, nil
}

func (model) Solve(ctx context.Context, values lab.Values) (*lab.Solution, error) {
	ship, squad, err := shipAndSquad(values)
	if err != nil {
		return nil, err
	}
	outlook, err := ship.Raid(ctx, squad, Options{})
	if err != nil {
		return nil, err
	}
	survivors := outlook.Bridge()
	reachesBridge := Survivors{survivors[0], survivors.AtLeast(1)}
	return &lab.Solution{Metrics: [][]lab.Outcome{survivors.Outcomes(), reachesBridge.Outcomes()}}, nil
}
