package rpc

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
)

// A message that has no answer yet is sent again after firstWait, and then less often.
const firstWait, longestWait = 100 * time.Millisecond, time.Second

// A Route names a kind of question, with the types of it and of its answer. Both travel as JSON.
type Route[Q, A any] string

type request struct {
	From    string          `json:"from"`
	Number  int             `json:"number"`
	Oldest  int             `json:"oldest"` // of the calls that the sender still waits for
	Version string          `json:"version"`
	Body    json.RawMessage `json:"body"`
}

type reply struct {
	Number int             `json:"number"`
	Body   json.RawMessage `json:"body,omitempty"`
	remoteerr.Error
}

const replies Notice[reply] = "reply"

// Insist sends a message again and again, until something arrives or the context ends. The first sending is the caller's.
func Insist[T any](ctx context.Context, arrival <-chan T, again func()) (arrived T, err error) {
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		select {
		case arrived = <-arrival:
			return arrived, nil
		case <-ctx.Done():
			return arrived, context.Cause(ctx)
		case <-time.After(wait):
			again()
		}
	}
}

// Call asks whoever serves an address, now or later, until it answers or the context ends. A fault stays one.
func (r Route[Q, A]) Call(ctx context.Context, o *Office, to string, question Q) (answer A, err error) {
	body, err := json.Marshal(question)
	if err != nil {
		return answer, err
	}
	q, arrival := o.begin(body)
	defer o.end(q.Number)
	send := func() { Notice[request](r).Send(o, to, q) }
	send()
	switch got, err := Insist(ctx, arrival, send); {
	case err != nil:
		return answer, err
	case got.Err() != nil:
		return answer, got.Err()
	default:
		return answer, json.Unmarshal(got.Body, &answer)
	}
}

func (o *Office) begin(body []byte) (request, <-chan reply) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.calls++
	q := request{From: o.Address, Number: o.calls, Oldest: o.calls, Version: o.Version, Body: body}
	for number := range o.waiting {
		q.Oldest = min(q.Oldest, number)
	}
	o.waiting[q.Number] = make(chan reply, 1)
	return q, o.waiting[q.Number]
}

func (o *Office) end(number int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.waiting, number)
}

func (o *Office) deliver(r reply) {
	o.mu.Lock()
	defer o.mu.Unlock()
	select {
	case o.waiting[r.Number] <- r:
	default: // it came twice, or late
	}
}
