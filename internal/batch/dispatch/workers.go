package dispatch

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// These limits count heartbeats instead of elapsed time, so that they do not run out while a laptop sleeps.
const (
	// maxMissedHeartbeats is how many heartbeats in a row a worker may leave unanswered before it is dropped.
	maxMissedHeartbeats = 4
	// noWorkerWarning is when the user is warned that there is no worker.
	noWorkerWarning = 2
	// wrongVersionLimit is when a job fails if it has only ever seen workers of other versions.
	wrongVersionLimit = 3
	// noWorkerLimit is when a job fails if it has never seen a worker. A job that has had one waits indefinitely.
	noWorkerLimit = 30
)

// A workerSet tracks the workers that reply to a job's heartbeats. It is used only to size tasks and to explain
// a wait. JetStream decides which worker gets a task.
type workerSet struct {
	members       map[string]member // by name
	cores         int               // of all members
	wrongVersion  *queue.WorkerStatus
	everHadWorker bool
	waitedFor     int // consecutive heartbeats with work to do and no member
}

type member struct {
	queue.WorkerStatus
	missedHeartbeats int
}

func newWorkerSet() workerSet { return workerSet{members: map[string]member{}} }

// update records a worker's reply, and reports whether the worker has just become a member.
func (s *workerSet) update(worker queue.WorkerStatus) (isNew bool) {
	if worker.Version != version.Number {
		s.wrongVersion = &worker
		return false
	}
	before, known := s.members[worker.Name]
	s.members[worker.Name] = member{WorkerStatus: worker}
	s.cores += worker.Cores - before.Cores
	s.everHadWorker = true
	s.waitedFor = 0
	return !known
}

// tick is called once a heartbeat. It drops unresponsive workers, and returns a warning for the user or "".
func (s *workerSet) tick(hasWork bool) (warning string) {
	for name, m := range s.members {
		m.missedHeartbeats++
		if m.missedHeartbeats > maxMissedHeartbeats {
			s.cores -= m.Cores
			delete(s.members, name)
		} else {
			s.members[name] = m
		}
	}
	if !hasWork || len(s.members) > 0 {
		s.waitedFor = 0
		return ""
	}
	s.waitedFor++
	aboutToFail := !s.everHadWorker && s.wrongVersion != nil // and the error will say more than a warning
	if s.waitedFor != noWorkerWarning || aboutToFail {
		return ""
	}
	return fmt.Sprintf(`waiting for a worker of version %s; start one with "ludoprobe worker"`, version.Number)
}

// checkWaitLimit returns an error if the job should stop waiting for its first worker.
func (s *workerSet) checkWaitLimit() error {
	if s.everHadWorker {
		return nil
	}
	if s.wrongVersion != nil && s.waitedFor >= wrongVersionLimit {
		return fmt.Errorf("worker %s has version %s and cannot run this job, which has version %s; "+
			"start a worker of the same version", s.wrongVersion.Name, s.wrongVersion.Version, version.Number)
	}
	if s.waitedFor >= noWorkerLimit {
		return fmt.Errorf(`no worker connected within %v; start one with "ludoprobe worker", or run without a broker`,
			noWorkerLimit*queue.HeartbeatInterval)
	}
	return nil
}

// idleWithoutOurTasks reports whether some core is idle although no worker has a task of this job.
func (s *workerSet) idleWithoutOurTasks() bool {
	idle := false
	for _, m := range s.members {
		if m.HasTask {
			return false
		}
		if m.Busy < m.Cores {
			idle = true
		}
	}
	return idle
}
