package goblins

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A World is one of the three kinds of game in a contest. They differ in map size, length and goal.
type World struct {
	Name    string
	Spacing int    // the distance between neighbouring starting cells
	Weeks   int    // the length of a game
	Goal    string // what the tribes are scored on, such as "population"

	goalValue func(Result) float64
}

// Worlds returns the small, medium and large worlds.
func Worlds() []World {
	return []World{
		{
			Name: "small", Spacing: 7, Weeks: 1000, Goal: "population",
			goalValue: func(r Result) float64 { return r.Population },
		},
		{
			Name: "medium", Spacing: 9, Weeks: 2000, Goal: "civil points",
			goalValue: func(r Result) float64 { return r.CivilPoints },
		},
		{
			Name: "large", Spacing: 11, Weeks: 3000, Goal: "military points",
			goalValue: func(r Result) float64 { return r.MilitaryPoints },
		},
	}
}

// Result returns the number in a tribe's result that the world's goal refers to.
func (w World) Result(r Result) float64 { return w.goalValue(r) }

func namesOf(worlds []World) (names []string) {
	for _, w := range worlds {
		names = append(names, w.Name)
	}
	return names
}

// selectWorlds returns the named worlds in the order of Worlds, or all of them if names is empty.
func selectWorlds(names []string) ([]World, error) {
	worlds := Worlds()
	if len(names) == 0 {
		return worlds, nil
	}
	known := namesOf(worlds)
	var errs []error
	selected := map[string]bool{}
	for _, name := range names {
		selected[strings.ToLower(name)] = true
		if !slices.Contains(known, strings.ToLower(name)) {
			errs = append(errs, fault.Unknown("world", name, known))
		}
	}
	worlds = slices.DeleteFunc(worlds, func(w World) bool { return !selected[w.Name] })
	return worlds, errors.Join(errs...)
}

// newGame returns the world's game with the given index, in which the tribes are shuffled over a grid
// of starting cells. Each game has its own random stream, so adding games or leaving out a world does
// not change the other games.
func (w World) newGame(field []Entry, seed lab.Seed, index int) Game {
	columns := 1
	for columns*columns < len(field) {
		columns++
	}
	rows := (len(field) + columns - 1) / columns

	game := Game{
		Width:  columns * w.Spacing,
		Height: rows * w.Spacing,
		Weeks:  w.Weeks,
		Tribes: make([]Tribe, len(field)),
	}
	slots := seed.Stream(w.Name).Trial(index).Rand().Perm(columns * rows)
	for i, entry := range field {
		column, row := slots[i]%columns, slots[i]/columns
		game.Tribes[i] = Tribe{Entry: entry, X: column*w.Spacing + w.Spacing/2, Y: row*w.Spacing + w.Spacing/2}
	}
	return game
}

// playGame plays the world's game with the given index, and returns each entry's result on the world's goal.
func (w World) playGame(
	ctx context.Context, engine engine, field []Entry, seed lab.Seed, index int,
) ([]float64, error) {
	match := w.newGame(field, seed, index).startOn(engine)
	if err := match.PlayUntil(ctx, w.Weeks); err != nil {
		return nil, err
	}
	results := make([]float64, len(field))
	for i, result := range match.Results() {
		results[i] = w.Result(result)
	}
	return results, nil
}
