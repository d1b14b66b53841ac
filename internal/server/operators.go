package server

import (
	"fmt"
	"net/http"

	"github.com/VictoriaMetrics/metrics"
	"github.com/danielgtaylor/huma/v2"
)

// routeOperators adds what those who keep a server running need.
func (s *server) routeOperators() {
	plain := func(path, summary string, write func(http.ResponseWriter)) {
		s.api.OpenAPI().AddOperation(&huma.Operation{
			Method: http.MethodGet, Path: path, OperationID: path[1:], Summary: summary, Tags: []string{"operators"},
			Responses: s.responses("200", &huma.Response{Description: "Plain text"}),
		})
		s.mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
			write(w)
		})
	}
	plain("/healthz", "Say that the server answers", func(w http.ResponseWriter) { _, _ = fmt.Fprintln(w, "ok") })
	plain("/metrics", "Give figures for Prometheus", func(w http.ResponseWriter) {
		s.metrics.WritePrometheus(w)
		metrics.WriteProcessMetrics(w)
	})
	s.metrics.NewGauge("ludoprobe_jobs_running", func() float64 { return float64(len(s.jobs.Running())) })
}

// count counts requests by their routes' patterns, which hold no token or id.
func (s *server) count(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		s.metrics.GetOrCreateCounter(fmt.Sprintf("ludoprobe_requests_total{route=%q}", r.Pattern)).Inc()
	})
}
