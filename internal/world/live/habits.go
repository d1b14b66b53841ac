package live

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// A bug's surroundings are the cells up to this far from it, across and down.
const surroundings = 32

// A Habit is what a bug does in one situation.
type Habit struct {
	Seen   []genome.State // in the order of the layout's Sight
	Share  float64        // of the places around the bug, those at which it would see this
	Action genome.Action
}

// Habits returns what a bug does in each situation that its surroundings now have, the commonest first.
func Habits(ctx context.Context, world World, mapIndex int, bug Sighting) ([]Habit, error) {
	const side = 2*surroundings + 1
	plan, west, north := world.Plan().Maps[mapIndex], bug.X-surroundings, bug.Y-surroundings
	span := tilecodec.Cover(mapIndex, plan.Width, plan.Height, west-1, north-1, side+2, side+2)
	picture, err := world.Picture(ctx, slices.Collect(span.Tiles()))
	if err != nil {
		return nil, err
	}
	around := tilecodec.Mirror{Header: tilecodec.Header{Span: span}, Tiles: picture.Tiles}
	layout, habits, places := bug.Genome.Layout(), map[int]Habit{}, 0.0
	sight := layout.Sight()
	seen := make([]genome.State, len(sight))
	for i := range side * side {
		x, y := west+i%side, north+i/side
		if here, _ := around.At(x, y); here&tilecodec.Rock != 0 {
			continue
		}
		for j, offset := range sight {
			cell, _ := around.At(x+offset.X, y+offset.Y)
			if j == 0 {
				cell &= tilecodec.Tree // a bug does not see itself
			}
			seen[j] = min(look(cell), genome.State(layout.States()-1))
		}
		code := layout.Code(seen)
		habit, met := habits[code]
		if !met {
			habit = Habit{Seen: slices.Clone(seen), Action: bug.Genome.Action(code)}
		}
		habit.Share++
		habits[code] = habit
		places++
	}
	sorted := slices.SortedFunc(maps.Values(habits), func(a, b Habit) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), slices.Compare(a.Seen, b.Seen))
	})
	for i := range sorted {
		sorted[i].Share /= places
	}
	return sorted, nil
}

func look(cell tilecodec.Cell) genome.State {
	switch {
	case cell.Colour() != 0:
		return genome.Bug
	case cell&tilecodec.Rock != 0:
		return genome.Blocked
	case cell&tilecodec.Tree != 0:
		return genome.Food
	}
	return genome.Empty
}
