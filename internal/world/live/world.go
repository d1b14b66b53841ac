// Package live is the shared world as viewers and players meet it.
//
//   - What a running world offers: [World]. [Local] is one that runs in this process.
//   - Showing it to many: [Hub], and a [Viewer] for each.
//   - For a world that is spread over many: [Paint] and [Clans], which work on any part of a map.
package live

import (
	"context"
	"errors"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// A World runs by itself, at its own pace, and serves any number of goroutines. A call that takes
// a context may fail for a while and then work again. A map is named by its index in the plan.
type World interface {
	// Plan returns what the world started from.
	Plan() nature.Plan
	// Status never waits for the world.
	Status() Status
	// Changed has a value ready whenever Status has changed since the last was taken. It is for one receiver.
	Changed() <-chan struct{}

	// Picture paints some tiles, all at one moment. The caller keeps the cells.
	Picture(ctx context.Context, tiles []tilecodec.Tile) (Picture, error)
	// Find returns the nearest bug that a search fits, or ErrNoBug.
	Find(ctx context.Context, search Search) (Sighting, error)
	// Survey counts every map, all at one moment.
	Survey(ctx context.Context) (Survey, error)
	// History is as [nature.Map.History].
	History(ctx context.Context, mapIndex int) ([]nature.Census, error)
	// Commonest is as [nature.World.Commonest].
	Commonest(ctx context.Context, mapIndex int) (nature.Portrait, error)

	// Act returns once the action is stored, with the first moment that shows it.
	Act(ctx context.Context, action nature.Action) (Moment, error)
	// SetPace returns once the pace holds: after a pause, no further tick is played.
	SetPace(ctx context.Context, pace Pace) error
	// Step pauses the world and plays one tick.
	Step(ctx context.Context) error

	// Close stops the world, or leaves it, with everything stored.
	Close() error
}

// MapIndex finds a map by its name, in any letter case.
func MapIndex(plan nature.Plan, name string) (int, error) {
	var names []string
	for i, m := range plan.Maps {
		if strings.EqualFold(m.Name, name) {
			return i, nil
		}
		names = append(names, m.Name)
	}
	return 0, fault.Unknown("map", name, names)
}

// A Moment tells one state of a world from every other.
type Moment struct {
	Tick    int `json:"tick"`
	Actions int `json:"actions" doc:"how many have been taken"`
}

// A Pace is how fast a world goes.
type Pace struct {
	Paused bool    `json:"paused"`
	Rate   float64 `json:"ticks_per_second"`
}

// The usual rate, and its bounds, in ticks a second.
const (
	DefaultRate = 10
	MinRate     = 0.1
	MaxRate     = 1000
)

// Check refuses a rate that is out of bounds.
func (p Pace) Check() error {
	if p.Rate >= MinRate && p.Rate <= MaxRate {
		return nil
	}
	return fault.Newf("the pace is %v ticks a second; it must be from %v to %v", p.Rate, MinRate, MaxRate)
}

// A Status is what every viewer is told.
type Status struct {
	Moment
	Pace
	Trouble string `json:"trouble,omitempty" doc:"why the world stands still, if it should not"`
}

// A Picture has the cells of each tile that was asked for.
type Picture struct {
	Moment
	Tiles map[tilecodec.Tile]*tilecodec.Cells
}

// A Survey is the state of every map, in figures.
type Survey struct {
	Moment
	Layout *genome.Layout
	Maps   []MapSurvey
}

// A MapSurvey is the state of one map.
type MapSurvey struct {
	Census nature.Census
	Clans  Clans
}

// ErrNoBug says that a search found nothing.
var ErrNoBug = errors.New("there is no such bug")
