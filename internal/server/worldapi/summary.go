package worldapi

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

const (
	maxLineages = 8
	maxPlayers  = 100
	// A running world is counted at most this often, however many clients ask.
	countsMaxAge  = 500 * time.Millisecond
	surveyTimeout = 10 * time.Second
)

type summary struct {
	WorldCounts
	live.Pace
	Trouble string      `json:"trouble,omitempty" doc:"Why the world has stopped, if it is not paused."`
	Viewers int         `json:"viewers"`
	Guests  guestLimits `json:"guests"`
}

// WorldCounts is exported because huma ignores an unexported embedded struct.
type WorldCounts struct {
	live.Moment
	Rule       string       `json:"rule"`
	Senses     senses       `json:"senses"`
	Maps       []mapSummary `json:"maps"`
	Scoreboard []live.Score `json:"scoreboard"`
}

type senses struct {
	Cells  int `json:"cells" doc:"How many cells a bug sees."`
	States int `json:"states" doc:"How many states of a cell it tells apart."`
	Genes  int `json:"genes"`
}

type mapSummary struct {
	Name        string         `json:"name"`
	Width       int            `json:"width"`
	Height      int            `json:"height"`
	Trees       int            `json:"trees"`
	Bugs        int            `json:"bugs"`
	Lineages    int            `json:"lineages"`
	Extinctions int            `json:"extinctions"`
	Largest     []lineageCount `json:"largest" doc:"The lineages with the most bugs."`
}

type lineage struct {
	ID      string `json:"id"`
	Colour  int    `json:"colour" doc:"The colour that the lineage's bugs have in a view."`
	Founded int    `json:"founded"`
	Player  string `json:"player,omitempty"`
}

type lineageCount struct {
	Lineage lineage `json:"lineage"`
	Bugs    int     `json:"bugs"`
}

func hexID(id uint64) string { return fmt.Sprintf("%016x", id) }

func lineageOf(l nature.Lineage) lineage {
	return lineage{ID: hexID(l.ID), Colour: live.Colour(l), Founded: l.Founded, Player: l.Player}
}

type mapHistory struct {
	Censuses []nature.Census `json:"censuses" doc:"Evenly spaced from tick 0, followed by one for the current tick."`
}

type mapPath struct {
	Map string `path:"map"`
}

func (h *Handlers) routeSummary(api *openapi.API) {
	openapi.Register(api, openapi.Route{
		Pattern: "GET /world",
		ID:      "get-world",
		Summary: "Get the counts for each map, and the players' scores",
	}, func(ctx context.Context, _ *struct{}) (summary, error) {
		counts, err := h.counts.get(ctx, h.World)
		status := h.World.Status()
		return summary{
			WorldCounts: counts,
			Pace:        status.Pace,
			Trouble:     status.Trouble,
			Viewers:     h.Hub.Viewers(),
			Guests:      limitsForGuests,
		}, unavailable(err)
	})
	openapi.Register(api, openapi.Route{
		Pattern: "GET /world/maps/{map}/history",
		ID:      "get-history",
		Summary: "Get a map's censuses",
	}, func(ctx context.Context, in *mapPath) (history mapHistory, _ error) {
		i, err := h.mapIndex(in.Map)
		if err == nil {
			history.Censuses, err = h.World.History(ctx, i)
		}
		return history, unavailable(err)
	})
}

// countsCache lets many clients share one survey of the world.
type countsCache struct {
	mu     sync.Mutex
	counts WorldCounts
	taken  time.Time
}

func (l *countsCache) get(ctx context.Context, world live.World) (WorldCounts, error) {
	ctx, cancel := context.WithTimeout(ctx, surveyTimeout)
	defer cancel()
	l.mu.Lock()
	defer l.mu.Unlock()
	now := world.Status()
	recent := !now.Paused && now.Actions == l.counts.Actions && time.Since(l.taken) < countsMaxAge
	if l.counts.Maps == nil || !recent && now.Moment != l.counts.Moment {
		survey, err := world.Survey(ctx)
		if err != nil {
			return WorldCounts{}, err
		}
		l.counts = countsOf(world.Plan(), survey)
		l.taken = time.Now()
	}
	return l.counts, nil
}

func countsOf(plan nature.Plan, survey live.Survey) WorldCounts {
	scores := survey.Scoreboard()
	layout := survey.Layout
	counts := WorldCounts{
		Moment:     survey.Moment,
		Rule:       plan.Rule.String(),
		Senses:     senses{Cells: layout.Cells(), States: layout.States(), Genes: layout.Genes()},
		Scoreboard: append([]live.Score{}, scores[:min(len(scores), maxPlayers)]...),
	}
	for i, m := range survey.Maps {
		summary := mapSummary{
			Name:        plan.Maps[i].Name,
			Width:       plan.Maps[i].Width,
			Height:      plan.Maps[i].Height,
			Trees:       m.Census.Trees,
			Bugs:        m.Census.Bugs,
			Lineages:    m.Census.Lineages,
			Extinctions: m.Census.Extinctions,
			Largest:     []lineageCount{},
		}
		for _, largest := range m.Clans.Largest(maxLineages) {
			summary.Largest = append(summary.Largest, lineageCount{lineageOf(largest.Lineage), largest.Bugs})
		}
		counts.Maps = append(counts.Maps, summary)
	}
	return counts
}
