package boarding

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Model returns a raid by marines of equal skill, for the laboratory.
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

func raidOf(values lab.Values) (Ship, []int, error) {
	ship, err := NewShip(values.Text("class"), values.Text("race"))
	ship.Lasers, ship.EnemySkill = values.Text("lasers") == "yes", values.Int("enemy_skill")
	return ship, slices.Repeat([]int{values.Int("skill")}, min(values.Int("marines"), ship.Room())), err
}

func (model) Bind(values lab.Values) (lab.Trial, error) {
	ship, squad, err := raidOf(values)
	var alive []int
	return func(_ context.Context, seed lab.Seed, metrics []float64) error {
		random := seed.Rand()
		alive = append(alive[:0], squad...)
		for deck := 1; deck <= ship.Decks; deck++ {
			alive = ship.fight(random, deck, alive)
		}
		metrics[0], metrics[1] = float64(len(alive)), float64(min(len(alive), 1))
		return nil
	}, err
}

func (model) Solve(ctx context.Context, values lab.Values) (*lab.Solution, error) {
	ship, squad, err := raidOf(values)
	if err != nil {
		return nil, err
	}
	outlook, err := ship.Raid(ctx, squad, Options{})
	if err != nil {
		return nil, err
	}
	bridge := outlook.Bridge()
	return &lab.Solution{Metrics: [][]lab.Outcome{bridge.Outcomes(), Survivors{bridge[0], bridge.AtLeast(1)}.Outcomes()}}, nil
}

// Outcomes lists the numbers of survivors that are possible.
func (s Survivors) Outcomes() (outcomes []lab.Outcome) {
	for alive, chance := range s {
		if chance > 0 {
			outcomes = append(outcomes, lab.Outcome{Value: float64(alive), Chance: chance})
		}
	}
	if len(outcomes) == 1 {
		outcomes[0].Chance = 1 // whatever was lost in rounding
	}
	return outcomes
}
