// Package rpc sends messages and remote calls of any size between processes, over core NATS.
//
// Each process opens an [Endpoint]. Core NATS delivers a message at most once, so an [Event] may be lost.
// A call to a [Method] is resent until its reply arrives, and the server caches replies so that it does not
// run a call twice.
package rpc

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// An Endpoint sends and receives messages for one process. All its subjects share a prefix.
type Endpoint struct {
	// Address is unique to this endpoint. Replies to its calls are sent there.
	Address string
	// Version is this program's version. Calls from any other version are refused.
	Version string

	conn   *nats.Conn
	prefix string

	mu       sync.Mutex
	lastCall int                // calls are numbered from 1
	pending  map[int]chan reply // the calls that await a reply, by number
}

// Open returns an endpoint that works until ctx ends.
func Open(ctx context.Context, conn *nats.Conn, prefix string) (*Endpoint, error) {
	e := &Endpoint{
		Address: strings.ToLower(rand.Text()[:10]),
		Version: version.Number,
		conn:    conn,
		prefix:  prefix + ".",
		pending: map[int]chan reply{},
	}
	return e, replies.Subscribe(ctx, e, e.Address, e.deliverReply)
}

// Publish sends data to the current subscribers of a subject. Delivery is not guaranteed.
func (e *Endpoint) Publish(subject string, data []byte) {
	if !e.conn.IsConnected() {
		return // the client would buffer the message, and deliver it when it is out of date
	}
	_ = natsx.Publish(e.conn, natsx.ByIndex, e.prefix+subject, "", data) // callers already allow for lost messages
}

// Subscribe calls handle with each message on a subject, one at a time, until ctx ends.
func (e *Endpoint) Subscribe(ctx context.Context, subject string, handle func(data []byte)) error {
	assembler := natsx.NewAssembler(natsx.ByIndex)
	subscription, err := e.conn.Subscribe(e.prefix+subject, func(msg *nats.Msg) {
		if data, complete := assembler.Add(msg); complete {
			handle(data)
		}
	})
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() {
		_ = subscription.Unsubscribe() // fails only if the connection is closed
	})
	return nil
}

// A Event names a type of one-way message, which is sent as JSON.
type Event[T any] string

// Publish sends a message to an address. Delivery is not guaranteed.
func (n Event[T]) Publish(e *Endpoint, address string, message T) {
	if data, err := json.Marshal(message); err == nil {
		e.Publish(address+"."+string(n), data)
	}
}

// Subscribe calls handle with each message that is sent to an address, one at a time, until ctx ends.
// It ignores messages that cannot be decoded.
func (n Event[T]) Subscribe(ctx context.Context, e *Endpoint, address string, handle func(T)) error {
	return e.Subscribe(ctx, address+"."+string(n), func(data []byte) {
		var message T
		if json.Unmarshal(data, &message) == nil {
			handle(message)
		}
	})
}
