package worker

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A task that turns out longer or larger than this is answered in part, and the job shares out the rest.
const longestTask, largestAnswer = time.Second, 256 << 10

// A batch is what a worker keeps between the tasks of one: its order, and the runners that are open for it.
type batch struct {
	life  context.Context
	end   context.CancelFunc
	order func() queue.Order // it ends the batch if there is none
	kinds []lab.AnyKind
	idle  chan lab.Runner[any]
}

func (w *worker) newBatch(j *job, t queue.Task) *batch {
	b := &batch{kinds: j.kinds, idle: make(chan lab.Runner[any], w.Cores)}
	b.life, b.end = context.WithCancel(j.life)
	b.order = sync.OnceValue(func() queue.Order {
		order, err := queue.Fetch(b.life, w.link, t)
		if err != nil || order.Kind == "" {
			b.end()
		}
		return order
	})
	return b
}

// run returns the results of a task's first ranges, and the error of the one after them.
func (b *batch) run(order queue.Order, t queue.Task) (answer queue.Answer, err error) {
	answer = queue.Answer{Batch: t.Batch, First: t.First}
	defer func() {
		if cause := recover(); cause != nil { // one job must not end the worker for all
			err = fmt.Errorf("a bug in Ludoprobe stopped it: %v", cause)
		}
	}()
	runner, err := b.runner(order)
	if err != nil {
		return answer, err
	}
	start, size := time.Now(), 0
	for i := t.First; i < t.End && answer.Took < longestTask && size < largestAnswer && b.life.Err() == nil; i++ {
		lo, hi := order.Batch.Range(i)
		result, err := runner(b.life, lo, hi)
		if err != nil {
			return answer, err
		}
		data, err := codec.Encode(result)
		if err != nil {
			return answer, err
		}
		answer.Results, answer.Took, size = append(answer.Results, data), time.Since(start), size+len(data)
	}
	b.idle <- runner // but not after an error, which may have left its buffers in any state
	return answer, nil
}

func (b *batch) runner(order queue.Order) (lab.Runner[any], error) {
	select {
	case runner := <-b.idle:
		return runner, nil
	default:
	}
	i := slices.IndexFunc(b.kinds, func(kind lab.AnyKind) bool { return kind.Name == order.Kind })
	if i < 0 {
		return nil, fmt.Errorf("this worker does not know the work called %s; it may be another build", order.Kind)
	}
	return b.kinds[i].Open(codec.Decoder(order.Spec))
}
