package dispatch

import (
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

func TestOnlyAJobThatNeverHadAWorkerGivesUp(t *testing.T) {
	for _, hadWorker := range []bool{false, true} {
		workers := newWorkerSet()
		if hadWorker {
			workers.update(queue.WorkerStatus{Version: version.Number, Cores: 2})
		}
		warnings := 0
		for range maxMissedHeartbeats + noWorkerLimit {
			if workers.tick(true) != "" {
				warnings++
			}
		}
		if err := workers.checkWaitLimit(); (err == nil) != hadWorker || warnings != 1 || workers.cores != 0 {
			t.Errorf("had a worker: %v; got %d warnings, %d cores and error %v", hadWorker, warnings, workers.cores, err)
		}
	}
}
