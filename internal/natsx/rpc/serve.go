package rpc

import (
	"context"
	"encoding/json"
	"maps"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
)

// A caller is forgotten when it has been silent for this long.
const memory = time.Minute

// Serve answers the calls to an address until the context ends, each in a goroutine of its own. A call that comes
// again gets the same answer without more work. One that is cut short gets none, so the address's next server has it.
func (r Route[Q, A]) Serve(ctx context.Context, o *Office, as string, answer func(context.Context, Q) (A, error)) error {
	answered := book{callers: map[string]*caller{}}
	return Notice[request](r).Listen(ctx, o, as, func(q request) {
		known, fresh := answered.enter(q)
		if known != nil {
			replies.Send(o, q.From, *known)
		}
		if !fresh {
			return
		}
		go func() {
			made := reply{Number: q.Number}
			var err error
			if made.Body, err = r.answer(ctx, o, q, answer); err != nil {
				made.Error = remoteerr.From(err)
			}
			if err == nil || ctx.Err() == nil {
				answered.settle(q, &made)
				replies.Send(o, q.From, made)
			}
		}()
	})
}

func (Route[Q, A]) answer(ctx context.Context, o *Office, q request, answer func(context.Context, Q) (A, error)) ([]byte, error) {
	if err := CheckVersion(q.Version, o.Version); err != nil {
		return nil, err
	}
	var question Q
	if err := json.Unmarshal(q.Body, &question); err != nil {
		return nil, err
	}
	a, err := answer(ctx, question)
	if err != nil {
		return nil, err
	}
	return json.Marshal(a)
}

// CheckVersion refuses to let two releases work together, as their rules may differ.
func CheckVersion(own, theirs string) error {
	if own != theirs {
		return fault.Newf("this is Ludoprobe %s, and the nodes run %s; use one version on every machine", own, theirs)
	}
	return nil
}

// A book has the replies that callers may yet ask for again.
type book struct {
	mu      sync.Mutex
	callers map[string]*caller
}

type caller struct {
	heard   time.Time
	oldest  int
	replies map[int]*reply // nil while the work goes on
}

// enter returns a call's reply if it has one, and reports whether the call is new.
func (b *book) enter(q request) (known *reply, fresh bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	c := b.callers[q.From]
	if c == nil {
		maps.DeleteFunc(b.callers, func(_ string, c *caller) bool { return time.Since(c.heard) > memory })
		c = &caller{replies: map[int]*reply{}}
		b.callers[q.From] = c
	}
	c.heard, c.oldest = time.Now(), max(c.oldest, q.Oldest)
	maps.DeleteFunc(c.replies, func(number int, _ *reply) bool { return number < c.oldest })
	known, met := c.replies[q.Number]
	if fresh = !met && q.Number >= c.oldest; fresh {
		c.replies[q.Number] = nil
	}
	return known, fresh
}

func (b *book) settle(q request, r *reply) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if c := b.callers[q.From]; c != nil {
		c.replies[q.Number] = r
	}
}
