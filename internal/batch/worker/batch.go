package worker

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A task that reaches either limit returns the results that it has, and the job queues its remaining ranges again.
const (
	maxTaskTime    = time.Second
	maxResultBytes = 256 << 10
)

// A batch is what a worker reuses between the tasks of one batch: the spec, and the runners opened from it.
type batch struct {
	ctx         context.Context // ends when the batch is dropped
	cancel      context.CancelFunc
	spec        func() queue.BatchSpec // fetches the spec once, and cancels the batch if that fails
	kinds       []lab.AnyKind
	idleRunners chan lab.Runner[any]
}

func (w *worker) newBatch(j *job, t queue.Task) *batch {
	b := &batch{kinds: j.kinds, idleRunners: make(chan lab.Runner[any], w.Cores)}
	b.ctx, b.cancel = context.WithCancel(j.ctx)
	b.spec = sync.OnceValue(func() queue.BatchSpec {
		spec, err := queue.FetchSpec(b.ctx, w.conn, t)
		if err != nil || spec.Kind == "" {
			b.cancel()
		}
		return spec
	})
	return b
}

// run runs a task's ranges in order. If one fails, run returns its error with the results of those before it.
func (b *batch) run(spec queue.BatchSpec, t queue.Task) (result queue.TaskResult, err error) {
	result = queue.TaskResult{Batch: t.Batch, First: t.First}
	defer func() {
		if cause := recover(); cause != nil { // one job's panic must not stop the worker for other jobs
			err = fmt.Errorf("a bug in Ludoprobe stopped it: %v", cause)
		}
	}()
	runner, err := b.takeRunner(spec)
	if err != nil {
		return result, err
	}
	// A task that grows past the limit fails, so that it does not end the worker.
	ctx, stopWatching := memory.Watch(b.ctx)
	defer stopWatching()
	start := time.Now()
	size := 0
	for i := t.First; i < t.End; i++ {
		if result.Took >= maxTaskTime || size >= maxResultBytes || b.ctx.Err() != nil {
			break
		}
		lo, hi := spec.Batch.Range(i)
		value, err := runner(ctx, lo, hi)
		if cause := context.Cause(ctx); err != nil && fault.Is(cause) {
			return result, cause
		}
		if err != nil {
			return result, err
		}
		data, err := codec.Encode(value)
		if err != nil {
			return result, err
		}
		result.Results = append(result.Results, data)
		result.Took = time.Since(start)
		size += len(data)
	}
	// A runner is not reused after an error, which may have left its buffers in any state.
	b.idleRunners <- runner
	return result, nil
}

// takeRunner returns an idle runner, or opens a new one.
func (b *batch) takeRunner(spec queue.BatchSpec) (lab.Runner[any], error) {
	select {
	case runner := <-b.idleRunners:
		return runner, nil
	default:
	}
	i := slices.IndexFunc(b.kinds, func(kind lab.AnyKind) bool { return kind.Name == spec.Kind })
	if i < 0 {
		return nil, fmt.Errorf("this worker cannot run work of the kind %s; it may be a different build", spec.Kind)
	}
	return b.kinds[i].Open(codec.Decoder(spec.Spec))
}
