package life

import (
	"sync"
	"sync/atomic"
)

const (
	// leastShare is the fewest tiles that repay another core.
	leastShare = 128
	// helping is how many bands a worker takes at a time.
	helping = 4
	// patience is how often a worker looks for something before it gives up its core: some tens of microseconds.
	patience  = 1 << 16
	mostHands = 64
)

// A crew is the goroutines that help with a grid's steps. Waking a core takes about as long as a step
// of 16 million cells, so a hand that is done stays awake a little for the next step, and only then ends.
type crew struct {
	shift atomic.Pointer[shift] // the latest
	awake atomic.Uint64         // a bit for each hand
}

// A shift is the work of one step. Each worker starts on the same part of the grid every time, which
// is then in its core's cache, and goes on to what is left of the others'.
type shift struct {
	grid  *Grid
	parts []part
	left  atomic.Int64 // tasks that are not done
	done  sync.WaitGroup
}

type part struct {
	tasks []task
	taken atomic.Int64
	_     [64]byte // so that no two counters share a cache line
}

// share returns when all tasks are done. The caller works too, and never waits for a hand to arrive.
func (c *crew) share(g *Grid, tasks []task, workers int) {
	s := &shift{grid: g, parts: make([]part, workers)}
	for i := range s.parts {
		s.parts[i].tasks = tasks[i*len(tasks)/workers : (i+1)*len(tasks)/workers]
	}
	s.left.Store(int64(len(tasks)))
	s.done.Add(1)
	c.shift.Store(s)
	for hand := 1; hand < workers; hand++ {
		if c.awake.Or(1<<hand)&(1<<hand) == 0 {
			go c.help(hand)
		}
	}
	s.work(0)
	if !soon(func() bool { return s.left.Load() == 0 }) {
		s.done.Wait()
	}
}

func (c *crew) help(hand int) {
	for last := (*shift)(nil); soon(func() bool { return c.shift.Load() != last }); {
		if last = c.shift.Load(); hand >= len(last.parts) {
			break
		}
		last.work(hand)
	}
	c.awake.And(^(1 << hand))
}

func (s *shift) work(first int) {
	finished := 0
	for i := range s.parts {
		p := &s.parts[(first+i)%len(s.parts)]
		for {
			start := int(p.taken.Add(helping)) - helping
			if start >= len(p.tasks) {
				break
			}
			tasks := p.tasks[start:min(start+helping, len(p.tasks))]
			s.grid.stepBands(tasks)
			finished += len(tasks)
		}
	}
	if finished > 0 && s.left.Add(int64(-finished)) == 0 {
		s.done.Done()
	}
}

// soon reports whether something comes true within a worker's patience.
func soon(happened func() bool) bool {
	for range patience {
		if happened() {
			return true
		}
	}
	return false
}
