package jobs

import (
	"context"
	"net/http"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

// A limit bounds one way of running tasks.
type limit struct {
	what        string
	atOnce      int           // for the host, and as many again for all guests together
	host, guest time.Duration // the longest that one may take; 0 for no end
}

type seat struct {
	limit
	ofGuests bool
}

// admit takes a seat for a task, and returns the context to run it in. The mutex must be held, but not to leave.
func (r *Runner) admit(ctx context.Context, l limit, task Task) (_ context.Context, leave func(), _ error) {
	s, longest := seat{l, task.ByGuest}, l.host
	if r.busy[s] >= l.atOnce {
		return nil, nil, problem.New(http.StatusTooManyRequests, "the server is busy with %d %s; try again when one has ended", l.atOnce, l.what)
	}
	r.busy[s]++
	if task.ByGuest {
		longest = l.guest
	}
	stop := func() {}
	if longest > 0 {
		late := problem.New(http.StatusServiceUnavailable, "this was stopped after %v, the most for such %s; ask for less, or have the host run it as a job", longest, l.what)
		ctx, stop = context.WithTimeoutCause(ctx, longest, late)
	}
	return ctx, func() {
		stop()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.busy[s]--
	}, nil
}
