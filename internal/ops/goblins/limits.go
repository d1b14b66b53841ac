package goblins

import (
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// The most that a server's guest may ask for. A cell takes about 100 bytes, and a contest keeps every result.
const (
	guestCells = 250_000 // twice a contest's largest map
	guestGames = 20_000  // in each world
)

func withinGuestLimit(env op.Env, what string, size, most int) error {
	if env.ByGuest && size > most {
		return fault.Newf("%s is %s; for a guest the most is %s, so ask for less, or ask the host", what, render.Number(size, 0), render.Number(most, 0))
	}
	return nil
}

// positive holds an input to at least 1, if it is given.
func positive(name string, value *int) error {
	if value != nil && *value < 1 {
		return fault.Newf("%s is %d; it must be at least 1", name, *value)
	}
	return nil
}
