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
	creatures := tables().creatures.names
	maxStats := len(tables().stats) - 1
	return lab.Schema{
		Name:    "retreat",
		Summary: "Whether the computer flees a battle in Heroes of Might and Magic I, with one stack a side",
		Params: []lab.Param{
			lab.Integer("count", "the size of your stack", 1, 1, MaxCount),
			lab.Choice("creature", "the creature in your stack", "dragon", creatures...),
			lab.Integer("stats", "your hero's attack plus defence", 0, 0, maxStats),
			lab.Integer("ai_count", "the size of the computer's stack", 10, 1, MaxCount),
			lab.Choice("ai_creature", "the creature in the computer's stack", "druid", creatures...),
			lab.Integer("ai_stats", "the attack plus defence of the computer's hero", 0, 0, maxStats),
			lab.Choice("artifact", "what the computer's hero carries", "Endless Sack", tables().artifacts.names...),
			lab.Choice("attacker", "who attacks", "you", "you", "ai"),
			lab.Choice("difficulty", "the computer's difficulty level", "smart", difficulties().names...),
			lab.Choice("rules", "which source to follow", "article", "article", "reconstruction"),
		},
		Metrics: []lab.Metric{
			{Name: "flees", Help: "whether the computer flees"},
			{Name: "share", Help: "the computer's share of both sides' strength"},
			{Name: "danger", Help: "the share at which the computer flees"},
			{Name: "strength", Help: "the computer's strength"},
			{Name: "opponent_strength", Help: "your strength"},
		},
	}
}

func computeMetrics(v lab.Values) ([]float64, error) {
	b := NewBattle()
	b.Difficulty = v.Text("difficulty")
	b.AIAttacks = v.Text("attacker") == "ai"
	b.AI.Artifacts = []string{v.Text("artifact")}
	b.AI.Army = []Stack{{Creature: v.Text("ai_creature"), Count: v.Int("ai_count")}}
	b.AI.Attack = v.Int("ai_stats")
	b.Opponent.Army = []Stack{{Creature: v.Text("creature"), Count: v.Int("count")}}
	b.Opponent.Attack = v.Int("stats")
	d, err := b.Decide(Rules{Reconstruction: v.Text("rules") == "reconstruction"})
	flees := 0.0
	if d.Flees {
		flees = 1
	}
	return []float64{flees, d.Share, float64(d.Danger) / 100, float64(d.AI.Total), float64(d.Opponent.Total)}, err
}

func (model) Bind(values lab.Values) (lab.Trial, error) {
	known, err := computeMetrics(values)
	return func(_ context.Context, _ lab.Seed, metrics []float64) error {
		copy(metrics, known)
		return nil
	}, err
}

func (model) Solve(_ context.Context, values lab.Values) (*lab.Solution, error) {
	known, err := computeMetrics(values)
	solution := new(lab.Solution)
	for _, value := range known {
		solution.Metrics = append(solution.Metrics, []lab.Outcome{{Value: value, Chance: 1, Exact: big.NewRat(1, 1)}})
	}
	return solution, err
}
