package server

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

const (
	lineagesListed = 8
	playersListed  = 100
	// A moving world is counted this often at most, however many ask.
	countsLast = 500 * time.Millisecond
	// A question that the world has not answered by then fails.
	worldPatience = 10 * time.Second
)

type worldSummary struct {
	WorldCounts
	live.Pace
	Trouble string      `json:"trouble,omitempty" doc:"Why the world stands still, if it should not."`
	Viewers int         `json:"viewers"`
	Guests  guestLimits `json:"guests"`
}

// WorldCounts is exported because huma describes no other embedded struct.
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
	Name        string `json:"name"`
	Width       int    `json:"width"`
	Height      int    `json:"height"`
	Trees       int    `json:"trees"`
	Bugs        int    `json:"bugs"`
	Lineages    int    `json:"lineages"`
	Extinctions int    `json:"extinctions"`
	Largest     []clan `json:"largest" doc:"The lineages with the most bugs."`
}

type lineage struct {
	ID      string `json:"id"`
	Colour  int    `json:"colour" doc:"As in a view's cells."`
	Founded int    `json:"founded"`
	Player  string `json:"player,omitempty"`
}

type clan struct {
	Lineage lineage `json:"lineage"`
	Bugs    int     `json:"bugs"`
}

func hexID(id uint64) string { return fmt.Sprintf("%016x", id) }

func lineageOf(l nature.Lineage) lineage {
	return lineage{hexID(l.ID), live.Colour(l), l.Founded, l.Player}
}

type mapHistory struct {
	Censuses []nature.Census `json:"censuses" doc:"At even gaps from tick 0, and then one for now."`
}

type onMap struct {
	Map string `path:"map"`
}

func (s *server) routeSummary() {
	register(s, "GET /world", "get-world", "Count the world's maps, and rank its players", func(ctx context.Context, _ *struct{}) (worldSummary, error) {
		counts, err := s.counts.of(ctx, s.world)
		status := s.world.Status()
		return worldSummary{counts, status.Pace, status.Trouble, s.hub.Viewers(), guestsMay}, unavailable(err)
	})
	register(s, "GET /world/maps/{map}/history", "get-history", "Get a map's censuses", func(ctx context.Context, in *onMap) (history mapHistory, _ error) {
		i, err := s.mapIndex(in.Map)
		if err == nil {
			history.Censuses, err = s.world.History(ctx, i)
		}
		return history, unavailable(err)
	})
}

// latestCounts lets many askers share one survey.
type latestCounts struct {
	mu     sync.Mutex
	counts WorldCounts
	taken  time.Time
}

func (l *latestCounts) of(ctx context.Context, world live.World) (WorldCounts, error) {
	ctx, cancel := context.WithTimeout(ctx, worldPatience)
	defer cancel()
	l.mu.Lock()
	defer l.mu.Unlock()
	now := world.Status()
	recent := !now.Paused && now.Actions == l.counts.Actions && time.Since(l.taken) < countsLast
	if l.counts.Maps == nil || !recent && now.Moment != l.counts.Moment {
		survey, err := world.Survey(ctx)
		if err != nil {
			return WorldCounts{}, err
		}
		l.counts, l.taken = countsOf(world.Plan(), survey), time.Now()
	}
	return l.counts, nil
}

func countsOf(plan nature.Plan, survey live.Survey) WorldCounts {
	scores, layout := survey.Scoreboard(), survey.Layout
	counts := WorldCounts{
		Moment: survey.Moment, Rule: plan.Rule.String(), Senses: senses{layout.Cells(), layout.States(), layout.Genes()},
		Scoreboard: append([]live.Score{}, scores[:min(len(scores), playersListed)]...),
	}
	for i, m := range survey.Maps {
		p, c := plan.Maps[i], m.Census
		summary := mapSummary{p.Name, p.Width, p.Height, c.Trees, c.Bugs, c.Lineages, c.Extinctions, []clan{}}
		for _, largest := range m.Clans.Largest(lineagesListed) {
			summary.Largest = append(summary.Largest, clan{lineageOf(largest.Lineage), largest.Bugs})
		}
		counts.Maps = append(counts.Maps, summary)
	}
	return counts
}
