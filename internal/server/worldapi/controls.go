package worldapi

import (
	"context"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

// A paceChange changes only the fields that it has.
type paceChange struct {
	Paused *bool    `json:"paused,omitempty"`
	Rate   *float64 `json:"ticks_per_second,omitempty"`
}

type growth struct {
	Add       string `json:"add" enum:"cell,state"`
	FromGenes int    `json:"from_genes,omitempty" minimum:"1" doc:"If given, the growth is refused unless the genomes now have this many genes."`
}

// routeControls adds the routes that only the host may use.
func (h *Handlers) routeControls(api *openapi.API) {
	asHost := func(ctx context.Context, action string, do func() error) (live.Status, error) {
		err := auth.RequireHost(ctx, action)
		if err == nil {
			err = do()
		}
		return h.World.Status(), unavailable(err)
	}
	openapi.Register(api, openapi.Route{
		Pattern: "POST /world/pace",
		ID:      "pace-world",
		Summary: "Pause the world, or set its pace (host only)",
	}, func(ctx context.Context, in *struct{ Body paceChange }) (live.Status, error) {
		return asHost(ctx, "pause or pace the world", func() error {
			pace := h.World.Status().Pace
			op.Override(&pace.Paused, in.Body.Paused)
			op.Override(&pace.Rate, in.Body.Rate)
			if err := pace.Check(); err != nil {
				return problem.InField("ticks_per_second", err)
			}
			return h.World.SetPace(ctx, pace)
		})
	})
	openapi.Register(api, openapi.Route{
		Pattern: "POST /world/step",
		ID:      "step-world",
		Summary: "Pause the world and play one tick (host only)",
	}, func(ctx context.Context, _ *struct{}) (live.Status, error) {
		return asHost(ctx, "step the world", func() error { return h.World.Step(ctx) })
	})
	openapi.Register(api, openapi.Route{
		Pattern: "POST /world/growth",
		ID:      "grow-genomes",
		Summary: "Give every bug a new sense (host only)",
	}, func(ctx context.Context, in *struct{ Body growth }) (live.Status, error) {
		return asHost(ctx, "grow genomes", func() error {
			_, err := h.World.Act(ctx, nature.Action{
				Verb: nature.Grow, Growth: []genome.Growth{genome.Growth(in.Body.Add)}, FromGenes: in.Body.FromGenes,
			})
			return err
		})
	})
}
