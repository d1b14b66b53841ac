// Package server is the workbench's HTTP side: the pages, an API made from the catalog, and the live world.
package server

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/VictoriaMetrics/metrics"
	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
)

type server struct {
	address string // at which visitors reach it, such as http://127.0.0.1:8080
	gate    auth.Gate
	store   *store.Store
	jobs    *jobs.Runner
	world   live.World
	hub     *live.Hub
	counts  latestCounts
	log     *slog.Logger

	mux     *http.ServeMux
	api     huma.API
	metrics *metrics.Set
}

// route must call nothing in the fields above mux, since [Describe] leaves them empty.
func (s *server) route() {
	s.mux, s.metrics = http.NewServeMux(), metrics.NewSet()
	s.api = newAPI(s.mux)
	s.routeOperations()
	s.routeJobs()
	s.routeDrafts()
	s.routeLinks()
	s.routeWorld()
	s.routeOperators()
	s.routePages()
}

// handle adds a route whose error, if it has one, is the answer.
func (s *server) handle(pattern string, handler func(http.ResponseWriter, *http.Request) error) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil {
			s.problemOf(r.Context(), err).Write(w)
		}
	})
}

// register adds a route such as "GET /jobs" to the API. Huma checks its input, and describes it.
func register[In, Out any](s *server, pattern, id, summary string, handler func(context.Context, *In) (Out, error), changes ...func(*huma.Operation)) {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{Method: method, Path: apiRoot + path, OperationID: id, Summary: summary, Tags: strings.Split(path, "/")[1:2]}
	for _, change := range changes {
		change(&operation)
	}
	huma.Register(s.api, operation, func(ctx context.Context, in *In) (*struct{ Body Out }, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, s.problemOf(ctx, err)
		}
		return &struct{ Body Out }{out}, nil
	})
}

func (s *server) problemOf(ctx context.Context, err error) *problem.Problem {
	p := problem.Of(err, problem.At("body"))
	if ctx.Err() != nil {
		return problem.New(http.StatusServiceUnavailable, "the request was cut off; try again")
	}
	if p.Status >= http.StatusInternalServerError {
		s.log.Error("a request failed", "error", err)
	}
	return p
}
