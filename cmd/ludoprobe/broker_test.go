//go:build unix

package main

import (
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/cluster/clustertest"
	"github.com/ludoprobe/ludoprobe/internal/cluster/link"
)

func TestThreeBrokersKeepThreeCopies(t *testing.T) {
	t.Parallel()
	yard := clustertest.Yard{T: t}
	_, url := yard.Cluster("--auth", "lab:p@ss,w/rd")
	l, err := link.Input{NATS: "nats://lab:p@ss,w/rd@" + url[len("nats://"):]}.Connect(t.Context(), "test", func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	stream, err := l.Stream(t.Context(), jetstream.StreamConfig{Name: "copies"})
	if err != nil || stream.CachedInfo().Config.Replicas != 3 {
		t.Errorf("got %v, with error %v", stream, err)
	}
}
