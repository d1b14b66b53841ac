package goblins

import (
	"fmt"
	"math"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// Peak memory, as measured with bench/limits.
const (
	bytesPerCell = 110
	// rowPadding is the most cells that the kernel adds to each row of a map.
	rowPadding   = 11
	pictureBytes = 100 << 20 // the frames of a GIF

	// A contest keeps each tribe's result and score in each game, and some slices for the game.
	bytesPerResult = 22
	bytesPerGame   = 180
	// Records are built and compared as text, in contest.json and games.csv.
	recordBytesPerResult = 270
	recordBytesPerGame   = 300

	bytesPerRival = 400 // in each round of a metagame
)

// requireGameMemory returns an input error if a game, with its picture if one is wanted, does not fit in memory.
func requireGameMemory(env op.Env, game goblins.Game) error {
	bytes := int64(game.Width+rowPadding) * int64(game.Height) * bytesPerCell
	if env.Format != "" {
		bytes += pictureBytes
	}
	return memory.Require(bytes, fmt.Sprintf("a map of %d × %d cells", game.Width, game.Height))
}

// workerBytes estimates the memory of one worker, which has the large world's map for that many tribes.
func workerBytes(tribes int) int64 {
	const cellsPerTribe = 150 // 11 × 11, and more for the grid's empty places and the rows' padding
	return int64(tribes) * cellsPerTribe * bytesPerCell
}

// fitContest returns an input error if a contest does not fit in memory, and limits the workers to as many as fit.
func fitContest(env *op.Env, contest goblins.Contest, withRecords bool) error {
	if err := contest.Check(); err != nil {
		return err
	}
	worlds := len(goblins.Worlds())
	if len(contest.Worlds) > 0 {
		worlds = min(worlds, len(contest.Worlds))
	}
	games := contest.Games
	if contest.Settle > 0 {
		games = min(games, goblins.DefaultGames) // it may stop this early
	}
	tribes := len(contest.Entries)
	perGame := bytesPerGame + tribes*bytesPerResult
	if withRecords {
		perGame += recordBytesPerGame + tribes*recordBytesPerResult
	}
	work := fmt.Sprintf("a contest of %s and %s in each world", render.Count(tribes, "tribe"), render.Count(games, "game"))
	return env.FitWorkers(product(games, worlds*perGame), workerBytes(tribes), work)
}

// fitAdvice is like fitContest, for rounds of advice against a field.
func fitAdvice(env *op.Env, rivals, rounds int) error {
	work := fmt.Sprintf("%s of advice against %s", render.Count(rounds, "round"), render.Count(rivals, "tribe"))
	return env.FitWorkers(product(rounds, rivals*bytesPerRival), workerBytes(rivals+1), work)
}

// product returns a × b, or a number that no machine's memory reaches if that would overflow.
func product(a, b int) int64 { return int64(min(float64(a)*float64(b), math.MaxInt64/4)) }
