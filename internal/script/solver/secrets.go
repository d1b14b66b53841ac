package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/script/solver/cfr"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Forgetting is an example of imperfect recall: a pick that its player can come to after either of two different
// picks of their own, and at which they cannot tell which it was.
type Forgetting struct {
	At    PickAt
	After [2]*PickAt // one is nil if the player may have made no pick since the secret arose
}

// A PickAt is one of the picks at a node.
type PickAt struct {
	Node   Node
	Pick   int
	Option int // the one taken, in Forgetting.After
}

// A flattener converts a zero-sum game to the acyclic graph that package cfr solves.
// Simultaneous picks become one decision after another, in which the second player does not see the first's option.
type flattener struct {
	*zeroSumGame
	*workBudget
	game cfr.Game

	nodeCopies   []int32         // by node
	endingCopies []int32         // by ending
	sharedSets   map[int32]int32 // by Pick.InfoSet
	pickSets     []int32         // laid out like Graph.picks
	examples     []PickAt        // one pick in each information set of the copy
}

func (z *zeroSumGame) solveByCFR(ctx context.Context, settings Settings) (*Equilibrium, error) {
	if node, repeats := z.findRepeatingDecision(); repeats {
		return nil, &Refusal{SecretsInLoop, node}
	}
	f := &flattener{
		zeroSumGame: z,
		workBudget:  z.newBudget(ctx, bestPlayTask),
		nodeCopies:  make([]int32, len(z.nodes)),
		sharedSets:  map[int32]int32{},
		pickSets:    make([]int32, len(z.picks)),
	}
	if err := f.flatten(); err != nil {
		return nil, err
	}
	// With one player, the mean gain that package cfr measures is half of that player's gain.
	factor := 2 / float64(z.players)
	result, err := f.game.Solve(ctx, f.nodeCopies[0], cfr.Options{
		Goal:     settings.Goal / factor,
		MaxWork:  settings.MaxCFRWork,
		Progress: z.progressInPercent("Reducing the exploitability"),
	})
	if err != nil {
		return nil, err
	}

	e := &Equilibrium{
		Method:         CFR,
		Policy:         &Policy{Choices: make([]int32, len(z.nodes))},
		Exploitability: result.Exploitability * factor,
		Iterations:     result.Iterations,
		StoppedAtLimit: result.StoppedAtLimit,
		Forgetting:     f.forgetting(result.Forgetting),
		scores:         make([]float64, len(z.picks)),
	}
	for node := range Node(len(z.nodes)) {
		var strategies [][]float64
		for i, end := z.pickRange(node); i < end; i++ {
			strategies = append(strategies, f.game.Strategy(f.pickSets[i]))
			e.scores[i] = z.score(z.picks[i].Player, result.SetValues[f.pickSets[i]])
		}
		z.setStrategies(e.Policy, node, strategies...)
	}
	return e, nil
}

// progressInPercent returns a function that reports a task's progress whenever it has risen by a percentage point.
func (g *Graph) progressInPercent(task string) func(done float64) {
	reported := 0
	return func(done float64) {
		if percent := int(100 * done); percent > reported {
			reported = percent
			g.report(task, percent, 100)
		}
	}
}

func (f *flattener) flatten() error {
	for _, metrics := range f.endings {
		f.endingCopies = append(f.endingCopies, f.game.AddEnding(metrics[0]))
	}
	for component := range f.components().Backward() {
		if !isLoop(component, f.Moves(component[0])) {
			f.nodeCopies[component[0]] = f.copyNode(component[0])
		} else if err := f.copyLoop(component); err != nil {
			return err
		}
	}
	return nil
}

func (f *flattener) copyOf(node Node) int32 {
	if node < 0 {
		return f.endingCopies[^node]
	}
	return f.nodeCopies[node]
}

func (f *flattener) copyNode(node Node) int32 {
	var moves []int32
	for _, to := range f.Moves(node) {
		moves = append(moves, f.copyOf(to))
	}
	if n := f.nodes[node]; n.isRoll() && len(moves) > 1 {
		return f.game.AddRoll(moves, f.odds[n.kind].chances)
	}
	start, _ := f.pickRange(node)
	for i, pick := range slices.Backward(f.Picks(node)) {
		set := f.infoSet(pick, PickAt{Node: node, Pick: i})
		f.pickSets[int(start)+i] = set
		var decisions []int32
		for options := range slices.Chunk(moves, int(pick.Options)) {
			decisions = append(decisions, f.game.AddDecision(set, options))
		}
		moves = decisions
	}
	return moves[0]
}

func (f *flattener) infoSet(pick Pick, at PickAt) int32 {
	set, known := f.sharedSets[pick.InfoSet]
	if !known {
		set = f.game.AddInfoSet(int(pick.Player), int(pick.Options))
		f.examples = append(f.examples, at)
		if pick.InfoSet != KnowsNode {
			f.sharedSets[pick.InfoSet] = set
		}
	}
	return set
}

// copyLoop copies a loop that has only rolls, such as rolling again after a tie, without its cycles.
func (f *flattener) copyLoop(loop []Node) error {
	acyclic, err := f.eliminate(&f.Graph, loop, nil)
	if err != nil {
		return err
	}
	if acyclic == nil {
		return fmt.Errorf("%w: too many states can repeat", lab.ErrTooLarge)
	}
	// Traps come first, because later members may have edges back to them.
	for i, edges := range acyclic.edges {
		if len(edges) == 0 {
			f.nodeCopies[acyclic.nodes[i]] = f.game.AddEnding(0)
		}
	}
	for i, edges := range slices.Backward(acyclic.edges) {
		var moves []int32
		var chances []float64
		for _, e := range edges {
			moves = append(moves, f.copyOf(acyclic.nodes[e.to]))
			chances = append(chances, e.chance)
		}
		if len(edges) > 0 {
			f.nodeCopies[acyclic.nodes[i]] = f.game.AddRoll(moves, chances)
		}
	}
	return nil
}

// forgetting converts an example, which may be nil, back to the graph's nodes.
func (f *flattener) forgetting(example *cfr.Forgetting) *Forgetting {
	if example == nil {
		return nil
	}
	converted := &Forgetting{At: f.examples[example.Set]}
	for i, move := range example.After {
		if move != cfr.NoMove {
			earlier := f.examples[move.Set]
			earlier.Option = int(move.Option)
			converted.After[i] = &earlier
		}
	}
	return converted
}
