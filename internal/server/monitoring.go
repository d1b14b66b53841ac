package server

import (
	"fmt"
	"net/http"

	"github.com/VictoriaMetrics/metrics"
	"github.com/danielgtaylor/huma/v2"
)

// routeMonitoring adds the health check and the Prometheus metrics.
func (s *server) routeMonitoring() {
	addTextRoute := func(path, summary string, write http.HandlerFunc) {
		s.api.Document().AddOperation(&huma.Operation{
			Method: http.MethodGet, Path: path, OperationID: path[1:], Summary: summary, Tags: []string{"operators"},
			Responses: s.api.Responses("200", &huma.Response{Description: "Plain text"}),
		})
		s.api.Mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
			write(w, r)
		})
	}
	addTextRoute("/healthz", "Check that the database and the world are working", s.reportHealth)
	addTextRoute("/metrics", "Get metrics for Prometheus", func(w http.ResponseWriter, _ *http.Request) {
		s.metrics.WritePrometheus(w)
		metrics.WriteProcessMetrics(w)
	})
	s.metrics.NewGauge("ludoprobe_jobs_running", func() float64 { return float64(len(s.jobs.Running())) })
}

// reportHealth responds with "ok", or with status 503 and the cause. A paused world is healthy.
func (s *server) reportHealth(w http.ResponseWriter, r *http.Request) {
	if err := s.store.Check(r.Context()); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	} else if trouble := s.world.World.Status().Trouble; trouble != "" {
		http.Error(w, "the world has stopped: "+trouble, http.StatusServiceUnavailable)
	} else {
		_, _ = fmt.Fprintln(w, "ok")
	}
}

// countRequests counts requests by route pattern and not by URL, since a URL may contain a token or an id.
func (s *server) countRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		s.metrics.GetOrCreateCounter(fmt.Sprintf("ludoprobe_requests_total{route=%q}", r.Pattern)).Inc()
	})
}
