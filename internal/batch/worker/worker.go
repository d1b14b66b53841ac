// Package worker takes tasks from the queue and runs them. It knows no game, only the Kinds that it is given.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Options describe a worker.
type Options struct {
	Name    string // which no other worker has
	Version string
	Cores   int
	// Kinds is called for each job, with a context that ends when the job does.
	Kinds func(context.Context, op.Env) []lab.AnyKind
	Log   *slog.Logger
}

type worker struct {
	Options
	link    *natsx.Link
	queue   *queue.Queue
	mending sync.Mutex

	mutex   sync.Mutex
	jobs    map[string]*job
	held    map[jetstream.Msg]string // the tasks under way, each with its job
	ranges  int
	refused map[string]bool // versions
}

// Serve works until ctx ends. It calls ready once jobs can find it.
func Serve(ctx context.Context, l *natsx.Link, options Options, ready func()) (err error) {
	w := &worker{Options: options, link: l, jobs: map[string]*job{}, held: map[jetstream.Msg]string{}, refused: map[string]bool{}}
	if w.queue, err = queue.Open(ctx, l, w.Version); err != nil {
		return err
	}
	err = errors.Join(
		queue.Listen(ctx, l, queue.Notices, w.hearNotice),
		queue.Listen(ctx, l, queue.WorkerRoll, func(_ any, reply string) { queue.Tell(l, reply, w.presence("")) }),
	)
	if err != nil {
		return err
	}
	_ = l.Flush() // if the broker is away, the link has said so
	ready()

	var cores sync.WaitGroup
	defer cores.Wait()
	for range w.Cores {
		cores.Go(func() { w.work(ctx) })
	}
	for ticks := time.Tick(queue.Beat); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
			w.beat()
		}
	}
}

// work is one core's loop. It takes no task before it is free, so none waits behind a long one.
func (w *worker) work(ctx context.Context) {
	for ctx.Err() == nil {
		message, err := w.queue.Take(ctx)
		if err == nil {
			w.take(ctx, message)
		} else if !errors.Is(err, nats.ErrTimeout) && ctx.Err() == nil {
			w.mend(ctx)
		}
	}
}

// mend needs only one core to try. If it fails, the next fruitless wait for a task leads here again.
func (w *worker) mend(ctx context.Context) {
	if w.link.IsConnected() && w.mending.TryLock() {
		defer w.mending.Unlock()
		_ = w.queue.Mend(ctx)
	}
	time.Sleep(queue.Beat / 10)
}

func (w *worker) beat() {
	if !w.link.IsConnected() {
		return // work goes on, and jobs are not to blame for their silence
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for message := range w.held {
		_ = message.InProgress() // at worst, another worker does the task too
	}
	for id, j := range w.jobs {
		if j.silence++; j.silence > forgetAfter {
			w.forget(id)
		}
	}
}

func (w *worker) presence(job string) queue.Presence {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	p := queue.Presence{Name: w.Name, Version: w.Version, Cores: w.Cores, Busy: len(w.held), Ranges: w.ranges}
	for _, of := range w.held {
		p.Helping = p.Helping || of == job
	}
	return p
}
