package server

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"golang.org/x/sync/semaphore"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/openapi"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/server/worldapi"
)

const (
	// maxBodySize has room for the largest input file, in base64.
	maxBodySize    = op.MaxFileSize * 3 / 2
	maxConnections = 2000 // not counting viewers of the world, who have their own limit
	largeBodySize  = 64 << 10
	// A body is read before its call or job gets a slot, so large bodies need their own limit, for each role.
	maxLargeBodies   = 8
	maxGuestRequests = 16
	readTimeout      = time.Minute
	shutdownTimeout  = 3 * time.Second
)

// contentSecurityPolicy lets a page load only from this server, and forbids inline scripts and styles.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// serve answers requests until the context ends, and cancels the requests that are still running.
func (s *server) serve(ctx context.Context, listener net.Listener) error {
	var connections atomic.Int64
	s.metrics.NewGauge("ludoprobe_connections", func() float64 { return float64(connections.Load()) })
	routes := limitLargeBodies(queueGuests(compress(s.countRequests(s.api.Mux))))
	httpServer := &http.Server{
		Handler:           limitRequests(s.auth.Middleware(s.limitConnections(&connections, routes))),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       readTimeout,
		WriteTimeout:      3 * readTimeout,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				connections.Add(1)
			case http.StateHijacked, http.StateClosed:
				connections.Add(-1)
			}
		},
	}
	failure := make(chan error, 1)
	go func() { failure <- httpServer.Serve(listener) }()
	select {
	case err := <-failure:
		return err
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	_ = httpServer.Shutdown(deadline) // Close then disconnects any client that is slower
	return httpServer.Close()
}

// limitRequests sets the security headers of every response, and limits the size of a body.
func limitRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if r.ContentLength > maxBodySize {
			problem.TooLarge(maxBodySize).Write(w)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxBodySize)
		next.ServeHTTP(w, r)
	})
}

// limitConnections refuses requests while there are too many connections. On a shared server it lets the host through,
// so that guests cannot keep the host from revoking their link.
func (s *server) limitConnections(connections *atomic.Int64, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isExempt := s.auth.Tokens != nil && auth.RoleOf(r.Context()) == auth.Host
		if connections.Load() > maxConnections && !isExempt {
			w.Header().Set("Connection", "close")
			problem.New(http.StatusTooManyRequests,
				"the server has %d connections already; try again soon", maxConnections).Write(w)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// limitLargeBodies bounds the total memory of request bodies. A body of unknown length counts as large.
func limitLargeBodies(next http.Handler) http.Handler {
	var large [auth.Host + 1]atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength < 0 || r.ContentLength > largeBodySize {
			// A client that is still sending would miss a refusal if the connection were closed.
			defer func() { _, _ = io.Copy(io.Discard, r.Body) }()
			count := &large[auth.RoleOf(r.Context())]
			defer count.Add(-1)
			if count.Add(1) > maxLargeBodies {
				problem.New(http.StatusTooManyRequests,
					"the server is busy with %d large requests; try again when one has ended", maxLargeBodies).Write(w)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

// queueGuests makes guests' requests wait for one of a few slots. That bounds the memory of their responses, however
// slowly they are read. Requests that mostly wait, which are views of the world and polls of a job, take no slot.
func queueGuests(next http.Handler) http.Handler {
	slots := semaphore.NewWeighted(maxGuestRequests)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if auth.RoleOf(r.Context()) != auth.Host && !mostlyWaits(r) {
			if slots.Acquire(r.Context(), 1) != nil {
				return // the client has disconnected
			}
			defer slots.Release(1)
		}
		next.ServeHTTP(w, r)
	})
}

func mostlyWaits(r *http.Request) bool {
	isJob := path.Dir(r.URL.Path) == openapi.Root+"/jobs" && r.Method != http.MethodPost
	return isJob || r.URL.Path == worldapi.ViewPath
}

// compress gzips responses, except for WebSockets, each of which would hold a compressor until it closes.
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
