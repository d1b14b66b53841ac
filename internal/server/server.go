// Package server is the "ludoprobe serve" command: an HTTP server for the pages, the API and the live world.
//
// A request passes through the middleware of middleware.go (size limits, then package auth) to one of these:
//
//   - operations.go: a route for each operation in package ops. Package form decodes its body, and package jobs runs it.
//   - jobs.go, drafts.go and invitations.go: background jobs, the pages' stored inputs, and the guests' link.
//   - package worldapi: the live Nature world.
//   - monitoring.go: /healthz and /metrics.
//   - pages.go: the embedded files of package web.
//
// Package openapi registers and describes the routes, and package problem formats their errors.
package server

import (
	"log/slog"

	"github.com/VictoriaMetrics/metrics"
	"github.com/danielgtaylor/huma/v2"

	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/server/worldapi"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

type server struct {
	address string // the URL at which visitors reach it, such as http://127.0.0.1:8080
	auth    auth.Authenticator
	store   *store.Store
	jobs    *jobs.Runner
	world   worldapi.Handlers
	log     *slog.Logger

	api     *openapi.API
	metrics *metrics.Set
}

// route adds every route. It must not use the fields above api, since [Describe] leaves them empty.
func (s *server) route() {
	s.api = openapi.New(s.log)
	s.metrics = metrics.NewSet()
	s.routeJobs()
	s.routeDrafts()
	s.routeInvitations()
	s.routeMonitoring()
	s.routePages()
	s.routeOperations()
	s.world.Route(s.api)
	s.metrics.RegisterMetricsWriter(s.world.WriteMetrics)
}

// Describe returns the API's OpenAPI document.
func Describe() *huma.OpenAPI {
	s := &server{}
	s.route()
	return s.api.Document()
}
