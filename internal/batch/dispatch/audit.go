package dispatch

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
)

const (
	mostLosses = 20
	// In audits.
	complainAfter = 5  // that JetStream does not answer
	stuckAfter    = 10 // with no answer, while idle workers do not take our tasks
)

// A watch is what audits remember.
type watch struct {
	unanswered int // audits in a row
	quiet      int // audits in a row with our tasks overlooked
}

// audit finds the tasks that have left the queue with no answer, for whatever reason, so that they are issued again.
func (b *batch) audit(ctx context.Context) error {
	j := b.job
	j.mutex.Lock()
	err, overlooked := j.crew.hopeless(), j.crew.overlooks()
	j.mutex.Unlock()
	if err != nil {
		return fmt.Errorf("%s: %w", j.link.Name, err)
	}
	if !j.link.IsConnected() {
		return nil
	}
	holds, err := j.queue.Holding(ctx, j.id)
	gone := errors.Is(err, jetstream.ErrStreamNotFound)
	if gone {
		err = j.queue.Mend(ctx)
	}
	if err != nil {
		if b.unanswered++; b.unanswered == complainAfter {
			j.warn(j.link.Silence())
		}
		return nil
	}
	if b.unanswered, b.quiet = 0, b.quiet+1; !overlooked {
		b.quiet = 0
	}
	if gone || b.quiet == stuckAfter {
		b.quiet, holds = 0, nil
	}
	b.recall(holds)
	return nil
}

// recall puts lost tasks back among those that wait. If holds is nil, all are lost.
func (b *batch) recall(holds func(queue.Task) bool) {
	for _, s := range b.spans {
		if s.state != issued || holds != nil && holds(b.task(s)) {
			s.absences = 0
			continue
		}
		if s.absences++; s.absences < 2 && holds != nil {
			continue // the task or its answer may be on its way
		}
		b.set(s, waiting)
		if s.losses++; s.losses == mostLosses {
			b.set(s, answered)
			s.failure = queue.GiveUpf(
				"it was sent %d times and never answered; check that the NATS users may use every subject under ludoprobe.>", mostLosses)
		}
	}
}
