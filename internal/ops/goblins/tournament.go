package goblins

import (
	"context"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/records"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/report"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	// defaultSettleGames limits the games in each world, because places that are really tied never settle.
	defaultSettleGames = 2000
	// With fewer games than this, a 95% interval is often wrong.
	minReliableGames = 10
)

type tournamentInput struct {
	Entries op.File  `json:"entries" arg:"[ENTRIES]"`
	Games   *int     `json:"games" help:"play N games in each world (default: 50, or up to 2000 with --settle)"`
	Settle  *int     `json:"settle" help:"add games only until the top K places are decided"`
	Worlds  op.List  `json:"worlds" help:"play only this LIST of worlds: small, medium, large"`
	Seed    lab.Seed `json:"seed" help:"seed the starting positions with this NUMBER"`
	encodingOption
}

func tournamentOp() op.Op {
	return op.Define(op.About{
		Name:    "tournament",
		Summary: "Play a contest, and rank its tribes with error bars",
		Help: `ENTRIES is a list that "goblins check" accepts. Without one, the made-up example field is used.
All tribes play in every game. The small world is won by population, the medium by civil points,
and the large by military points.`,
		Example: `ludoprobe goblins tournament
ludoprobe goblins tournament entries.xlsx --seed 2013 --out results
ludoprobe goblins tournament entries.xlsx --settle 3 --worlds small,large`,
		Parallel: true, Batched: true, HasKernels: true,
		Output: op.Output{
			Help:             "write report.html, the tables and every replay into this FOLDER",
			ReplaceableFiles: records.ReplaceableFiles,
		},
	}, tournamentInput{Seed: 1}, runTournament)
}

func runTournament(ctx context.Context, env op.Env, in tournamentInput) (*tournamentResult, error) {
	entries, err := in.readField(env, in.Entries)
	if err != nil {
		return nil, err
	}
	contest := goblins.Contest{Entries: entries, Seed: in.Seed, Worlds: in.Worlds, Games: goblins.DefaultGames}
	if in.Settle != nil {
		contest.Settle = *in.Settle
		contest.Games = defaultSettleGames
	}
	op.Override(&contest.Games, in.Games)
	err = errors.Join(
		checkPositive("settle", in.Settle),
		checkGuestLimit(env, fault.Input("games"), contest.Games, maxGuestGames),
	)
	if err != nil {
		return nil, err
	}
	if err := fitContest(&env, contest, env.Format != ""); err != nil {
		return nil, err
	}
	outcome, err := contest.Run(ctx, playOptions(env, "Playing games"))
	if err != nil {
		return nil, err
	}
	if outcome.Games < minReliableGames {
		env.Warn("with so few games, the intervals and chances are only rough")
	}

	t := &tournamentResult{
		Example: !in.Entries.Given(), Seed: in.Seed, Games: outcome.Games,
		Worlds: outcome.Contest.Worlds, Standings: outcome.Standings,
	}
	for i, entry := range outcome.Contest.Entries {
		t.Tribes = append(t.Tribes, colouredEntry{entry, colourOf(i)})
	}
	for _, r := range outcome.Rounds {
		t.Rounds = append(t.Rounds, roundOf(r))
	}
	if in.Settle != nil {
		t.Settled = &outcome.Settled
	}
	t.report = report.Report{Outcome: outcome, Example: t.Example}
	return t, nil
}

type tournamentResult struct {
	Example   bool               `json:"example"`
	Seed      lab.Seed           `json:"seed"`
	Games     int                `json:"games"`
	Worlds    []string           `json:"worlds"`
	Settled   *bool              `json:"settled,omitempty"`
	Standings []goblins.Standing `json:"standings"`
	Tribes    []colouredEntry    `json:"tribes"`
	Rounds    []round            `json:"rounds"`

	report report.Report
}

type colouredEntry struct {
	goblins.Entry
	Colour string `json:"colour"`
}

type round struct {
	World   string  `json:"world"`
	Goal    string  `json:"goal"`
	Weeks   int     `json:"weeks"`
	Winners [][]int `json:"winners" doc:"For each game, the tribes with the best result, as indexes into tribes."`
}

func roundOf(played goblins.Round) round {
	r := round{World: played.World.Name, Goal: played.World.Goal, Weeks: played.World.Weeks}
	for _, results := range played.Results {
		winners := []int{}
		best := slices.Max(results)
		for tribe, result := range results {
			if result == best && best > 0 {
				winners = append(winners, tribe)
			}
		}
		r.Winners = append(r.Winners, winners)
	}
	return r
}

func (t *tournamentResult) Text() string { return t.report.Text() }

func (t *tournamentResult) SaveFolder(ctx context.Context, env op.Env, save func(string, []byte) error) error {
	return records.Write(ctx, t.report, goblins.Options{Kernel: env.Kernel}, save)
}
