// Package lease keeps leases in a key-value bucket of JetStream. A lease is a key that its holder renews
// by compare-and-set, and that the bucket's time to live ends otherwise.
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

// A Table is a bucket of leases, each with a card on which its holder says something of itself.
type Table[Card any] struct {
	// Length is how long a lease lasts unless it is renewed.
	Length time.Duration

	link   *natsx.Link
	name   string
	bucket jetstream.KeyValue
	stream jetstream.Stream
}

type entry[Card any] struct {
	Holder string `json:"holder"`
	Card   Card   `json:"card"`
}

// find returns a table that exists, or fails with [jetstream.ErrBucketNotFound].
func find[Card any](ctx context.Context, l *natsx.Link, name string) (t *Table[Card], err error) {
	t = &Table[Card]{link: l, name: name}
	if t.bucket, err = l.JS.KeyValue(ctx, name); err != nil {
		return nil, err
	}
	if t.stream, err = l.JS.Stream(ctx, "KV_"+name); err != nil {
		return nil, err
	}
	t.Length = t.stream.CachedInfo().Config.MaxAge
	return t, nil
}

// Open returns a table, which it makes if there is none. It refuses to change the length of leases that are held.
func Open[Card any](ctx context.Context, l *natsx.Link, name string, length time.Duration) (t *Table[Card], err error) {
	err = l.Insist(ctx, func(ctx context.Context) (err error) {
		t, err = find[Card](ctx, l, name)
		var held map[string]Card
		if err == nil && t.Length != length {
			held, err = t.List(ctx)
		}
		if errors.Is(err, jetstream.ErrBucketNotFound) || err == nil && t.Length != length && len(held) == 0 {
			if err = create(ctx, l, name, length); err == nil {
				t, err = find[Card](ctx, l, name)
			}
		}
		return err
	})
	if err == nil && t.Length != length {
		err = fault.Newf("the lease is %v, and that of the others is %v; give them all the same", length, t.Length)
	}
	return t, err
}

func create(ctx context.Context, l *natsx.Link, name string, length time.Duration) error {
	_, err := l.JS.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, TTL: length, Replicas: l.Replicas()})
	return err
}

// mend makes the bucket again if the broker has lost it.
func (t *Table[Card]) mend(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, t.Length)
	defer cancel()
	if _, err := t.link.JS.KeyValue(ctx, t.name); errors.Is(err, jetstream.ErrBucketNotFound) && t.link.IsConnected() {
		_ = create(ctx, t.link, t.name, t.Length) // it is tried again
	}
}

// Beat is how often a lease is renewed, and so how often the table is worth a look.
// A long lease is slow only to run out: one that is taken or given back is seen as soon as any other.
func (t *Table[Card]) Beat() time.Duration { return min(t.Length/5, time.Second) }

// List returns the cards of the leases that are held, by key. It may be stale, and serves one goroutine at a time.
// It asks the stream, since a watcher's consumer can be lost with a server for longer than a lease.
func (t *Table[Card]) List(ctx context.Context) (map[string]Card, error) {
	info, err := t.stream.Info(ctx, jetstream.WithSubjectFilter(">"))
	if err != nil {
		return nil, err
	}
	cards := map[string]Card{}
	for subject := range info.State.Subjects {
		key := strings.TrimPrefix(subject, "$KV."+t.name+".")
		if e, _, err := t.get(ctx, key); err == nil {
			cards[key] = e.Card
		} else if !errors.Is(err, jetstream.ErrKeyNotFound) {
			return nil, err
		}
	}
	return cards, nil
}

func (t *Table[Card]) get(ctx context.Context, key string) (e entry[Card], revision uint64, err error) {
	stored, err := t.bucket.Get(ctx, key)
	if err != nil {
		return e, 0, err
	}
	return e, stored.Revision(), json.Unmarshal(stored.Value(), &e)
}
