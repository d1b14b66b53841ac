package jobs

import (
	"context"
	"net/http"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// A taskLimit limits either calls or jobs.
type taskLimit struct {
	noun                      string
	maxConcurrent             int           // applies to the host, and separately to all guests together
	hostTimeout, guestTimeout time.Duration // 0 for none
}

// A slotKey names a count of running tasks: calls or jobs, of the host or of guests.
type slotKey struct {
	taskLimit
	byGuest bool
}

// admit takes a slot for a task, and returns the context to run it in.
// The mutex must be held for admit, and must not be held for release.
func (r *Runner) admit(ctx context.Context, l taskLimit, byGuest bool) (_ context.Context, release func(), _ error) {
	s := slotKey{l, byGuest}
	if r.inUse[s] >= l.maxConcurrent {
		return nil, nil, problem.New(http.StatusTooManyRequests,
			"the server is busy with %d %s; try again when one has ended", l.maxConcurrent, l.noun)
	}
	r.inUse[s]++
	timeout := l.hostTimeout
	if byGuest {
		timeout = l.guestTimeout
	}
	stop := func() {}
	if timeout > 0 {
		timedOut := problem.New(http.StatusServiceUnavailable,
			"this was stopped after %v, which is the time limit for these %s; ask for less, or have the host run it as a job",
			timeout, l.noun)
		ctx, stop = context.WithTimeoutCause(ctx, timeout, timedOut)
	}
	return ctx, func() {
		stop()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.inUse[s]--
	}, nil
}
