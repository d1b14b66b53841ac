package goblins

import (
	"context"
	"errors"
	"math"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// DefaultGames is how many games the original contest played in each world.
const DefaultGames = 50

// A Contest is a field of entries, and how long they play. All of them are in every game.
type Contest struct {
	Entries []Entry  `json:"entries"` // their order does not matter
	Seed    lab.Seed `json:"seed"`
	Worlds  []string `json:"worlds"` // by name; none means all three
	Games   int      `json:"games"`  // in each world
	// Settle, if it is not 0, ends the contest as soon as that many top places are decided.
	Settle int `json:"settle,omitempty"`
}

// An Outcome is all that came of a contest.
type Outcome struct {
	Contest   Contest // as it was played: entries by name, and the worlds spelt out
	Games     int     // that were played in each world
	Settled   bool    // the places that Contest.Settle asks for are decided
	Rounds    []Round // one for each world
	Standings []Standing
}

// A Round is the games of one world.
type Round struct {
	World   World
	Results [][]float64 // on the world's goal: by game, then by Outcome.Contest.Entries
}

// Game returns one of the round's games, counted from 0, for playing again.
func (o *Outcome) Game(round Round, index int) Game {
	return round.World.deal(o.Contest.Entries, o.Contest.Seed, index)
}

// Run checks the contest, plays it and ranks its entries.
func (c Contest) Run(ctx context.Context, options Options) (*Outcome, error) {
	err := c.Check()
	if err != nil {
		return nil, err
	}
	worlds, _ := pickWorlds(c.Worlds)
	o := &Outcome{Contest: c}
	o.Contest.Entries, o.Contest.Worlds = byName(c.Entries), nil
	for _, world := range worlds {
		o.Contest.Worlds = append(o.Contest.Worlds, world.Name)
		o.Rounds = append(o.Rounds, Round{World: world})
	}

	var board scoreboard
	looks := c.looks()
	for _, games := range looks {
		if err := o.playUntil(ctx, options, games); err != nil {
			return nil, err
		}
		board = o.scoreboard()
		if o.Settled = c.Settle > 0 && board.decided(c.Settle, len(looks)); o.Settled {
			break
		}
	}
	if o.Standings, err = board.standings(ctx, c.Seed.Stream("resampling")); err != nil {
		return nil, err
	}
	return o, nil
}

// Check returns every fault of the contest.
func (c Contest) Check() error {
	if n := len(c.Entries); n < 2 || n > MaxTribes {
		return fault.Newf("a contest takes 2 to %d tribes, and this one has %d", MaxTribes, n)
	}
	_, unknownWorlds := pickWorlds(c.Worlds)
	faults := []error{unknownWorlds, checkEntries(c.Entries)}
	if c.Games < 1 {
		faults = append(faults, fault.Newf("games is %d; it must be at least 1", c.Games))
	} else if c.Games > math.MaxInt/len(Worlds()) {
		faults = append(faults, fault.Newf("games is %d, which is too many to count", c.Games))
	}
	if c.Settle < 0 || c.Settle > len(c.Entries) {
		faults = append(faults, fault.Newf("settle is %d; with %d tribes it must be 1 to %[2]d", c.Settle, len(c.Entries)))
	}
	return errors.Join(faults...)
}

// playUntil plays on until each world has had that many games.
func (o *Outcome) playUntil(ctx context.Context, options Options, games int) error {
	worlds := len(o.Rounds)
	trial := o.Games * worlds
	batch := lab.Batch{Lo: trial, Hi: games * worlds}
	o.Games = games
	return contestGames(options.Kernel).Run(ctx, options.Executor, o.Contest, batch, func(rows [][]float64) error {
		for _, row := range rows {
			round := &o.Rounds[trial%worlds]
			round.Results = append(round.Results, row)
			trial++
		}
		options.report(trial, o.Contest.Games*worlds)
		return nil
	})
}

// contestGames is the work of a contest. A trial is one game, and the worlds take turns.
// It gives a row with each tribe's result.
func contestGames(kernel string) lab.Kind[Contest, [][]float64] {
	open := func(c Contest) (lab.Runner[[][]float64], error) {
		worlds, worldErr := pickWorlds(c.Worlds)
		engine, engineErr := newEngine(kernel)
		return func(ctx context.Context, lo, hi int) (rows [][]float64, err error) {
			for trial := lo; trial < hi; trial++ {
				row, err := worlds[trial%len(worlds)].play(ctx, engine, c.Entries, c.Seed, trial/len(worlds))
				if err != nil {
					return nil, err
				}
				rows = append(rows, row)
			}
			return rows, nil
		}, errors.Join(worldErr, engineErr)
	}
	return lab.Kind[Contest, [][]float64]{Name: "goblins.games", Open: open}
}
