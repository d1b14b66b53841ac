// Package lease implements leases, which are locks that expire, in a JetStream key-value bucket.
//
// A lease is a key in the bucket. Its holder renews it by compare-and-set on the key's revision, and the bucket's
// time to live removes it if the holder stops renewing. [Open] returns a [Table], and [Table.Hold] runs a function
// while a lease is held. Nodes use leases to track membership and to elect a coordinator.
package lease

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// A Table is a bucket of leases. Each lease carries an Info, in which its holder describes itself.
type Table[Info any] struct {
	// Length is how long a lease lasts unless it is renewed.
	Length time.Duration

	conn   *natsx.Conn
	name   string
	bucket jetstream.KeyValue
	stream jetstream.Stream // the stream behind the bucket
}

// An entry is the value that is stored under a lease's key.
type entry[Info any] struct {
	Holder string `json:"holder"`
	Info   Info   `json:"card"`
}

// Open returns the named table, and creates it if necessary. If the table exists with another time to live,
// Open changes that when no lease is held, and fails otherwise.
func Open[Info any](ctx context.Context, conn *natsx.Conn, name string, ttl time.Duration) (*Table[Info], error) {
	var t *Table[Info]
	err := conn.Retry(ctx, func(ctx context.Context) (err error) {
		t, err = findOrCreate[Info](ctx, conn, name, ttl)
		return err
	})
	if err == nil && t.Length != ttl {
		err = fault.Newf("%s is %v, but the other nodes use %v; give every node the same value",
			fault.Input("lease"), ttl, t.Length)
	}
	return t, err
}

// findOrCreate makes one attempt for [Open]. It leaves the table as it is while any lease is held.
func findOrCreate[Info any](ctx context.Context, conn *natsx.Conn, name string, ttl time.Duration) (*Table[Info], error) {
	t, err := find[Info](ctx, conn, name)
	switch {
	case errors.Is(err, jetstream.ErrBucketNotFound):
	case err != nil || t.Length == ttl:
		return t, err
	default:
		held, err := t.List(ctx)
		if err != nil || len(held) > 0 {
			return t, err
		}
	}
	if err := createBucket(ctx, conn, name, ttl); err != nil {
		return nil, err
	}
	return find[Info](ctx, conn, name)
}

// find returns an existing table, or fails with [jetstream.ErrBucketNotFound].
func find[Info any](ctx context.Context, conn *natsx.Conn, name string) (*Table[Info], error) {
	bucket, err := conn.JS.KeyValue(ctx, name)
	if err != nil {
		return nil, err
	}
	stream, err := conn.JS.Stream(ctx, "KV_"+name)
	if err != nil {
		return nil, err
	}
	ttl := stream.CachedInfo().Config.MaxAge
	return &Table[Info]{Length: ttl, conn: conn, name: name, bucket: bucket, stream: stream}, nil
}

// createBucket creates the bucket, or updates its settings if it exists.
func createBucket(ctx context.Context, conn *natsx.Conn, name string, ttl time.Duration) error {
	return conn.WithReplicas(func(replicas int) error {
		_, err := conn.JS.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, TTL: ttl, Replicas: replicas})
		return err
	})
}

// recreateIfMissing creates the bucket again if the broker has lost it.
func (t *Table[Info]) recreateIfMissing(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, t.Length)
	defer cancel()
	_, err := t.conn.JS.KeyValue(ctx, t.name)
	if errors.Is(err, jetstream.ErrBucketNotFound) && t.conn.IsConnected() {
		_ = createBucket(ctx, t.conn, t.name, t.Length) // after a failure, the next renewal tries again
	}
}

// RenewInterval returns how often a lease is renewed, which is also how often the table is worth polling. It is at most a
// second, so that a long time to live delays only expiry: a lease that is taken or released is still seen quickly.
func (t *Table[Info]) RenewInterval() time.Duration { return min(t.Length/5, time.Second) }

// List returns the Info of each lease that is held, by key. The result may be stale. List is not safe for
// concurrent use.
//
// It queries the stream instead of watching the bucket, because when a server fails, a watcher's consumer can be
// unavailable for longer than a lease lasts.
func (t *Table[Info]) List(ctx context.Context) (map[string]Info, error) {
	stream, err := t.stream.Info(ctx, jetstream.WithSubjectFilter(">"))
	if err != nil {
		return nil, err
	}
	held := map[string]Info{}
	for subject := range stream.State.Subjects {
		key := strings.TrimPrefix(subject, "$KV."+t.name+".")
		e, _, err := t.get(ctx, key)
		if errors.Is(err, jetstream.ErrKeyNotFound) {
			continue // released or expired
		}
		if err != nil {
			return nil, err
		}
		held[key] = e.Info
	}
	return held, nil
}

func (t *Table[Info]) get(ctx context.Context, key string) (e entry[Info], revision uint64, err error) {
	stored, err := t.bucket.Get(ctx, key)
	if err != nil {
		return e, 0, err
	}
	err = json.Unmarshal(stored.Value(), &e)
	return e, stored.Revision(), err
}
