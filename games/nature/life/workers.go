package life

import (
	"sync"
	"sync/atomic"
)

const (
	// minTilesPerWorker is the number of tiles below which another goroutine costs more than it saves.
	minTilesPerWorker = 128
	// chunkSize is how many bands a worker takes at a time.
	chunkSize = 4
	// spinLimit is how many times a worker polls before it stops spinning. That takes some tens of microseconds.
	spinLimit  = 1 << 16
	maxWorkers = 64
)

// A workerPool is the goroutines that help to step a grid. Waking a sleeping core takes about as long as a step of 16
// million cells. So a worker that has finished spins for a short time, waiting for the next step, before it exits.
type workerPool struct {
	job     atomic.Pointer[stepJob] // the latest
	running atomic.Uint64           // a bit for each worker whose goroutine is running
}

// A stepJob is the work of one step, divided into a partition for each worker. A worker starts with its own
// partition, which is likely to be in its core's cache from the previous step, and then steals work from the others.
type stepJob struct {
	grid       *Grid
	partitions []partition
	remaining  atomic.Int64 // tasks that are not done
	done       sync.WaitGroup
}

type partition struct {
	tasks []bandTask
	taken atomic.Int64
	_     [64]byte // so that no two counters share a cache line
}

// run returns when all tasks are done. The calling goroutine works too, so it never waits for a worker to start.
func (p *workerPool) run(g *Grid, tasks []bandTask, workers int) {
	job := &stepJob{grid: g, partitions: make([]partition, workers)}
	for i := range job.partitions {
		job.partitions[i].tasks = tasks[i*len(tasks)/workers : (i+1)*len(tasks)/workers]
	}
	job.remaining.Store(int64(len(tasks)))
	job.done.Add(1)
	p.job.Store(job)
	for worker := 1; worker < workers; worker++ {
		if p.running.Or(1<<worker)&(1<<worker) == 0 {
			go p.runWorker(worker)
		}
	}
	job.work(0)
	if !spinUntil(func() bool { return job.remaining.Load() == 0 }) {
		job.done.Wait()
	}
}

func (p *workerPool) runWorker(worker int) {
	var last *stepJob
	for spinUntil(func() bool { return p.job.Load() != last }) {
		last = p.job.Load()
		if worker >= len(last.partitions) {
			break
		}
		last.work(worker)
	}
	p.running.And(^(1 << worker))
}

func (job *stepJob) work(first int) {
	finished := 0
	for i := range job.partitions {
		part := &job.partitions[(first+i)%len(job.partitions)]
		for {
			start := int(part.taken.Add(chunkSize)) - chunkSize
			if start >= len(part.tasks) {
				break
			}
			tasks := part.tasks[start:min(start+chunkSize, len(part.tasks))]
			job.grid.stepBands(tasks)
			finished += len(tasks)
		}
	}
	if finished > 0 && job.remaining.Add(int64(-finished)) == 0 {
		job.done.Done()
	}
}

// spinUntil polls a condition up to spinLimit times, and reports whether it became true.
func spinUntil(happened func() bool) bool {
	for range spinLimit {
		if happened() {
			return true
		}
	}
	return false
}
