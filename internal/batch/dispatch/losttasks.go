package dispatch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
)

const (
	// maxLosses is how many times one task may be lost before the batch fails.
	maxLosses = 20

	// The rest are numbers of consecutive queue checks, which happen once a heartbeat.

	// checksUntilLost is more than one, because the task or its result may be in transit.
	checksUntilLost = 2
	// checksUntilWarning is when the user is told that JetStream is not responding.
	checksUntilWarning = 5
	// checksUntilRequeue is when all tasks are queued again, if idle workers are not receiving them.
	checksUntilRequeue = 10
)

// checkQueue finds the tasks that have left the queue without a result, for whatever reason, so that they are
// queued again. It returns an error only if the job should stop waiting.
func (b *batch) checkQueue(ctx context.Context) error {
	j := b.job
	j.mu.Lock()
	err := j.workers.checkWaitLimit()
	stalled := j.workers.idleWithoutOurTasks()
	j.mu.Unlock()
	if err != nil {
		return fmt.Errorf("%s: %w", j.conn.Name, err)
	}
	if !j.conn.IsConnected() {
		return nil
	}

	start := time.Now()
	onQueue, err := j.queue.Snapshot(ctx, j.id)
	queueLost := errors.Is(err, jetstream.ErrStreamNotFound)
	if queueLost {
		err = j.queue.Recreate(ctx)
	}
	if refusal := j.conn.Refusal(err, start); refusal != nil {
		return refusal
	}
	if err != nil {
		b.failedChecks++
		if b.failedChecks == checksUntilWarning {
			j.warn(j.conn.JetStreamWarning())
		}
		return nil
	}
	b.failedChecks = 0

	if stalled {
		b.stalledChecks++
	} else {
		b.stalledChecks = 0
	}
	if queueLost || b.stalledChecks == checksUntilRequeue {
		b.stalledChecks = 0
		b.markAllLost()
	} else {
		b.markMissingLost(onQueue)
	}
	return nil
}

func (b *batch) markAllLost() {
	for _, s := range b.spans {
		if s.state == inFlight {
			b.markLost(s)
		}
	}
}

func (b *batch) markMissingLost(onQueue func(queue.Task) bool) {
	for _, s := range b.spans {
		if s.state != inFlight || onQueue(b.task(s)) {
			s.missingChecks = 0
			continue
		}
		s.missingChecks++
		if s.missingChecks >= checksUntilLost {
			b.markLost(s)
		}
	}
}

// markLost makes a span pending again, or fails it if it has been lost too often.
func (b *batch) markLost(s *span) {
	s.losses++
	if s.losses != maxLosses {
		b.setState(s, pending)
		return
	}
	b.setState(s, finished)
	s.failure = queue.NoRetryf("it was sent %d times and no result came back; "+
		"check that the NATS users have permission for every subject under ludoprobe.>", maxLosses)
}
