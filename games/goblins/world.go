package goblins

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A World is one of the contest's three settings.
type World struct {
	Name    string
	Spacing int    // cells from one start to the next
	Weeks   int    // that a game lasts
	Goal    string // what counts, in words

	result func(Result) float64
}

// Worlds returns the small, medium and large worlds.
func Worlds() []World {
	return []World{
		{"small", 7, 1000, "population", func(r Result) float64 { return r.Population }},
		{"medium", 9, 2000, "civil points", func(r Result) float64 { return r.CivilPoints }},
		{"large", 11, 3000, "military points", func(r Result) float64 { return r.MilitaryPoints }},
	}
}

// Result returns the part of a tribe's result that is the world's goal.
func (w World) Result(r Result) float64 { return w.result(r) }

// pickWorlds returns the named worlds in their usual order, or all of them if none is named.
func pickWorlds(names []string) ([]World, error) {
	worlds := Worlds()
	if len(names) == 0 {
		return worlds, nil
	}
	var known []string
	for _, w := range worlds {
		known = append(known, w.Name)
	}
	var faults []error
	picked := map[string]bool{}
	for _, name := range names {
		picked[strings.ToLower(name)] = true
		if !slices.Contains(known, strings.ToLower(name)) {
			faults = append(faults, fault.Unknown("world", name, known))
		}
	}
	return slices.DeleteFunc(worlds, func(w World) bool { return !picked[w.Name] }), errors.Join(faults...)
}

// deal shuffles the field over a lattice, for the world's game with that index. The game depends on
// nothing else, so more games or fewer worlds leave the others as they were.
func (w World) deal(field []Entry, seed lab.Seed, index int) Game {
	columns := 1
	for columns*columns < len(field) {
		columns++
	}
	rows := (len(field) + columns - 1) / columns

	game := Game{Width: columns * w.Spacing, Height: rows * w.Spacing, Weeks: w.Weeks, Tribes: make([]Tribe, len(field))}
	places := seed.Stream(w.Name).Trial(index).Rand().Perm(columns * rows)
	for i, entry := range field {
		column, row := places[i]%columns, places[i]/columns
		game.Tribes[i] = Tribe{Entry: entry, X: column*w.Spacing + w.Spacing/2, Y: row*w.Spacing + w.Spacing/2}
	}
	return game
}

// play deals a game and plays it, and returns each entry's result on the world's goal.
func (w World) play(ctx context.Context, engine engine, field []Entry, seed lab.Seed, index int) ([]float64, error) {
	match := w.deal(field, seed, index).startOn(engine)
	if err := match.PlayUntil(ctx, w.Weeks); err != nil {
		return nil, err
	}
	results := make([]float64, len(field))
	for i, result := range match.Results() {
		results[i] = w.Result(result)
	}
	return results, nil
}
