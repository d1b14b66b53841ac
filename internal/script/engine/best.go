package engine

import "github.com/ludoprobe/ludoprobe/play"

var errPlayersNotSolved = tooLargef("a game with players cannot be solved")

func (e *enumerator) decide(decision) (int, error)             { return 0, errPlayersNotSolved }
func (e *enumerator) decideTogether([]decision) ([]int, error) { return nil, errPlayersNotSolved }

// bestBot returns the bot that plays the solved strategy.
func (b *boundGame) bestBot() (play.Bot, error) { return nil, b.game.scriptError(errPlayersNotSolved) }
