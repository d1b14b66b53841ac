// Package brokertest runs a NATS broker inside a test's process.
package brokertest

import (
	"context"
	"log/slog"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/natsx/broker"
)

// Start runs a broker in this process, for a test that need not kill it, and returns a connection to it.
func Start(t testing.TB) *nats.Conn {
	t.Helper()
	in, urls, ended := broker.Input{Addr: "127.0.0.1:0", Dir: t.TempDir()}, make(chan string, 1), make(chan error, 1)
	ctx, stop := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	t.Cleanup(func() { stop(); serving.Wait() })
	serving.Go(func() {
		ended <- broker.Serve(ctx, in, slog.New(slog.DiscardHandler), func(url string) { urls <- url })
	})
	var conn *nats.Conn
	var err error
	select {
	case err = <-ended:
	case url := <-urls:
		conn, err = nats.Connect(url)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(conn.Close)
	return conn
}
