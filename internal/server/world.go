package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
)

const mostViewers = 6000

type worldInput struct {
	Pace *float64 `json:"pace" help:"start the world at this NUMBER of ticks a second, or paused if it is 0 (default 10; a gateway leaves the pace as it is)"`
}

func (in worldInput) pace() live.Pace {
	if in.Pace == nil || *in.Pace == 0 {
		return live.Pace{Paused: in.Pace != nil, Rate: live.DefaultRate}
	}
	return live.Pace{Rate: *in.Pace}
}

// openWorld resumes the stored world, or starts the default one. A gateway leaves that to the nodes.
func (in input) openWorld(ctx context.Context, env op.Env, db *store.Store, broker *natsx.Link) (live.World, error) {
	if in.isGateway() {
		return in.openGateway(ctx, db, broker)
	}
	k, err := runner.Open(ctx, runner.Options{Store: db, Workers: env.Workers}, defaultPlan)
	if err != nil {
		return nil, err
	}
	return live.Start(k, in.pace()), nil
}

func defaultPlan() (nature.Plan, error) { return nature.NewPlan(1), nil }

func (in input) openGateway(ctx context.Context, db *store.Store, broker *natsx.Link) (live.World, error) {
	site, err := zones.Meet(ctx, broker, db)
	if err != nil {
		return nil, err
	}
	options := client.GatewayOptions{Address: in.DB, Plan: defaultPlan}
	if in.Pace != nil {
		options.Pace = new(in.pace())
	}
	return client.OpenGateway(ctx, site, options)
}

func (s *server) routeWorld() {
	s.routeSummary()
	s.routeBugs()
	s.routeActions()
	s.routeSteering()
	s.routeView()
	s.metrics.RegisterMetricsWriter(s.writeWorldMetrics)
}

// unavailable says of a world's failure that it may pass.
func unavailable(err error) error {
	if _, told := errors.AsType[*problem.Problem](err); err == nil || told || fault.Is(err) {
		return err
	}
	return problem.New(http.StatusServiceUnavailable, "%v", err)
}

func (s *server) mapIndex(name string) (int, error) {
	i, err := live.MapIndex(s.world.Plan(), name)
	if err != nil {
		return 0, problem.New(http.StatusNotFound, "%v", err)
	}
	return i, nil
}

func (s *server) writeWorldMetrics(w io.Writer) {
	status, flag := s.world.Status(), map[bool]float64{true: 1}
	gauge := func(name string, value float64) { metrics.WriteGaugeFloat64(w, "ludoprobe_world_"+name, value) }
	gauge("tick", float64(status.Tick))
	gauge("actions", float64(status.Actions))
	gauge("pace", status.Rate*flag[!status.Paused])
	gauge("trouble", flag[status.Trouble != ""])
	gauge("viewers", float64(s.hub.Viewers()))
	metrics.WriteCounterUint64(w, "ludoprobe_world_sent_bytes_total", uint64(s.hub.Sent()))

	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	counts, _ := s.counts.of(ctx, s.world) // a world that does not answer has no maps here
	for _, m := range counts.Maps {
		label := fmt.Sprintf("{map=%q}", m.Name)
		gauge("trees"+label, float64(m.Trees))
		gauge("bugs"+label, float64(m.Bugs))
		gauge("lineages"+label, float64(m.Lineages))
	}
}
