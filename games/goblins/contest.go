package goblins

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// DefaultGames is how many games the original contest played in each world.
const DefaultGames = 50

const (
	// maxScore is the score of a game's winner.
	maxScore = 100

	// minGamesToSettle is the number of games in each world before a contest first tries to stop early.
	// With fewer, a mean score is too far from normally distributed.
	minGamesToSettle = 25
)

// A Contest is a list of entries and the settings for ranking them. Every entry plays in every game.
type Contest struct {
	Entries []Entry  `json:"entries"` // their order does not matter
	Seed    lab.Seed `json:"seed"`
	Worlds  []string `json:"worlds"` // by name; empty means all three
	Games   int      `json:"games"`  // in each world
	// Settle, if it is not 0, ends the contest as soon as that many top places are statistically decided.
	// Games is then the maximum.
	Settle int `json:"settle,omitempty"`
}

// An Outcome is the result of a contest.
type Outcome struct {
	Contest   Contest // as it was played: the entries are sorted by name, and every world is listed
	Games     int     // the number played in each world
	Settled   bool    // whether the places that Contest.Settle asks for are decided
	Rounds    []Round // one for each world
	Standings []Standing
}

// A Round holds the games of one world.
type Round struct {
	World World
	// Results[game][tribe] is a tribe's result on the world's goal.
	// Tribes are in the order of Outcome.Contest.Entries.
	Results [][]float64
}

// Scores returns each tribe's score in one of the round's games: 100 × its result / the best result.
func (r Round) Scores(game int) []float64 { return scoresOf(r.Results[game]) }

func scoresOf(results []float64) []float64 {
	scores := make([]float64, len(results))
	if best := slices.Max(results); best > 0 {
		for i, result := range results {
			scores[i] = float64(maxScore * (result / best)) // the conversion prevents a fused multiply-add
		}
	}
	return scores
}

// Game returns one of the round's games, so that it can be replayed. The index counts from 0.
func (o *Outcome) Game(round Round, index int) Game {
	return round.World.newGame(o.Contest.Entries, o.Contest.Seed, index)
}

// Deal returns one of the contest's games without playing it. The index counts from 0, and the game's
// tribes are sorted by name. Deal uses only the contest's Entries and Seed.
func (c Contest) Deal(world string, index int) (World, Game, error) {
	worlds, worldErr := selectWorlds([]string{world})
	if err := errors.Join(fault.InField("world", worldErr), checkContestEntries(c.Entries)); err != nil {
		return World{}, Game{}, err
	}
	return worlds[0], worlds[0].newGame(sortedByName(c.Entries), c.Seed, index), nil
}

// Check returns every error in the contest's entries and settings.
func (c Contest) Check() error {
	tribes := len(c.Entries)
	if tribes < 2 || tribes > MaxTribes {
		err := fault.Newf("a contest needs 2 to %d tribes, and this one has %d", MaxTribes, tribes)
		return fault.InField("entries", err)
	}
	_, worldErr := selectWorlds(c.Worlds)
	errs := []error{fault.InField("worlds", worldErr), checkEntries(c.Entries)}
	if c.Games < 1 {
		errs = append(errs, fault.Newf("%s is %d; it must be at least 1", fault.Input("games"), c.Games))
	} else if maxGames := math.MaxInt / len(Worlds()); c.Games > maxGames {
		errs = append(errs, fault.Newf("%s is %d; the maximum is %d", fault.Input("games"), c.Games, maxGames))
	}
	if c.Settle < 0 || c.Settle > tribes {
		errs = append(errs, fault.Newf("%s is %d; with %d tribes it must be 1 to %d",
			fault.Input("settle"), c.Settle, tribes, tribes))
	}
	return errors.Join(errs...)
}

// checkContestEntries returns the errors that would keep the entries from playing any contest.
func checkContestEntries(entries []Entry) error {
	return Contest{Entries: entries, Games: 1}.Check()
}

// Run checks the contest, plays it and ranks its entries.
func (c Contest) Run(ctx context.Context, options Options) (*Outcome, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	worlds, _ := selectWorlds(c.Worlds) // Check has reported any error
	o := &Outcome{Contest: c}
	o.Contest.Entries = sortedByName(c.Entries)
	o.Contest.Worlds = nil
	for _, world := range worlds {
		o.Contest.Worlds = append(o.Contest.Worlds, world.Name)
		o.Rounds = append(o.Rounds, Round{World: world})
	}

	var board scoreboard
	stops := c.stoppingPoints()
	for _, games := range stops {
		if err := o.playUntil(ctx, options, games); err != nil {
			return nil, err
		}
		board = o.scoreboard()
		o.Settled = c.Settle > 0 && board.topDecided(c.Settle, len(stops))
		if o.Settled {
			break
		}
	}
	standings, err := board.standings(ctx, c.Seed.Stream("resampling"))
	if err != nil {
		return nil, err
	}
	o.Standings = standings
	return o, nil
}

// stoppingPoints returns the numbers of games in each world after which the contest may end.
// These are the "looks" of a group sequential test.
func (c Contest) stoppingPoints() []int {
	if c.Settle == 0 {
		return []int{c.Games}
	}
	return lab.Looks(minGamesToSettle, c.Games)
}

// playUntil plays more games, until each world has had the given number.
func (o *Outcome) playUntil(ctx context.Context, options Options, games int) error {
	worlds := len(o.Rounds)
	trial := o.Games * worlds
	batch := lab.Batch{Lo: trial, Hi: games * worlds}
	o.Games = games
	collect := func(rows [][]float64) error {
		for _, row := range rows {
			round := &o.Rounds[trial%worlds]
			round.Results = append(round.Results, row)
			trial++
		}
		options.reportProgress(trial, o.Contest.Games*worlds)
		return nil
	}
	return contestKind(options.Kernel).Run(ctx, options.Executor, o.Contest, batch, collect)
}

// contestKind describes a contest's work to an executor. A trial is one game, and consecutive trials
// cycle through the worlds. Each trial returns a row with every tribe's result.
func contestKind(kernel string) lab.Kind[Contest, [][]float64] {
	open := func(c Contest) (lab.Runner[[][]float64], error) {
		worlds, worldErr := selectWorlds(c.Worlds)
		engine, engineErr := newEngine(kernel)
		run := func(ctx context.Context, lo, hi int) ([][]float64, error) {
			var rows [][]float64
			for trial := lo; trial < hi; trial++ {
				world := worlds[trial%len(worlds)]
				row, err := world.playGame(ctx, engine, c.Entries, c.Seed, trial/len(worlds))
				if err != nil {
					return nil, err
				}
				rows = append(rows, row)
			}
			return rows, nil
		}
		return run, errors.Join(worldErr, engineErr)
	}
	return lab.Kind[Contest, [][]float64]{Name: "goblins.games", Open: open}
}
