package catan

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// freshSeeds are few enough to read out, and enough that a table will not meet one twice.
const freshSeeds = 1_000_000

type generateInput struct {
	Seed      *lab.Seed `json:"seed" help:"make the board of this NUMBER again (default: a new one each time)"`
	Objective string    `json:"objective" help:"be fair on this MEASURE: all, variance, balance or draft"`
	Worst     bool      `json:"worst" help:"seek the least fair board instead"`
	tableInput
	rulesInput
	ShuffleHarbours bool `json:"shuffle_harbours" help:"shuffle the harbours' kinds, and keep their places"`
	pictureInput
}

type rulesInput struct {
	NoHouseRules   bool    `json:"no_house_rules" help:"drop the house rules, as the next three flags do together"`
	AllowReds      bool    `json:"allow_adjacent_reds" help:"let a 6 or 8 touch a 6 or 8"`
	AllowNumbers   bool    `json:"allow_adjacent_numbers" help:"let equal numbers touch"`
	AllowResources bool    `json:"allow_adjacent_resources" help:"let like resources touch"`
	SeparateRares  bool    `json:"separate_2_and_12" help:"let no 2 or 12 touch a 2 or 12"`
	Desert         string  `json:"desert" help:"put the desert in this PLACE: centre or coast"`
	MaxPips        int     `json:"max_pips" help:"let no corner have more than N pips"`
	Lock           op.List `json:"lock" help:"fix a HEX, counted in reading order: 10=desert, 3=ore:8, 3=ore or 3=8; repeatable"`
}

func (r rulesInput) rules() catan.Rules {
	return catan.Rules{
		RedsApart:      !r.NoHouseRules && !r.AllowReds,
		NumbersApart:   !r.NoHouseRules && !r.AllowNumbers,
		ResourcesApart: !r.NoHouseRules && !r.AllowResources,
		RaresApart:     r.SeparateRares, Desert: r.Desert, MaxPips: r.MaxPips, Locks: r.Lock,
	}
}

func generateOp() op.Op {
	return op.Define(op.About{
		Name:    "generate",
		Summary: "Make a fair board, a new one each time",
		Help: `The board keeps the house rules, and is among the fairest 1% on three measures at once:

  variance   how unequal the corners are
  balance    how unevenly resources, numbers and harbours are spread
  draft      the gap between the best and the worst seat's opening settlements

With one measure as the objective, it is the fairest that can be found on that one alone.

A map file draws your own island, and lists its pieces:

  {"rows": [" # #",
            "# # #",
            " # #"],
   "tiles": {"wood": 2, "sheep": 1, "wheat": 1, "brick": 1, "ore": 1, "desert": 1},
   "numbers": [3, 4, 6, 8, 9, 10],
   "harbours": [{"hex": 1, "side": "nw", "kind": "any"}]}`,
		Example: `ludoprobe catan generate --out board.png
ludoprobe catan generate --map extended --players 5 --shuffle-harbours
ludoprobe catan generate --lock 10=desert --max-pips 11 --seed 7
ludoprobe catan generate --objective variance --no-house-rules --worst --heat --out worst.svg`,
		Parallel: true, Batched: true,
		Output: boardPicture,
	}, generateInput{Objective: "all", tableInput: usualTable}, runGenerate)
}

func runGenerate(ctx context.Context, env op.Env, in generateInput) (*scoredBoard, error) {
	m, err := in.chosenMap(env)
	if err != nil {
		return nil, err
	}
	if in.Seed == nil {
		in.Seed = new(rand.N[lab.Seed](freshSeeds))
	}
	search := catan.Search{Seed: *in.Seed, Objective: in.Objective, Worst: in.Worst, Rules: in.rules(), ShuffleHarbours: in.ShuffleHarbours}
	judge, err := in.judge(ctx, env, m)
	if err = errors.Join(err, search.Check(m)); err != nil {
		return nil, err
	}
	board, err := judge.Generate(ctx, search, options(env, "Searching"))
	if err != nil {
		return nil, err
	}
	scored, err := explain(judge, board, in.pictureInput)
	if err != nil {
		return nil, err
	}
	scored.Seed = in.Seed
	if missed := scored.outsideBestPercent(); len(missed) > 0 && !in.Worst && strings.EqualFold(in.Objective, "all") {
		env.Warn(fmt.Sprintf("with this map and these rules, the best board found is not in the fairest 1%% on %s", render.List(missed)))
	}
	return scored, nil
}
