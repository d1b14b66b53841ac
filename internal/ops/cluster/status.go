package cluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A status has a field for each section. Each is filled in by survey, and shown by Text.
type status struct {
	Broker  string               `json:"broker"`
	Workers []queue.WorkerStatus `json:"workers"`
	Jobs    []queue.JobStatus    `json:"jobs"`
	Nodes   []zones.Presence     `json:"nodes"`
}

func statusOp() op.Op {
	return op.Define(op.About{
		Name:    "status",
		Summary: "Show who is at work on a broker",
		Example: "ludoprobe status --nats nats://127.0.0.1:4222",
	}, natsx.Input{}, survey)
}

func survey(ctx context.Context, env op.Env, in natsx.Input) (*status, error) {
	l, err := in.Connect(ctx, "status", env.Warn)
	if err != nil {
		return nil, err
	}
	defer l.Close()
	s := &status{Broker: l.Name}
	var sections errgroup.Group
	sections.Go(func() (err error) { s.Workers, err = queue.Workers(ctx, l); return err })
	sections.Go(func() (err error) { s.Jobs, err = queue.Jobs(ctx, l); return err })
	sections.Go(func() (err error) { s.Nodes, err = zones.Nodes(ctx, l); return err })
	err = sections.Wait()
	slices.SortFunc(s.Workers, func(a, b queue.WorkerStatus) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(s.Jobs, func(a, b queue.JobStatus) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return s, err
}

func (s *status) Text() string {
	return strings.Join([]string{s.workers(), s.jobs(), s.nodes()}, "\n")
}

func (s *status) workers() string {
	if len(s.Workers) == 0 {
		return "No workers are at " + s.Broker + ".\n"
	}
	table, cores := render.NewTable("<Worker", "<Version", "Cores", "Busy", "Ranges done"), 0
	for _, w := range s.Workers {
		table.Add(w.Name, w.Version, w.Cores, w.Busy, render.Number(w.Ranges, 0))
		cores += w.Cores
	}
	return fmt.Sprintf("%s with %s at %s\n\n%s", render.Count(len(s.Workers), "worker"), render.Count(cores, "core"), s.Broker, table)
}

func (s *status) jobs() string {
	if len(s.Jobs) == 0 {
		return "No jobs are running.\n"
	}
	table := render.NewTable("<Job", "<From", "<Version", "Batch", "<Work", "Trials done", "Of")
	for _, j := range s.Jobs {
		table.Add(j.Name, j.Machine, j.Version, j.Batches, j.Kind, render.Number(j.Done, 0), render.Number(j.Trials, 0))
	}
	return table.String()
}

func (s *status) nodes() string {
	if len(s.Nodes) == 0 {
		return "No nodes are running a world.\n"
	}
	table := render.NewTable("<World", "<Node", "<Version", "Epoch", "Tick", "<Zones, by row")
	for _, n := range s.Nodes {
		var bands []string
		for _, b := range n.Zones {
			bands = append(bands, fmt.Sprintf("%s %d–%d", b.Map, b.First, b.Last))
		}
		if n.Conducts {
			n.Name += " (conducts)"
		}
		table.Add(n.Database, n.Name, n.Version, n.Epoch, render.Number(n.Tick, 0), strings.Join(bands, ", "))
	}
	return table.String()
}
