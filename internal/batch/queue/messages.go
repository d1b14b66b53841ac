package queue

import (
	"fmt"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
	"github.com/ludoprobe/ludoprobe/lab"
)

// The broadcast subjects. Every version of Ludoprobe uses them, so fields may be added to their messages but
// never renamed or removed.
const (
	JobHeartbeats   = "ludoprobe.notices"      // a JobStatus, to which each worker replies with its WorkerStatus
	WorkerDiscovery = "ludoprobe.roll.workers" // an empty request, to which each worker replies with its WorkerStatus
	JobDiscovery    = "ludoprobe.roll.jobs"    // an empty request, to which each job replies with its JobStatus
)

// A JobChannel is the last token of a subject on which one job receives messages from workers.
type JobChannel string

// The channels of a job, and what each carries.
const (
	SpecRequests  JobChannel = "orders"  // a batch number, to which the job replies with the BatchSpec
	Results       JobChannel = "answers" // a TaskResult
	Warnings      JobChannel = "prints"  // a warning for the user, such as what a script prints
	WorkerReplies JobChannel = "crew"    // a WorkerStatus, in reply to a heartbeat
)

// Subject returns the channel's full subject for a job.
func (c JobChannel) Subject(jobID string) string { return "ludoprobe.job." + jobID + "." + string(c) }

// A Task asks a worker to run the ranges of a batch from First up to, but not including, End.
type Task struct {
	Job   string // the job's ID
	Batch int    // the batch's number within the job
	First int
	End   int
}

// A BatchSpec is what a worker needs to run any task of a batch. Kind is empty if the batch has ended.
type BatchSpec struct {
	Kind  string
	Spec  codec.Raw
	Batch lab.Batch
}

// A TaskResult holds the results of a task's ranges, from First onwards. If it does not cover the whole task,
// the job queues the remaining ranges again.
type TaskResult struct {
	Batch   int
	First   int
	Results []codec.Raw
	Took    time.Duration
	Failure *Failure // set if the range after the last result failed
}

// A Failure is the error of one range.
type Failure struct {
	remoteerr.Error
	Worker  string
	NoRetry bool `cbor:"Hopeless"` // the task has used all its attempts
}

// NoRetryf returns a failure after which the task is not tried again.
func NoRetryf(format string, args ...any) *Failure {
	return &Failure{Error: remoteerr.From(fmt.Errorf(format, args...)), NoRetry: true}
}

// Deterministic reports whether the cause is the job's input, so that every worker would fail in the same way.
func (f *Failure) Deterministic() bool { return f.Faults != nil || f.TooLarge }

// A JobStatus is a job's heartbeat, and its row in "ludoprobe status".
type JobStatus struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Machine string `json:"machine"`
	Version string `json:"version"`
	Batches int    `json:"batches"` // how many have started; they are numbered from 1

	// The progress of the latest batch.
	Kind   string `json:"kind"`
	Done   int    `json:"done"`
	Trials int    `json:"trials"`

	Running []int `json:"-" cbor:"running"` // the numbers of the batches that have not ended
	Ended   bool  `json:"-" cbor:"ended"`
}

// A WorkerStatus is a worker's reply to a heartbeat, and its row in "ludoprobe status".
type WorkerStatus struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Cores   int    `json:"cores"`
	Busy    int    `json:"busy"`   // how many cores are running a task
	Ranges  int    `json:"ranges"` // how many ranges it has finished

	HasTask bool `json:"-" cbor:"helping"` // it is running a task of the job that it is replying to
}
