package life

import (
	"sync"
	"sync/atomic"
)

const (
	// minTilesPerWorker is the fewest tiles that repay another core.
	minTilesPerWorker = 128
	// chunkSize is how many bands a worker takes at a time.
	chunkSize = 4
	// spinLimit is how often a worker looks for something before it gives up its core: some tens of microseconds.
	spinLimit  = 1 << 16
	maxWorkers = 64
)

// A workerPool is the goroutines that help with a grid's steps. Waking a core takes about as long as a step
// of 16 million cells, so a hand that is done stays awake a little for the next step, and only then ends.
type workerPool struct {
	job     atomic.Pointer[stepJob] // the latest
	running atomic.Uint64           // a bit for each hand
}

// A stepJob is the work of one step. Each worker starts on the same part of the grid every time, which
// is then in its core's cache, and goes on to what is left of the others'.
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

// run returns when all tasks are done. The caller works too, and never waits for a hand to arrive.
func (c *workerPool) run(g *Grid, tasks []bandTask, workers int) {
	s := &stepJob{grid: g, partitions: make([]partition, workers)}
	for i := range s.partitions {
		s.partitions[i].tasks = tasks[i*len(tasks)/workers : (i+1)*len(tasks)/workers]
	}
	s.remaining.Store(int64(len(tasks)))
	s.done.Add(1)
	c.job.Store(s)
	for worker := 1; worker < workers; worker++ {
		if c.running.Or(1<<worker)&(1<<worker) == 0 {
			go c.runWorker(worker)
		}
	}
	s.work(0)
	if !spinUntil(func() bool { return s.remaining.Load() == 0 }) {
		s.done.Wait()
	}
}

func (c *workerPool) runWorker(worker int) {
	for last := (*stepJob)(nil); spinUntil(func() bool { return c.job.Load() != last }); {
		if last = c.job.Load(); worker >= len(last.partitions) {
			break
		}
		last.work(worker)
	}
	c.running.And(^(1 << worker))
}

func (s *stepJob) work(first int) {
	finished := 0
	for i := range s.partitions {
		p := &s.partitions[(first+i)%len(s.partitions)]
		for {
			start := int(p.taken.Add(chunkSize)) - chunkSize
			if start >= len(p.tasks) {
				break
			}
			tasks := p.tasks[start:min(start+chunkSize, len(p.tasks))]
			s.grid.stepBands(tasks)
			finished += len(tasks)
		}
	}
	if finished > 0 && s.remaining.Add(int64(-finished)) == 0 {
		s.done.Done()
	}
}

// spinUntil reports whether something comes true within a worker's patience.
func spinUntil(happened func() bool) bool {
	for range spinLimit {
		if happened() {
			return true
		}
	}
	return false
}
