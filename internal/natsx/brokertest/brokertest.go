// Package brokertest runs a NATS broker inside a test's process. To kill or freeze a broker, use package proctest.
package brokertest

import (
	"context"
	"log/slog"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/natsx/broker"
)

// Start runs a broker until the test ends, and returns a plain client connection to it.
func Start(t testing.TB) *nats.Conn {
	t.Helper()
	conn, err := nats.Connect(StartURL(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return conn
}

// StartURL runs a broker until the test ends, and returns its URL.
func StartURL(t testing.TB) string {
	t.Helper()
	in := broker.Input{Addr: "127.0.0.1:0", Dir: t.TempDir()}
	ready := make(chan string, 1)
	failed := make(chan error, 1)

	// The test's own context ends before its cleanups run, and they may still need the broker.
	ctx, stop := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	t.Cleanup(func() {
		stop()
		serving.Wait()
	})
	serving.Go(func() {
		failed <- broker.Serve(ctx, in, slog.New(slog.DiscardHandler), func(url string) { ready <- url })
	})
	select {
	case url := <-ready:
		return url
	case err := <-failed:
		t.Fatal(err)
		return ""
	}
}

// Connect connects to a broker as a command would, and closes the connection when the test ends.
func Connect(t testing.TB, url string) *natsx.Conn {
	t.Helper()
	conn, err := natsx.Input{NATS: url}.Connect(t.Context(), "test", func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return conn
}
