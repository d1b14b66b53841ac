// Package rpc carries messages of any size between processes, over core NATS. That delivers at most
// once, so a [Notice] may be lost, and a call on a [Route] is sent until it is answered.
package rpc

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/version"
)

// An Office sends and receives for one process, under one prefix of subjects.
type Office struct {
	// Address is the office's own, which no other has.
	Address string
	// Version is that of this program. A call from another is refused.
	Version string

	conn    *nats.Conn
	prefix  string
	sending sync.Mutex // keeps the parts of two messages apart

	mu      sync.Mutex
	calls   int
	waiting map[int]chan reply // by the call's number
}

// Open returns an office that works until the context ends.
func Open(ctx context.Context, conn *nats.Conn, prefix string) (*Office, error) {
	o := &Office{Address: strings.ToLower(rand.Text()[:10]), Version: version.Number, conn: conn, prefix: prefix + ".", waiting: map[int]chan reply{}}
	return o, replies.Listen(ctx, o, o.Address, o.deliver)
}

const (
	partHeader = "Part" // of a message in several parts: its sender, its place from 0, and their number
	headerRoom = 256
)

// Send passes bytes to whoever listens to a subject now, if all goes well.
func (o *Office) Send(subject string, data []byte) {
	if !o.conn.IsConnected() {
		return // the client would keep it until it is stale
	}
	size := int(o.conn.MaxPayload()) - headerRoom
	if len(data) <= size {
		_ = o.conn.Publish(o.prefix+subject, data) // a failure is one more way of being lost
		return
	}
	o.sending.Lock()
	defer o.sending.Unlock()
	parts := slices.Collect(slices.Chunk(data, size))
	for i, part := range parts {
		header := nats.Header{partHeader: {fmt.Sprint(o.Address, " ", i, " ", len(parts))}}
		_ = o.conn.PublishMsg(&nats.Msg{Subject: o.prefix + subject, Header: header, Data: part})
	}
}

// Listen calls hear with each whole message of a subject, one at a time, until the context ends.
func (o *Office) Listen(ctx context.Context, subject string, hear func(data []byte)) error {
	unfinished := map[string][][]byte{} // by sender
	subscription, err := o.conn.Subscribe(o.prefix+subject, func(m *nats.Msg) {
		if m.Header.Get(partHeader) == "" {
			hear(m.Data)
			return
		}
		var sender string
		var place, count int
		_, _ = fmt.Sscan(m.Header.Get(partHeader), &sender, &place, &count) // a count of 0 is never reached
		parts := unfinished[sender]
		if delete(unfinished, sender); place == 0 {
			parts = nil
		}
		if parts = append(parts, m.Data); len(parts) != place+1 {
			return // one was lost
		} else if len(parts) == count {
			hear(slices.Concat(parts...))
		} else {
			unfinished[sender] = parts
		}
	})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() }) // which fails only if the link is closed
	}
	return err
}
