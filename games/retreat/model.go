package retreat

import (
	"context"
	"math/big"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Model returns a battle of one stack a side, for the laboratory. Nothing in it is random.
func Model() lab.Solver { return model{} }

type model struct{}

func (model) Schema() lab.Schema {
	creatures, mostStats := tables().creatures.names, len(tables().stats)-1
	return lab.Schema{
		Name:    "retreat",
		Summary: "Whether the computer flees a battle in Heroes of Might and Magic I, with one stack a side",
		Params: []lab.Param{
			lab.Integer("count", "the size of your stack", 1, 1, MaxCount),
			lab.Choice("creature", "what it is made of", "dragon", creatures...),
			lab.Integer("stats", "your hero's attack plus defence", 0, 0, mostStats),
			lab.Integer("ai_count", "the size of the computer's stack", 10, 1, MaxCount),
			lab.Choice("ai_creature", "what it is made of", "druid", creatures...),
			lab.Integer("ai_stats", "its hero's attack plus defence", 0, 0, mostStats),
			lab.Choice("artifact", "what its hero carries", "Endless Sack", tables().artifacts.names...),
			lab.Choice("attacker", "who attacks", "you", "you", "ai"),
			lab.Choice("difficulty", "the computer's", "smart", difficulties().names...),
			lab.Choice("rules", "which account to follow", "article", "article", "reconstruction"),
		},
		Metrics: []lab.Metric{
			{Name: "flees", Help: "whether the computer flees"},
			{Name: "share", Help: "its share of both sides' strength"},
			{Name: "danger", Help: "the share at which it flees"},
			{Name: "strength", Help: "the computer's"},
			{Name: "opponent_strength", Help: "yours"},
		},
	}
}

func metricsOf(v lab.Values) ([]float64, error) {
	b := NewBattle()
	b.Difficulty, b.AIAttacks, b.AI.Artifacts = v.Text("difficulty"), v.Text("attacker") == "ai", []string{v.Text("artifact")}
	b.AI.Army, b.AI.Attack = []Stack{{Creature: v.Text("ai_creature"), Count: v.Int("ai_count")}}, v.Int("ai_stats")
	b.Opponent.Army, b.Opponent.Attack = []Stack{{Creature: v.Text("creature"), Count: v.Int("count")}}, v.Int("stats")
	d, err := b.Decide(Rules{Reconstruction: v.Text("rules") == "reconstruction"})
	flees := map[bool]float64{true: 1}[d.Flees]
	return []float64{flees, d.Share, float64(d.Danger) / 100, float64(d.AI.Total), float64(d.Opponent.Total)}, err
}

func (model) Bind(values lab.Values) (lab.Trial, error) {
	known, err := metricsOf(values)
	return func(_ context.Context, _ lab.Seed, metrics []float64) error {
		copy(metrics, known)
		return nil
	}, err
}

func (model) Solve(_ context.Context, values lab.Values) (*lab.Solution, error) {
	known, err := metricsOf(values)
	solution := new(lab.Solution)
	for _, value := range known {
		solution.Metrics = append(solution.Metrics, []lab.Outcome{{Value: value, Chance: 1, Exact: big.NewRat(1, 1)}})
	}
	return solution, err
}
