package training

import (
	"cmp"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Preset names a set of rules. Each is played on a walled grid of 10 × 10, from its north-west corner.
type Preset string

const (
	// Robby is Melanie Mitchell's Robby the Robot: each cell has food at 50%, and there are 200 actions.
	// Eating food is +10, eating nothing −1 and walking into a wall −5.
	Robby Preset = "robby"
	// Coins is cnyaw's coin eater: 32 coins and 100 actions, none of them Stay or RandomMove.
	// Eating a coin is +10, and eating nothing or walking into a wall −10.
	Coins Preset = "coins"
)

const (
	gridSide   = 10
	maxActions = 200
	mealPoints = 10
)

type rules struct {
	actions      int
	coins        int // 0 if each cell has food with probability 1/2
	wallPoints   int
	missPoints   int // for eating nothing
	legalActions []genome.Action
}

func (p Preset) rules() (rules, error) {
	always := []genome.Action{genome.North, genome.South, genome.East, genome.West, genome.Eat}
	switch p {
	case Robby:
		all := slices.Concat(always, []genome.Action{genome.Stay, genome.RandomMove})
		return rules{actions: maxActions, wallPoints: -5, missPoints: -1, legalActions: all}, nil
	case Coins:
		return rules{actions: 100, coins: 32, wallPoints: -10, missPoints: -10, legalActions: always}, nil
	}
	return rules{}, fault.Unknown("preset", string(p), []string{string(Robby), string(Coins)})
}

// Ceiling returns the mean score of a bug that eats everything and makes no mistake.
func (p Preset) Ceiling() int {
	r, _ := p.rules()
	return mealPoints * cmp.Or(r.coins, gridSide*gridSide/2)
}

// A trial holds all the random choices of one game, so that different genomes can play exactly the same game.
type trial struct {
	cells       [gridSide * gridSide]genome.State // Empty or Food
	randomMoves [maxActions]genome.Action         // where a random move would lead, at each action
}

func (r rules) newTrial(seed lab.Seed) (t trial) {
	random := seed.Rand()
	if r.coins > 0 {
		for _, cell := range random.Perm(len(t.cells))[:r.coins] {
			t.cells[cell] = genome.Food
		}
		return t
	}
	var bits uint64
	for cell := range t.cells {
		if cell%64 == 0 {
			bits = random.Uint64()
		}
		t.cells[cell] = genome.State(bits & 1)
		bits >>= 1
	}
	for i := range t.randomMoves {
		if i%32 == 0 {
			bits = random.Uint64()
		}
		t.randomMoves[i] = genome.Action(bits & 3)
		bits >>= 2
	}
	return t
}

// moves has the step that each of the first four actions takes.
var moves = [...]genome.Offset{genome.North: {Y: -1}, genome.South: {Y: 1}, genome.East: {X: 1}, genome.West: {X: -1}}

func isWall(x, y int) bool { return x < 0 || x >= gridSide || y < 0 || y >= gridSide }
