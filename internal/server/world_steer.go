package server

import (
	"context"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

// A paceChange leaves what it does not name as it is.
type paceChange struct {
	Paused *bool    `json:"paused,omitempty"`
	Rate   *float64 `json:"ticks_per_second,omitempty"`
}

type growth struct {
	Add string `json:"add" enum:"cell,state"`
}

// routeSteering adds what the host alone may do to the world.
func (s *server) routeSteering() {
	steer := func(ctx context.Context, deed string, do func() error) (live.Status, error) {
		err := auth.HostOnly(ctx, deed)
		if err == nil {
			err = do()
		}
		return s.world.Status(), unavailable(err)
	}
	register(s, "POST /world/pace", "pace-world", "Pause the world, or set its pace, for the host", func(ctx context.Context, in *struct{ Body paceChange }) (live.Status, error) {
		return steer(ctx, "pause or pace the world", func() error {
			pace := s.world.Status().Pace
			op.Override(&pace.Paused, in.Body.Paused)
			op.Override(&pace.Rate, in.Body.Rate)
			if err := pace.Check(); err != nil {
				return blame("ticks_per_second", err)
			}
			return s.world.SetPace(ctx, pace)
		})
	})
	register(s, "POST /world/step", "step-world", "Pause the world and play one tick, for the host", func(ctx context.Context, _ *struct{}) (live.Status, error) {
		return steer(ctx, "step the world", func() error { return s.world.Step(ctx) })
	})
	register(s, "POST /world/growth", "grow-genomes", "Give every bug a new sense, for the host", func(ctx context.Context, in *struct{ Body growth }) (live.Status, error) {
		return steer(ctx, "grow genomes", func() error {
			_, err := s.world.Act(ctx, nature.Action{Verb: nature.Grow, Growth: []genome.Growth{genome.Growth(in.Body.Add)}})
			return err
		})
	})
}
