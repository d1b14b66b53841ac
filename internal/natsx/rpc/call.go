package rpc

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
)

// The wait before an unanswered message is resent starts at minBackoff, and doubles up to maxBackoff.
const (
	minBackoff = 100 * time.Millisecond
	maxBackoff = time.Second
)

// A Method names a remote procedure, with the types of its argument and its result. Both are sent as JSON.
type Method[Arg, Result any] string

type request struct {
	From    string          `json:"from"` // the caller's address
	Number  int             `json:"number"`
	Oldest  int             `json:"oldest"` // the lowest number for which the caller still awaits a reply
	Version string          `json:"version"`
	Body    json.RawMessage `json:"body"`
}

type reply struct {
	Number int             `json:"number"`
	Body   json.RawMessage `json:"body,omitempty"`
	remoteerr.Error
}

const replies Event[reply] = "reply"

// Retry calls resend with exponential backoff, until a response arrives or ctx ends.
// The caller must have sent the message once already.
func Retry[T any](ctx context.Context, responses <-chan T, resend func()) (T, error) {
	for wait := minBackoff; ; wait = min(2*wait, maxBackoff) {
		select {
		case response := <-responses:
			return response, nil
		case <-ctx.Done():
			var none T
			return none, context.Cause(ctx)
		case <-time.After(wait):
			resend()
		}
	}
}

// Call calls the procedure at an address. It keeps trying until it gets a reply or ctx ends, so the address need
// not have a server yet. An error keeps its kind, as package remoteerr describes.
func (m Method[Arg, Result]) Call(ctx context.Context, e *Endpoint, address string, arg Arg) (result Result, err error) {
	body, err := json.Marshal(arg)
	if err != nil {
		return result, err
	}
	req, responses := e.beginCall(body)
	defer e.endCall(req.Number)

	send := func() { Event[request](m).Publish(e, address, req) }
	send()
	response, err := Retry(ctx, responses, send)
	if err != nil {
		return result, err
	}
	if err := response.Err(); err != nil {
		return result, err
	}
	err = json.Unmarshal(response.Body, &result)
	return result, err
}

// beginCall numbers a new call, and returns its request and the channel on which its reply will arrive.
func (e *Endpoint) beginCall(body []byte) (request, <-chan reply) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lastCall++
	req := request{From: e.Address, Number: e.lastCall, Oldest: e.lastCall, Version: e.Version, Body: body}
	for number := range e.pending {
		req.Oldest = min(req.Oldest, number)
	}
	e.pending[req.Number] = make(chan reply, 1)
	return req, e.pending[req.Number]
}

func (e *Endpoint) endCall(number int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.pending, number)
}

func (e *Endpoint) deliverReply(r reply) {
	e.mu.Lock()
	defer e.mu.Unlock()
	select {
	case e.pending[r.Number] <- r:
	default: // a duplicate, or the call has ended
	}
}

// Serve handles calls to an address until ctx ends, each in its own goroutine. A repeated call gets the cached
// reply. A call that fails after ctx has ended gets no reply, so the caller resends it to the address's next server.
func (m Method[Arg, Result]) Serve(
	ctx context.Context, e *Endpoint, address string, handler func(context.Context, Arg) (Result, error),
) error {
	cache := newReplyCache()
	return Event[request](m).Subscribe(ctx, e, address, func(req request) {
		cached, isNew := cache.begin(req)
		if cached != nil {
			replies.Publish(e, req.From, *cached)
		}
		if !isNew {
			return
		}
		go func() {
			body, err := invoke(ctx, e, req, handler)
			if err != nil && ctx.Err() != nil {
				return
			}
			response := reply{Number: req.Number, Body: body, Error: remoteerr.From(err)}
			cache.store(req, &response)
			replies.Publish(e, req.From, response)
		}()
	})
}

// invoke decodes a request's argument, calls the handler, and encodes its result.
func invoke[Arg, Result any](
	ctx context.Context, e *Endpoint, req request, handler func(context.Context, Arg) (Result, error),
) ([]byte, error) {
	if err := CheckVersion(req.Version, e.Version); err != nil { // the caller shows this error
		return nil, err
	}
	var arg Arg
	if err := json.Unmarshal(req.Body, &arg); err != nil {
		return nil, err
	}
	result, err := handler(ctx, arg)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// CheckVersion returns an error if a process's own version differs from that of the nodes.
// Two releases must not work together, because their game rules may differ.
func CheckVersion(own, nodes string) error {
	if own != nodes {
		return fault.Newf("this is Ludoprobe %s, and the nodes run %s; use the same version on every machine", own, nodes)
	}
	return nil
}
