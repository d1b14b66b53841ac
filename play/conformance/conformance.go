// Package conformance checks that a game keeps the promises of package play's interfaces.
package conformance

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/play"
)

const maxMoves = 100_000

// Check plays some random games, and returns an error for the first promise that one of them breaks.
// Call it from the game's tests.
func Check(game play.Game, games int) error {
	c := checker{game: game, seen: map[viewKey]string{}}
	for i := range games {
		if err := c.checkGame(lab.Seed(i)); err != nil {
			return fmt.Errorf("game %d: %w", i, err)
		}
	}
	return nil
}

type viewKey struct {
	player int
	view   uint64
}

type checker struct {
	game    play.Game
	seen    map[viewKey]string // the description of the first state that had each view
	scratch play.State
}

// describe returns all that the interface tells about a state.
func describe(state play.State) string {
	if state.Player() == play.Over {
		return fmt.Sprint("over, with the scores ", state.Scores())
	}
	var moves []string
	for move := range state.NumMoves() {
		moves = append(moves, state.MoveName(move))
	}
	return fmt.Sprintf("player %d with knowledge %d, view %x and the moves %q", state.Player(), state.Knowledge(), state.View(), moves)
}

func (c *checker) checkGame(seed lab.Seed) error {
	state, err := c.game.Start(seed.Rand())
	again, againErr := c.game.Start(seed.Rand())
	if err := errors.Join(err, againErr); err != nil {
		return err
	}
	if describe(state) != describe(again) {
		return errors.New("the same random numbers start two different games")
	}
	for moves := 0; state.Player() != play.Over; moves++ {
		if moves == maxMoves {
			return fmt.Errorf("the game has not ended after %d random moves", moves)
		}
		if err := c.checkMove(state, seed.Trial(moves)); err != nil {
			return fmt.Errorf("move %d: %w", moves, err)
		}
	}
	return c.checkScores(state)
}

// checkMove checks a state, and then makes a random move in it.
func (c *checker) checkMove(state play.State, seed lab.Seed) error {
	before := describe(state)
	if state.Player() < 0 || state.Player() >= c.game.Players() || state.NumMoves() < 1 {
		return fmt.Errorf("the state needs a player of the game and at least one move, but it has %s", before)
	}
	key := viewKey{state.Player(), state.View()}
	if earlier, found := c.seen[key]; found && earlier != before {
		return fmt.Errorf("two states have the same view, but one has %s, and the other %s", earlier, before)
	}
	c.seen[key] = before

	move := seed.Stream("move").Rand().IntN(state.NumMoves())
	if err := c.checkGuess(state, seed); err != nil {
		return err
	}
	sameRolls, otherRolls := state.Copy(nil), state.Copy(nil)
	_, sameErr := sameRolls.Apply(move, seed.Rand())
	_, otherErr := otherRolls.Apply(move, seed.Stream("other").Rand())
	if describe(state) != before {
		return errors.New("changing a copy changed the original")
	}
	rolled, err := state.Apply(move, seed.Rand())
	switch {
	case errors.Join(err, sameErr, otherErr) != nil:
		return errors.Join(err, sameErr, otherErr)
	case describe(sameRolls) != describe(state):
		return errors.New("the same move and random numbers give different results in a copy")
	case !rolled && describe(otherRolls) != describe(state):
		return errors.New("a move depends on chance, but Apply says that it does not")
	}
	return nil
}

// checkGuess does what a search does with a state: it copies it, redeals it, and plays it out.
func (c *checker) checkGuess(state play.State, seed lab.Seed) error {
	c.scratch = state.Copy(c.scratch)
	random := seed.Stream("guess").Rand()
	if err := c.scratch.Redeal(random); err != nil {
		return err
	}
	if guess := describe(c.scratch); guess != describe(state) {
		return fmt.Errorf("a copy that was redealt has %s, but the original has %s", guess, describe(state))
	}
	playouter, ok := c.scratch.(play.Playouter)
	if !ok {
		return nil
	}
	if err := playouter.Playout(random, maxMoves); err != nil {
		return err
	}
	if playouter.Player() != play.Over {
		return fmt.Errorf("a playout has not ended after %d moves", maxMoves)
	}
	return c.checkScores(playouter)
}

func (c *checker) checkScores(end play.State) error {
	scores := end.Scores()
	isInvalid := func(score float64) bool { return math.IsNaN(score) || math.IsInf(score, 0) }
	if len(scores) != c.game.Players() || slices.ContainsFunc(scores, isInvalid) {
		return fmt.Errorf("the scores are %v, but there must be a number for each of %d players", scores, c.game.Players())
	}
	return nil
}
