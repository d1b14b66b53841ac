package script

import (
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
)

const (
	mostMemory = 2 << 30
	// mostTime is for one call of start or step, where few turns of a loop each take long.
	mostTime = 20 * time.Second
	// stubborn is how much longer a built-in function gets, since it cannot be cancelled.
	stubborn = 3 * time.Second
	tick     = 50 * time.Millisecond
)

var outOfMemory = fmt.Sprintf("the script needs more than %d GiB of memory, which is the limit", mostMemory>>30)

// A watchdog ends a child that takes too much memory, or one call that takes too long.
type watchdog struct {
	mutex   sync.Mutex
	threads []*watched
	// Scripts make much garbage and keep little. Memory that is never touched costs nothing,
	// but makes the collector run less often.
	ballast []byte
}

type watched struct {
	thread *starlark.Thread
	calls  *atomic.Int64
	seen   int64
	stuck  time.Duration // counted in ticks, so that a sleeping laptop is not taken for a slow script
}

func startWatchdog() *watchdog {
	limitMemory(mostMemory)
	debug.SetMemoryLimit(mostMemory * 3 / 4) // the collector should try its hardest first
	w := &watchdog{ballast: make([]byte, 32<<20)}
	go func() {
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for range time.Tick(tick) {
			metrics.Read(heap)
			if heap[0].Value.Uint64() > mostMemory {
				giveUp(outOfMemory)
			}
			w.patrol()
		}
	}()
	return w
}

func (w *watchdog) watch(thread *starlark.Thread, calls *atomic.Int64) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.threads = append(w.threads, &watched{thread: thread, calls: calls})
}

func (w *watchdog) patrol() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, t := range w.threads {
		if calls := t.calls.Load(); calls != t.seen || calls%2 == 0 {
			t.seen, t.stuck = calls, 0
		} else if t.stuck += tick; t.stuck >= mostTime {
			problem := fmt.Sprintf("this is still running after %.0f seconds, which is the limit; is a loop endless?", mostTime.Seconds())
			t.thread.Cancel(problem)
			if t.stuck >= mostTime+stubborn {
				giveUp(problem)
			}
		}
	}
}

func giveUp(problem string) {
	tell(lastWords, problem)
	os.Exit(1)
}
