package goblins

import (
	"errors"
	"fmt"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Limits on a game.
const (
	MaxCells = 4_000_000
	MaxWeeks = 100_000

	minSide, maxSide = 3, 65_536
)

// A Game is a map and who starts where. It is also its own replay, since nothing in it is left to chance.
type Game struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Weeks  int     `json:"weeks"`
	Tribes []Tribe `json:"tribes"`
}

// A Tribe is an entry and the cell of its first village, counted from 0.
type Tribe struct {
	Entry
	X int `json:"x"`
	Y int `json:"y"`
}

// Check returns every fault of the game, without taking memory for its map. Each starts with its place in a game file.
func (g Game) Check() error {
	var faults []error
	within := func(path string, value, least, most int) bool {
		if value < least || value > most {
			faults = append(faults, fault.Newf("%s: it is %d, and must be %d to %d", path, value, least, most))
			return false
		}
		return true
	}
	wide, high := within("width", g.Width, minSide, maxSide), within("height", g.Height, minSide, maxSide)
	if cells := int64(g.Width) * int64(g.Height); wide && high && cells > MaxCells {
		faults = append(faults, fault.Newf("height: %d × %d is %d cells; the most is %d", g.Width, g.Height, cells, MaxCells))
	}
	within("weeks", g.Weeks, 1, MaxWeeks)
	if len(g.Tribes) < 1 || len(g.Tribes) > MaxTribes {
		return errors.Join(append(faults, fault.Newf("tribes: there are %d, and must be 1 to %d", len(g.Tribes), MaxTribes))...)
	}

	entries := make([]Entry, len(g.Tribes))
	homes := map[[2]int]string{}
	for i, t := range g.Tribes {
		if entries[i] = t.Entry; wide && high {
			within(fmt.Sprintf("tribes[%d].x", i), t.X, 0, g.Width-1)
			within(fmt.Sprintf("tribes[%d].y", i), t.Y, 0, g.Height-1)
		}
		if other, taken := homes[[2]int{t.X, t.Y}]; taken {
			faults = append(faults, fault.Newf("tribes[%d]: tribe %s already starts at (%d, %d); each needs a cell of its own", i, fault.Quote(other), t.X, t.Y))
		}
		homes[[2]int{t.X, t.Y}] = t.Name
	}
	for _, remark := range Review(entries) {
		if !remark.Warning {
			faults = append(faults, fault.Newf("tribes[%d]: %s", remark.Entry, remark.Text))
		}
	}
	return errors.Join(faults...)
}
