package queue

import (
	"context"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nuid"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// A message that is too large for NATS goes in parts, which have these headers.
const (
	wholeHeader  = "Whole"  // names the message
	offsetHeader = "Offset" // of this part in it
	sizeHeader   = "Size"   // of all of it

	headroom = 256
	// partsPerFlush keeps a very large message from filling the broker's buffer for a slower reader at once.
	partsPerFlush = 8
	// stale is how long the next part of a message is waited for.
	stale = 5 * time.Second
)

// Tell sends one of this package's messages, of any size. Like any plain message it may be lost, so errors are not reported.
func Tell(l *natsx.Link, subject string, message any) { Ask(l, subject, "", message) }

// Ask is Tell with a subject for replies.
func Ask(l *natsx.Link, subject, reply string, message any) {
	data, err := codec.Encode(message)
	most := max(int(l.MaxPayload())-headroom, headroom)
	if err != nil {
		panic(err) // they hold nothing that cannot be encoded
	} else if len(data) <= most {
		_ = l.PublishMsg(&nats.Msg{Subject: subject, Reply: reply, Data: data})
		return
	}
	whole, size := nuid.Next(), strconv.Itoa(len(data))
	for part := 0; part*most < len(data) && err == nil; part++ {
		header := nats.Header{wholeHeader: {whole}, offsetHeader: {strconv.Itoa(part * most)}, sizeHeader: {size}}
		err = l.PublishMsg(&nats.Msg{Subject: subject, Reply: reply, Header: header, Data: data[part*most : min((part+1)*most, len(data))]})
		if err == nil && (part+1)%partsPerFlush == 0 {
			err = l.Flush()
		}
	}
}

// Listen calls hear with each message on a subject, one at a time, until ctx ends. It skips what is not a T.
func Listen[T any](ctx context.Context, l *natsx.Link, subject string, hear func(message T, reply string)) error {
	parts := assembly{}
	subscription, err := l.Subscribe(subject, func(m *nats.Msg) {
		var message T
		if data, complete := parts.add(m); complete && codec.Decode(data, &message) == nil {
			hear(message, m.Reply)
		}
	})
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	return subscription.SetPendingLimits(-1, -1) // a job has only so many tasks out
}

// Fetch asks a job for the order of a batch.
func Fetch(ctx context.Context, l *natsx.Link, t Task) (order Order, err error) {
	replies, err := l.SubscribeSync(l.NewInbox())
	if err != nil {
		return order, err
	}
	defer func() { _ = replies.Unsubscribe() }()
	Ask(l, Orders.Of(t.Job), replies.Subject, t.Batch)
	for parts := (assembly{}); ; {
		soon, cancel := context.WithTimeout(ctx, stale)
		m, err := replies.NextMsgWithContext(soon)
		if cancel(); err != nil {
			return order, err
		}
		if data, complete := parts.add(m); complete {
			err = codec.Decode(data, &order)
			return order, err
		}
	}
}

// An assembly holds the messages of which some parts have come.
type assembly map[string]partial

type partial struct {
	data  []byte
	heard time.Time
}

// add returns a message once it is complete. Parts come in order, so one that follows a gap is of no use.
func (a assembly) add(m *nats.Msg) (data []byte, complete bool) {
	for whole, p := range a {
		if time.Since(p.heard) > time.Minute {
			delete(a, whole)
		}
	}
	whole := m.Header.Get(wholeHeader)
	if whole == "" {
		return m.Data, true
	}
	data = a[whole].data
	delete(a, whole)
	if m.Header.Get(offsetHeader) != strconv.Itoa(len(data)) {
		return nil, false
	}
	if data = append(data, m.Data...); m.Header.Get(sizeHeader) == strconv.Itoa(len(data)) {
		return data, true
	}
	a[whole] = partial{data, time.Now()}
	return nil, false
}
