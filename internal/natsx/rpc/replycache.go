package rpc

import (
	"maps"
	"sync"
	"time"
)

// callerTimeout is how long a caller may send nothing before its replies can be evicted.
const callerTimeout = time.Minute

// A replyCache keeps the replies that callers may ask for again, so that a resent call is not run twice.
type replyCache struct {
	mu      sync.Mutex
	callers map[string]*callerState // by address
}

type callerState struct {
	lastSeen time.Time
	oldest   int            // the caller no longer awaits replies with lower numbers
	replies  map[int]*reply // by call number; nil while the call is running
}

func newReplyCache() *replyCache {
	return &replyCache{callers: map[string]*callerState{}}
}

// begin returns a call's reply if it is cached. If the call is new, begin marks it as running.
func (c *replyCache) begin(req request) (cached *reply, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	caller := c.callers[req.From]
	if caller == nil {
		maps.DeleteFunc(c.callers, func(_ string, other *callerState) bool {
			return time.Since(other.lastSeen) > callerTimeout
		})
		caller = &callerState{replies: map[int]*reply{}}
		c.callers[req.From] = caller
	}
	caller.lastSeen = time.Now()
	caller.oldest = max(caller.oldest, req.Oldest)
	maps.DeleteFunc(caller.replies, func(number int, _ *reply) bool { return number < caller.oldest })

	cached, seen := caller.replies[req.Number]
	if seen || req.Number < caller.oldest {
		return cached, false
	}
	caller.replies[req.Number] = nil
	return nil, true
}

func (c *replyCache) store(req request, r *reply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if caller := c.callers[req.From]; caller != nil {
		caller.replies[req.Number] = r
	}
}
