package worker

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// forgetAfter is how many beats a job may be silent before its command is taken for dead.
const forgetAfter = 10

// A job is what a worker keeps for one command. The worker's mutex guards it.
type job struct {
	life    context.Context
	end     context.CancelFunc
	kinds   []lab.AnyKind
	batches map[int]*batch
	silence int
	named   bool // in the log
}

// batchOf returns what is kept for a task's batch. The caller holds the mutex.
func (w *worker) batchOf(ctx context.Context, t queue.Task) *batch {
	j := w.jobs[t.Job]
	if j == nil {
		j = &job{batches: map[int]*batch{}}
		j.life, j.end = context.WithCancel(ctx)
		j.kinds = w.Kinds(j.life, op.Env{
			Workers: w.Cores, Progress: func(string, int, int) {},
			Warn: func(message string) { queue.Tell(w.link, queue.Prints.Of(t.Job), message) },
		})
		w.jobs[t.Job] = j
	}
	if j.batches[t.Batch] == nil {
		j.batches[t.Batch] = w.newBatch(j, t)
	}
	return j.batches[t.Batch]
}

func (w *worker) forget(id string) {
	w.jobs[id].end()
	delete(w.jobs, id)
}

func (w *worker) hearNotice(notice queue.Notice, reply string) {
	if reply != "" {
		queue.Tell(w.link, reply, w.presence(notice.ID))
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch j := w.jobs[notice.ID]; {
	case notice.Version != w.Version && !w.refused[notice.Version]:
		w.refused[notice.Version] = true
		w.Log.Warn("refusing the jobs of another version", "job", notice.Name, "from", notice.Machine, "theirs", notice.Version, "ours", w.Version)
	case j == nil:
	case notice.Ended:
		w.forget(notice.ID)
	default:
		if j.silence = 0; !j.named {
			j.named = true
			w.Log.Info("working", "job", notice.Name, "from", notice.Machine)
		}
		for number, b := range j.batches {
			// A batch whose order never came is dropped too, so that its next task asks again.
			if b.life.Err() != nil || number <= notice.Batches && !slices.Contains(notice.Running, number) {
				b.end()
				delete(j.batches, number)
			}
		}
	}
}
