package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

const (
	// mostBodySize has room for the largest input file, in base64.
	mostBodySize    = op.MaxFileSize * 3 / 2
	mostConnections = 2000 // besides viewers of the world, who have a limit of their own
	// A body is read before its call or job is admitted, so large ones have a limit of their own, for each role.
	largeBodySize, mostLargeBodies = 64 << 10, 8
	bodyTime                       = time.Minute
	windUpTime                     = 3 * time.Second
)

// policy lets a page load from this server alone, and run nothing that is written in it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data: blob:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// serve answers requests until the context ends, and cancels those that are then under way.
func (s *server) serve(ctx context.Context, listener net.Listener) error {
	var connections atomic.Int64
	s.metrics.NewGauge("ludoprobe_connections", func() float64 { return float64(connections.Load()) })
	httpServer := &http.Server{
		Handler:           screen(&connections, s.gate.Guard(ration(compress(s.count(s.mux))))),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: bodyTime, WriteTimeout: 3 * bodyTime, IdleTimeout: time.Minute,
		MaxHeaderBytes: 32 << 10,
		ConnState: func(_ net.Conn, state http.ConnState) {
			connections.Add(map[http.ConnState]int64{http.StateNew: 1, http.StateHijacked: -1, http.StateClosed: -1}[state])
		},
	}
	failure := make(chan error, 1)
	go func() { failure <- httpServer.Serve(listener) }()
	select {
	case err := <-failure:
		return err
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), windUpTime)
	defer cancel()
	_ = httpServer.Shutdown(deadline) // a client that is slower than this is cut off
	return httpServer.Close()
}

// screen sets the headers of every answer, and holds the limits that need no route.
func screen(connections *atomic.Int64, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case connections.Load() > mostConnections:
			header.Set("Connection", "close")
			problem.New(http.StatusTooManyRequests, "the server has %d connections already; try again soon", mostConnections).Write(w)
		case r.ContentLength > mostBodySize:
			problem.TooLarge(mostBodySize).Write(w)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, mostBodySize)
			next.ServeHTTP(w, r)
		}
	})
}

// ration bounds the memory that bodies take together. One of no stated length may be large.
func ration(next http.Handler) http.Handler {
	var large [auth.Host + 1]atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength < 0 || r.ContentLength > largeBodySize {
			count := &large[auth.RoleOf(r.Context())]
			defer count.Add(-1)
			if count.Add(1) > mostLargeBodies {
				problem.New(http.StatusTooManyRequests, "the server is busy with %d large requests; try again when one has ended", mostLargeBodies).Write(w)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

// compress leaves WebSockets alone, which would each hold a compressor for as long as they last.
func compress(next http.Handler) http.Handler {
	compressed := gzhttp.GzipHandler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") != "" {
			next.ServeHTTP(w, r)
		} else {
			compressed.ServeHTTP(w, r)
		}
	})
}
