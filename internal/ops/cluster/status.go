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

// A status lists the workers, jobs and nodes that replied to a discovery request.
type status struct {
	Broker  string               `json:"broker"`
	Workers []queue.WorkerStatus `json:"workers"`
	Jobs    []queue.JobStatus    `json:"jobs"`
	Nodes   []zones.NodeStatus   `json:"nodes"`
}

func statusOp() op.Op {
	return op.Define(op.About{
		Name:    "status",
		Summary: "List the workers, jobs and nodes that are connected to a broker",
		Example: "ludoprobe status --nats nats://127.0.0.1:4222",
	}, natsx.Input{}, runStatus)
}

func runStatus(ctx context.Context, env op.Env, in natsx.Input) (*status, error) {
	conn, err := in.Connect(ctx, "status", env.Warn)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	s := &status{Broker: conn.Name}
	var sections errgroup.Group
	sections.Go(func() (err error) {
		s.Workers, err = queue.Workers(ctx, conn)
		return err
	})
	sections.Go(func() (err error) {
		s.Jobs, err = queue.Jobs(ctx, conn)
		return err
	})
	sections.Go(func() (err error) {
		s.Nodes, err = zones.Nodes(ctx, conn)
		return err
	})
	err = sections.Wait()
	slices.SortFunc(s.Workers, func(a, b queue.WorkerStatus) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(s.Jobs, func(a, b queue.JobStatus) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return s, err
}

func (s *status) Text() string {
	return strings.Join([]string{s.workersText(), s.jobsText(), s.nodesText()}, "\n")
}

func (s *status) workersText() string {
	if len(s.Workers) == 0 {
		return "No workers are connected to " + s.Broker + ".\n"
	}
	table := render.NewTable("<Worker", "<Version", "Cores", "Busy", "Ranges done")
	cores := 0
	for _, w := range s.Workers {
		table.Add(w.Name, w.Version, w.Cores, w.Busy, render.Number(w.Ranges, 0))
		cores += w.Cores
	}
	workers := render.Count(len(s.Workers), "worker")
	return fmt.Sprintf("%s with %s at %s\n\n%s", workers, render.Count(cores, "core"), s.Broker, table)
}

func (s *status) jobsText() string {
	if len(s.Jobs) == 0 {
		return "No jobs are running.\n"
	}
	table := render.NewTable("<Job", "<From", "<Version", "Batch", "<Work", "Trials done", "Of")
	for _, j := range s.Jobs {
		table.Add(j.Name, j.Machine, j.Version, j.Batches, j.Kind, render.Number(j.Done, 0), render.Number(j.Trials, 0))
	}
	return table.String()
}

func (s *status) nodesText() string {
	if len(s.Nodes) == 0 {
		return "No nodes are running a world.\n"
	}
	table := render.NewTable("<World", "<Node", "<Version", "Epoch", "Tick", "<Zones, by row")
	for _, n := range s.Nodes {
		var bands []string
		for _, b := range n.Zones {
			bands = append(bands, fmt.Sprintf("%s %d–%d", b.Map, b.First, b.Last))
		}
		if n.IsCoordinator {
			n.Name += " (coordinator)"
		}
		table.Add(n.Database, n.Name, n.Version, n.Epoch, render.Number(n.Tick, 0), strings.Join(bands, ", "))
	}
	return table.String()
}
